import { posix } from 'node:path';
import type { Change, CodeSymbol } from '../../change/types.js';
import type { Tree } from '../../git/tree.js';
import type { Invariant } from '../../policy/invariant.js';
import { shellQuote } from '../../support/shell-quote.js';
import { declaredTests } from './cases/declared.js';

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

/** `candidates` narrows the symbols to protect. By default they are all the changed ones outside the tests. */
export async function proposeInvariant({ files, symbols, head }: Change, candidates?: CodeSymbol[]): Promise<Proposal> {
  candidates ??= symbols.flatMap(({ after }) => (after && !after.isTest && after.kind !== 'hunk' ? [after] : []));
  const changedTests = files.flatMap(({ path, role, hunks }) => {
    const added = hunks.flatMap((hunk) => hunk.added.map(({ text }) => text)).join('\n');
    const isTest =
      role === 'test'
        ? added !== '' && !/conftest|__init__/.test(path)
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

interface TestFile {
  path: string;
  text: string;
  /** The folder of the nearest of these files above the test, and that file's text. */
  nearest: (name: string) => Promise<{ folder: string; text: string } | undefined>;
}

const inFolder = (folder: string, command: string) =>
  folder === '.' ? command : `cd ${shellQuote(folder)} && ${command}`;

/** The command that runs one test file, by the file's name. */
const COMMANDS: [RegExp, (file: TestFile) => string | Promise<string>][] = [
  [
    /\.py$/,
    ({ path, text }) =>
      /\bTestCase\b/.test(text) && !text.includes('pytest')
        ? `python3 -m unittest ${shellQuote(path)}`
        : `python3 -m pytest -q ${shellQuote(path)}`,
  ],
  [
    /\.[cm]?[jt]sx?$/,
    async ({ path, text, nearest }) => {
      if (text.includes('node:test')) return `node --test ${shellQuote(path)}`;
      const { folder = '.', text: manifest = '' } = (await nearest('package.json')) ?? {};
      const runner = /\b(vitest|jest|mocha)\b/.exec(`${text.match(/from ['"].*/g)?.join()} ${manifest}`)?.[1];
      const start = runner ? `npx ${runner}${runner === 'vitest' ? ' run' : ''}` : 'node --test';
      return inFolder(folder, `${start} ${shellQuote(posix.relative(folder, path))}`);
    },
  ],
  [
    /_test\.go$/,
    async ({ path, text, nearest }) => {
      const folder = (await nearest('go.mod'))?.folder ?? '.';
      const names = text.match(/(?<=^func )Test(?!Main\b)\w*/gm) ?? [];
      const only = names.length <= 10 ? ` -run ${shellQuote(`^(${names.join('|')})$`)}` : '';
      return inFolder(folder, `go test${only} ${shellQuote(`./${posix.relative(folder, posix.dirname(path))}`)}`);
    },
  ],
  [
    /\.rs$/,
    async ({ path, nearest }) => {
      const target = /(^|\/)tests\/[^/]+$/.test(path) ? ` --test ${shellQuote(posix.parse(path).name)}` : '';
      return inFolder((await nearest('Cargo.toml'))?.folder ?? '.', `cargo test${target}`);
    },
  ],
  [
    /\.(java|kt)$/,
    async ({ path, nearest }) => {
      const [name, maven] = [shellQuote(posix.parse(path).name), await nearest('pom.xml')];
      return maven ? inFolder(maven.folder, `mvn -B -q test -Dtest=${name}`) : `./gradlew test --tests ${name}`;
    },
  ],
  [/_spec\.rb$/, ({ path }) => `bundle exec rspec ${shellQuote(path)}`],
  [/\.bats$/, ({ path }) => `bats --tap ${shellQuote(path)}`],
  [/\.(ba)?sh$/, ({ path }) => `bash ${shellQuote(path)}`],
];

/** A command for these test files, if their runner is a known one. Files that hold no test are fixtures. */
export async function testCommand(paths: string[], tree: Pick<Tree, 'read'>): Promise<string | undefined> {
  const commands = await Promise.all(
    paths.map(async (path) => {
      const text = (await tree.read(path)) ?? '';
      const nearest: TestFile['nearest'] = async (name) => {
        for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
          const found = await tree.read(posix.join(folder, name));
          if (found !== undefined) return { folder, text: found };
          if (folder === posix.dirname(folder)) return undefined;
        }
      };
      const runnable = declaredTests(text) > 0 || /\.(sh|bash|bats)$/.test(path);
      return runnable ? COMMANDS.find(([name]) => name.test(path))?.[1]({ path, text, nearest }) : undefined;
    }),
  );
  const distinct = [...new Set(commands.filter((command) => command !== undefined))];
  return (
    distinct
      .map((command) => (distinct.length > 1 && command.startsWith('cd ') ? `(${command})` : command))
      .join(' && ') || undefined
  );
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
