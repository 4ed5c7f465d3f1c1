import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** The cases in these files and folders. docs/cases.md describes the format. */
export const readCases = (paths) => paths.flatMap(caseFiles).map(readCase);

function caseFiles(path) {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true }).filter((name) => name.endsWith('.txt'));
  return names.sort().map((name) => join(path, name));
}

function readCase(path) {
  const sections = new Map();
  let lines = [];
  for (const line of readFileSync(path, 'utf8').split(/(?<=\n)/)) {
    const name = /^-- (.+) --\r?\n$/.exec(line)?.[1];
    if (name) sections.set(name, (lines = []));
    else lines.push(line);
  }
  const section = (name) => sections.get(name)?.join('');
  const side = (prefix) =>
    [...sections.keys()]
      .filter((name) => name.startsWith(prefix))
      .map((name) => {
        const [, file, deleted] = /^\w+\/(.*?)( \(deleted\))?$/.exec(name);
        return { file, text: deleted ? undefined : section(name) };
      });
  if (!sections.has('expect.json')) throw new Error(`${path} has no "-- expect.json --" section.`);
  return {
    path,
    suite: basename(dirname(path)),
    base: side('base/'),
    head: side('head/'),
    body: section('body.md'),
    message: section('commit.txt') ?? 'Work on the task',
    contract: section('contract.yml'),
    script: section('log'),
    expect: JSON.parse(section('expect.json')),
  };
}
