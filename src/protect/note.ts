import { realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { withInlineTests } from '../checks/boundary/files.js';
import { InputError } from '../errors.js';
import { validate } from '../policy/explain.js';
import { Invariant } from '../policy/invariant.js';
import { pathMatches, protectedPlace } from '../policy/protects.js';
import { Refusal, type Fix } from './fix.js';

/** An invariant as the user or the model gave it. */
export interface Wish extends Pick<Invariant, 'invariant' | 'reason' | 'protects' | 'files' | 'run'> {
  id: string;
  timeout?: number;
}

/** The note for a wish, with every name in it checked against the code. */
export async function noteFor({ id, ...wish }: Wish, fix: Fix): Promise<Invariant> {
  if (!/^[\p{L}\d][\p{L}\d._-]{0,99}$/u.test(id)) {
    throw new InputError(`"${id}" cannot be an invariant's id.`, 'Use letters, digits and hyphens: webhook-signature.');
  }
  const { head } = fix.range;
  const located = await locator(fix);
  const files = wish.files.map((written) => {
    const path = located(written);
    if (path) return path;
    throw new Refusal(
      `The test file ${written} is not in the repository.`,
      'Correct --file, or stop ignoring the file.',
    );
  });
  const protects = await protectedEntries(wish.protects, fix);
  for (const { file } of protects
    .map(protectedPlace)
    .filter(({ file }) => files.some((test) => pathMatches(test, file)))) {
    if (withInlineTests(file, '', (await head.read(file)) ?? '')) continue;
    throw new Refusal(
      `${file} is both protected and a test file, so a change to it would be undone before each run.`,
      'Put the test in a file of its own.',
    );
  }
  const note = validate(Invariant, { ...wish, files, protects });
  if ('value' in note) return note.value;
  throw new InputError(`${note.problem}.`, note.remedy);
}

/** A path may be written from the top, as in the note, or from the current folder, as a shell completes it. */
async function locator({ range: { head, repository } }: Fix) {
  const paths = await head.list();
  return (written: string) =>
    [repository.dir, process.cwd()]
      .map((from) => relative(realpathSync(repository.dir), resolve(realpathSync(from), written)))
      .find((pattern) => pattern && paths.some((path) => pathMatches(pattern, path)));
}

/** What the user named, as a note writes it. */
export async function protectedEntries(entries: string[], fix: Fix): Promise<string[]> {
  const located = await locator(fix);
  return Promise.all(entries.map((entry) => protectedEntry(entry, located, fix)));
}

async function protectedEntry(entry: string, located: (path: string) => string | undefined, fix: Fix): Promise<string> {
  const { file, name } = protectedPlace(entry);
  const path = located(file);
  if (path && !name) return path;
  const { head } = fix.change;
  const found = (await head.definitions(name ?? entry)).filter((symbol) =>
    name ? symbol.file === path : !symbol.isTest,
  );
  const exact = found.find((symbol) => symbol.name === name) ?? (found.length === 1 ? found[0] : undefined);
  if (exact) return exact.id;
  // A constant, or a definition in a language that sayso does not parse.
  if (
    path &&
    name &&
    found.length === 0 &&
    (await head.tree.read(path))?.split(/[^\w$]+/).includes(name.split('.').at(-1)!)
  ) {
    return `${path}::${name}`;
  }
  const options =
    found.length > 0
      ? found
      : fix.change.symbols.flatMap(({ after }) => (after && !after.isTest && after.kind !== 'hunk' ? [after] : []));
  throw new Refusal(
    `${entry} names ${found.length > 0 ? 'several symbols' : 'no symbol or file'} in the working tree.`,
    `Give --protects as file::name${
      options.length > 0
        ? `, such as ${options
            .slice(0, 3)
            .map(({ id }) => id)
            .join(' or ')}`
        : ''
    }.`,
  );
}
