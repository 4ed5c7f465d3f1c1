import type { ParsedFile } from '../parsed-file.js';
import type { CodeSymbol } from '../types.js';
import type { Binding } from './bindings.js';

/** A function, a class or an instance of one. An object or module that only holds functions has no symbol. */
export interface Owner {
  /** `super` stands for the class's bases. */
  is: 'definition' | 'super';
  file: string;
  name: string;
  symbol?: CodeSymbol;
}

export interface Module {
  is: 'module';
  name: string;
  from: ParsedFile;
  /** Absent in languages that import namespaces and not files. */
  files?: string[];
}

/** What an expression stands for. */
export type Value = (
  | Owner
  | Module
  /** Certainly not the repository's. */
  | { is: 'foreign' }
  /** `outside`: it came out of a library, which may hand back the repository's own objects. */
  | { is: 'unknown'; outside?: boolean }
) & {
  /** The variable that holds it. */
  binding?: Binding & { file: ParsedFile };
};

export const FOREIGN: Value = { is: 'foreign' };
export const UNKNOWN: Value = { is: 'unknown' };
export const OUTSIDE: Value = { is: 'unknown', outside: true };

export const definition = (symbol: CodeSymbol): Owner => ({
  is: 'definition',
  file: symbol.file,
  name: symbol.name,
  symbol,
});

/** The parts of one class, or overloads in one file, are one definition. Functions in several files are rivals. */
export function oneOf(symbols: CodeSymbol[]): Value | undefined {
  const real = symbols.some(({ isTest }) => !isTest) ? symbols.filter(({ isTest }) => !isTest) : symbols;
  const first = real.find(({ signature }) => !/\bextension\s/.test(signature)) ?? real[0];
  if (!first) return undefined;
  return real.every(({ file, kind }) => file === first.file || kind === 'class') ? definition(first) : UNKNOWN;
}
