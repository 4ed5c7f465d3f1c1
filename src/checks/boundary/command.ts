import { posix } from 'node:path';
import type { Tree } from '../../git/tree.js';
import { groupBy } from '../../support/group-by.js';
import { shellQuote } from '../../support/shell-quote.js';
import { declaredTests } from './cases/declared.js';

interface TestFile {
  path: string;
  text: string;
  /** The folder of the nearest of these files above the test, and that file's text. */
  nearest: (name: string) => Promise<{ folder: string; text: string } | undefined>;
}

/** How to run one test file. Files with the same `folder` and `start` share a run, and `joint` goes between them. */
interface Call {
  folder?: string;
  start: string;
  operand?: string;
  joint?: string;
}

const RUNNERS: [RegExp, (file: TestFile) => Call | Promise<Call>][] = [
  [
    /\.py$/,
    ({ path, text }) => {
      const isUnittest = /\bTestCase\b/.test(text) && !text.includes('pytest');
      return { start: `python3 -m ${isUnittest ? 'unittest' : 'pytest -q'} `, operand: path };
    },
  ],
  [
    /\.[cm]?[jt]sx?$/,
    async ({ path, text, nearest }) => {
      if (text.includes('node:test')) return { start: 'node --test ', operand: path };
      const { folder = '.', text: manifest = '' } = (await nearest('package.json')) ?? {};
      const imports = text.match(/(from |require\()['"].*/g)?.join();
      const runner = /\b(vitest|jest|mocha|tape)\b/.exec(`${imports} ${manifest}`)?.[1];
      const start = runner ? `npx ${runner}${runner === 'vitest' ? ' run' : ''} ` : 'node --test ';
      return { folder, start, operand: posix.relative(folder, path) };
    },
  ],
  [
    /_test\.go$/,
    async ({ path, text, nearest }) => {
      const folder = (await nearest('go.mod'))?.folder ?? '.';
      const names = text.match(/(?<=^func )Test(?!Main\b)\w*/gm) ?? [];
      const only = names.length <= 10 ? `-run ${shellQuote(`^(${names.join('|')})$`)} ` : '';
      const tag = /^\/\/go:build (?!linux|unix|darwin|windows|cgo)(\w+)$/m.exec(text)?.[1];
      const operand = `./${posix.relative(folder, posix.dirname(path))}`;
      return { folder, start: `go test ${tag ? `-tags ${tag} ` : ''}${only}`, operand };
    },
  ],
  [
    /\.rs$/,
    async ({ path, nearest }) => {
      const folder = (await nearest('Cargo.toml'))?.folder;
      if (!/(^|\/)tests\/[^/]+$/.test(path)) return { folder, start: 'cargo test' };
      return { folder, start: 'cargo test --test ', operand: posix.parse(path).name, joint: ' --test ' };
    },
  ],
  [
    /\.(java|kt)$/,
    async ({ path, nearest }) => {
      const [operand, maven] = [posix.parse(path).name, await nearest('pom.xml')];
      if (maven) return { folder: maven.folder, start: 'mvn -B -q test -Dtest=', operand, joint: ',' };
      const project = ((await nearest('build.gradle')) ?? (await nearest('build.gradle.kts')))?.folder ?? '.';
      const wrapper = await nearest('gradlew');
      const gradle = wrapper ? shellQuote(`./${posix.join(wrapper.folder, 'gradlew')}`) : 'gradle';
      const start = `${gradle}${project === '.' ? '' : ` -p ${shellQuote(project)}`} test --tests `;
      return { start, operand, joint: ' --tests ' };
    },
  ],
  [
    /\.rb$/,
    async ({ path, text, nearest }) => {
      const bundler = (await nearest('Gemfile')) ? 'bundle exec ' : '';
      if (path.endsWith('_spec.rb') && !text.includes('minitest')) return { start: `${bundler}rspec `, operand: path };
      return { start: `${bundler}ruby -Ilib -Itest ${shellQuote(path)}` };
    },
  ],
  [/\.bats$/, ({ path }) => ({ start: 'bats --tap ', operand: path })],
  [/\.(ba)?sh$/, ({ path }) => ({ start: `bash ${shellQuote(path)}` })],
];

/** A command for these test files, if their runner is a known one. Files that hold no test are fixtures. */
export async function testCommand(paths: string[], tree: Pick<Tree, 'read'>): Promise<string | undefined> {
  const calls = (await Promise.all(paths.map((path) => callFor(path, tree)))).filter((call) => call !== undefined);
  const runs = [...groupBy(calls, ({ folder, start }) => `${folder}\0${start}`).values()];
  const commands = runs.map((shared) => {
    const { folder = '.', start, joint = ' ' } = shared[0]!;
    const command = start + [...new Set(shared.flatMap(({ operand }) => operand ?? []))].map(shellQuote).join(joint);
    if (folder === '.') return command;
    return runs.length > 1 ? `(cd ${shellQuote(folder)} && ${command})` : `cd ${shellQuote(folder)} && ${command}`;
  });
  return commands.join(' && ') || undefined;
}

async function callFor(path: string, tree: Pick<Tree, 'read'>): Promise<Call | undefined> {
  const text = (await tree.read(path)) ?? '';
  const nearest: TestFile['nearest'] = async (name) => {
    for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
      const found = await tree.read(posix.join(folder, name));
      if (found !== undefined) return { folder, text: found };
      if (folder === posix.dirname(folder)) return undefined;
    }
  };
  const isRunnable = declaredTests(text) > 0 || /\.(ba)?sh$/.test(path);
  return isRunnable ? RUNNERS.find(([name]) => name.test(path))?.[1]({ path, text, nearest }) : undefined;
}

/** A command that only compiles. With a cold cache that takes minutes, which must not use up the test's own time. */
export function buildFor(command: string): string | undefined {
  const [, start, tool, rest] = /^((?:cd \S+ && )?(go|cargo) test)\b((?:'[^']*'|[^;&|'\n])*)$/.exec(command) ?? [];
  if (tool) return `${start} ${tool === 'go' ? '-exec true' : '--no-run'}${rest}`;
  return /\bgo test\b/.test(command) ? 'go build testing' : undefined;
}
