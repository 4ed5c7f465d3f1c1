import type { Change, CodeSymbol } from '../../change/types.js';
import type { Invariant } from '../../policy/invariant.js';
import { shellQuote } from '../../support/shell-quote.js';
import { declaredTests } from './cases/declared.js';
import { testCommand } from './command.js';

/** What a change suggests for an invariant's note. */
export interface Proposal {
  id: string;
  protects: string[];
  /** The symbols that the tests name. */
  tested: string[];
  files: string[];
  run?: string;
}

const MAX_PROTECTED = 8;

/** Tests name a class to reach its method, and the method is what was fixed. */
const innermost = (symbols: CodeSymbol[]) =>
  symbols.filter((outer) => outer.kind !== 'class' || !symbols.some(({ id }) => id.startsWith(`${outer.id}.`)));

/** `candidates` narrows the symbols to protect. By default they are all the changed ones outside the tests. */
export async function proposeInvariant({ files, symbols, head }: Change, candidates?: CodeSymbol[]): Promise<Proposal> {
  candidates ??= innermost(
    symbols.flatMap(({ after }) => (after && !after.isTest && after.kind !== 'hunk' ? [after] : [])),
  );
  const changedTests = files.flatMap(({ path, role, hunks }) => {
    const added = hunks.flatMap((hunk) => hunk.added.map(({ text }) => text)).join('\n');
    const isTest =
      role === 'test'
        ? added !== '' && !/conftest|__init__|(^|\/)node_modules\//.test(path)
        : path.endsWith('.rs') && declaredTests(added) > 0;
    return isTest ? [{ path, added }] : [];
  });
  const names = (added: string, { shortName }: CodeSymbol) => added.split(/[^\w$]+/).includes(shortName);
  const tested = candidates.filter((symbol) => changedTests.some(({ added }) => names(added, symbol)));
  const naming = changedTests.filter(({ added }) => tested.some((symbol) => names(added, symbol)));
  const tests = (naming.length > 0 ? naming : changedTests).map(({ path }) => path);
  const protects = (tested.length > 0 ? tested : candidates).slice(0, MAX_PROTECTED);
  const words = (protects[0]?.shortName ?? 'fix')
    .replace(/([a-z\d])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return {
    id: words?.join('-') ?? 'fix',
    protects: protects.map(({ id }) => id),
    tested: tested.map(({ id }) => id),
    files: tests,
    run: await testCommand(tests, head.tree),
  };
}

/** The `sayso protect` command that records a note, ready to paste. */
export function protectCommand(
  id: string,
  note: Pick<Invariant, 'invariant' | 'reason' | 'protects' | 'files' | 'run'>,
): string {
  const flag = (name: string) => (value: string) => `--${name} ${shellQuote(value)}`;
  return [
    `sayso protect ${shellQuote(id)}`,
    flag('invariant')(note.invariant),
    flag('reason')(note.reason),
    ...note.protects.map(flag('protects')),
    ...note.files.map(flag('file')),
    flag('run')(note.run),
  ].join(' \\\n  ');
}
