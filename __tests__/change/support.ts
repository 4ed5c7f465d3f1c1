import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { codebaseOf } from '../../src/change/codebase.js';
import { changedFiles, mapChange } from '../../src/change/map.js';
import { Sources } from '../../src/change/sources.js';
import { resolveRange } from '../../src/git/range.js';
import { Repository } from '../../src/git/repository.js';
import { Tree } from '../../src/git/tree.js';
import { makeRepo, type Files } from '../support/repo.js';

export async function changeIn(dir: string, base = 'main', head = 'HEAD') {
  const range = await resolveRange(await Repository.open(dir), base, head);
  return mapChange(range, await changedFiles(range));
}

export const changeOf = (base: Files, head: Files) => changeIn(makeRepo(base, head).dir);

/** Files written one after the other, each under a line `== path`. */
export function filesOf(text: string): Record<string, string> {
  const parts = text.split(/^== (.+)\n/m).slice(1);
  return Object.fromEntries(parts.flatMap((part, index) => (index % 2 ? [] : [[part, parts[index + 1]]])));
}

/** Gives each case a commit of its own in one repository, with one git process. */
export function commitEach(cases: Record<string, string>) {
  const { dir } = makeRepo({ 'README.md': '' });
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const names = Object.keys(cases);
  const input = names.map((name, index) => {
    const files = Object.entries(filesOf(cases[name])).map(([path, text]) => `M 644 inline ${path}\n${data(text)}`);
    return `commit refs/heads/case${index}\ncommitter t <t@example.com> 0 +0000\n${data('Case')}${files.join('')}`;
  });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: dir, input: input.join('') });
  const repository = Repository.open(dir);
  return async (name: string) => {
    const opened = await repository;
    return codebaseOf(new Sources(new Tree(opened, `case${names.indexOf(name)}`)));
  };
}

/** The cases of a fixture, each under a line `=== name`. */
export function casesIn(fixture: string): Record<string, string> {
  const text = readFileSync(new URL(`fixtures/${fixture}`, import.meta.url), 'utf8');
  return Object.fromEntries(
    text
      .split(/^=== /m)
      .slice(1)
      .map((part) => [part.slice(0, part.indexOf('\n')), part]),
  );
}
