import { familyOf } from '../programs/index.js';
import { isSwitch } from '../programs/services.js';

/** What a pattern's `{names}` stood for. */
export type Captures = Record<string, string[]>;

interface Word {
  regex: RegExp;
  names: string[];
  /** `{name...}` takes every word that is left, and splits lists at commas. */
  rest: boolean;
  /** Nothing but a capture. */
  free: boolean;
}

const MAX_WORD = 300;

function compileWord(text: string): Word {
  const names = [...text.matchAll(/\{(\w+)(?:\.\.\.)?\}/g)].map(([, name]) => name!);
  const free = /^\{[\w.]+\}$/.test(text);
  const source = text
    .replace(/[.+?^$()[\]\\]/g, '\\$&')
    .replaceAll('*', '.*')
    .replace(/\{\w+(?:\\\.){0,3}\}|[{}]/g, (part) => (part.length > 1 ? '(.+?)' : `\\${part}`));
  return { regex: new RegExp(`^(?:${source})$`, 's'), names, rest: text.endsWith('...}'), free };
}

/**
 * A command as one would type it: `aws iam create-access-key --user-name {user}`.
 * Words must come in order and flags in any; other flags and further words may be there too.
 * `a|b` is either, `*` is any text, and a flag that only captures its value may be left out.
 */
export class Pattern {
  private readonly program: RegExp;
  private readonly words: Word[] = [];
  private readonly flags: { name: RegExp; value?: Word }[] = [];

  constructor(readonly text: string) {
    const [program = '', ...parts] = text.trim().split(/\s+/);
    this.program = compileWord(program.slice(program.lastIndexOf('/') + 1)).regex;
    for (let at = 0; at < parts.length; at++) {
      const [name = '', joined] = parts[at]!.split(/=(.*)/s);
      if (!name.startsWith('-')) this.words.push(compileWord(parts[at]!));
      else {
        const value = joined ?? (parts[at + 1]?.startsWith('{') ? parts[++at] : undefined);
        this.flags.push({ name: compileWord(name).regex, value: value === undefined ? undefined : compileWord(value) });
      }
    }
  }

  isFor(program: string): boolean {
    return this.program.test(program) || this.program.test(familyOf(program));
  }

  match({ program, args }: { program: string; args: string[] }): Captures | undefined {
    const isMissing = ({ free, regex }: Word) => !free && !args.some((arg) => regex.test(arg.slice(0, MAX_WORD)));
    if (this.words.some(isMissing) || !this.isFor(program)) return undefined;
    const tokens = args
      .flatMap((arg) => (/^--?[\w-]+=/.test(arg) ? arg.split(/=(.*)/s, 2) : [arg]))
      .map((it) => it.slice(0, MAX_WORD));
    const captures: Captures = {};
    return this.matchWords(tokens, captures) && this.matchFlags(tokens, captures) ? captures : undefined;
  }

  private matchWords(tokens: string[], captures: Captures): boolean {
    // Whether a flag takes the next word is not known, so such a word is used only where it fits.
    const operands = tokens.flatMap((text, at) => {
      const before = tokens[at - 1] ?? '';
      return text.startsWith('-') ? [] : { text, sure: !before.startsWith('-') || isSwitch(before) };
    });
    let at = 0;
    for (const word of this.words) {
      const fits = ({ text, sure }: (typeof operands)[0], index: number) =>
        index >= at && (sure || (!word.free && word.regex.test(text)));
      const sure = operands.findIndex(fits);
      const next = sure < 0 && word.free && at < operands.length ? operands.length - 1 : sure;
      const taken = word.rest
        ? operands.filter((operand, index) => index === next || fits(operand, index))
        : [operands[next]];
      if (next < 0 || !taken.every((operand) => capture(word, operand!.text, captures))) return false;
      at = next + 1;
    }
    return true;
  }

  private matchFlags(tokens: string[], captures: Captures): boolean {
    return this.flags.every(({ name, value }) => {
      const places = [...tokens.keys()].filter((at) => tokens[at]!.startsWith('-') && name.test(tokens[at]!));
      if (!value) return places.length > 0;
      const fitting = places.slice(0, 20).filter((at) => {
        const end = value.rest ? tokens.findIndex((token, index) => index > at && token.startsWith('-')) : at + 2;
        return (
          tokens.slice(at + 1, end < 0 ? undefined : end).filter((token) => capture(value, token, captures)).length > 0
        );
      });
      return fitting.length > 0 || value.free;
    });
  }
}

function capture({ regex, names, rest }: Word, token: string, captures: Captures): boolean {
  const match = regex.exec(token);
  for (const [at, name] of names.entries()) {
    const value = match?.[at + 1];
    if (value) (captures[name] ??= []).push(...(rest && !value.includes('$') ? value.split(',') : [value]));
  }
  return match !== null;
}

/** Finds the rows of a table whose pattern is for a program, once for each program. The table is made when first needed. */
export function byProgram<Row>(make: () => Row[], patternOf: (row: Row) => Pattern): (program: string) => Row[] {
  let rows: Row[] | undefined;
  const found = new Map<string, Row[]>();
  return (program) => {
    if (!found.has(program))
      found.set(
        program,
        (rows ??= make()).filter((row) => patternOf(row).isFor(program)),
      );
    return found.get(program)!;
  };
}

/** Whether any of the patterns matches.  */
export function anyOf(...texts: string[]): (command: { program: string; args: string[] }) => boolean {
  const candidates = byProgram(
    () => texts.map((text) => new Pattern(text)),
    (pattern) => pattern,
  );
  return (command) => candidates(command.program).some((pattern) => pattern.match(command));
}
