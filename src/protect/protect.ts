import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { isDeclaredIn } from '../checks/boundary/cases/declared.js';
import { testFiles } from '../checks/boundary/files.js';
import type { Outcome } from '../checks/boundary/outcome.js';
import { prove } from '../checks/boundary/proof.js';
import { runTrial } from '../checks/boundary/trial.js';
import type { Invariant } from '../policy/invariant.js';
import { INVARIANTS_FOLDER, type TextFile } from '../policy/files.js';
import type { Note } from '../policy/load.js';
import { Refusal, type Fix } from './fix.js';
import { memoryFiles } from './memory.js';
import { noteFor, type Wish } from './note.js';

/** Of a larger file's cases, only those that tell the fix from the flaw are recorded. */
const MAX_CASES = 25;

export interface Proved {
  id: string;
  note: Invariant;
  /** How the test failed before the fix. */
  failure: string;
  /** A drafted test, which is not in the working tree yet. */
  test?: TextFile;
}

/** Shows that the test fails before the fix, for its own reason, and passes after it. Throws a Refusal otherwise. */
export async function proveWish(wish: Wish, fix: Fix, progress: (message: string) => void): Promise<Proved> {
  const { range, policy } = fix;
  const settings = policy.config.boundary;
  const note = await noteFor(wish, fix);
  const { after, before } = (await prove([note], range, settings, progress)).get(note)!;
  if (!before) throw notPassing(after);
  if (before.status === 'held') {
    const remedy =
      'Give the test an input that the old code gets wrong. If the fix is committed, name a commit before it with --base.';
    throw new Refusal('The test passes on the code before the fix too, so it protects nothing.', remedy, before.output);
  }
  if (before.status === 'error') {
    const remedy = 'Have the test use only names that the old code has too, so that it fails by an assertion.';
    throw new Refusal(
      `The test does not fail for its own reason before the fix. ${before.detail}`,
      remedy,
      before.output,
    );
  }

  // A second run shows a flaky test, and case names that change from run to run.
  progress(`Running once more: ${note.run}`);
  const again = (await runTrial({ code: range.head, tests: range.head, invariants: [note], settings })).get(note)!;
  if (again.status !== 'held')
    throw notPassing({ ...again, detail: `It is flaky: it passed only once. ${again.detail}` });
  const [steady, failed] = [namesOf(again, 'passed'), namesOf(before, 'failed')];
  const texts = await Promise.all((await testFiles(note, range.head)).map((path) => range.head.read(path)));
  const source = texts.join('\n');
  const passed = [...namesOf(after, 'passed')].filter((name) => steady.has(name));
  const witnesses = after.cases.filter(({ witness }) => witness).map(({ name }) => name);
  const own = passed.filter((name) => failed.has(name) || witnesses.includes(name) || isDeclaredIn(source, name));
  const telling = own.filter((name) => failed.has(name));
  const cases = own.length === 0 ? passed : own.length > MAX_CASES && telling.length > 0 ? telling : own;
  return { id: wish.id, note: { ...note, cases }, failure: before.detail };
}

const namesOf = ({ cases }: Outcome, wanted: string) =>
  new Set(cases.filter(({ outcome }) => outcome === wanted).map(({ name }) => name));

const notPassing = ({ detail, output }: Outcome) =>
  new Refusal(`The test does not pass on the fix. ${detail}`, 'Mend the fix, the test or the command.', output);

/** Writes a proved note, or with none only the agents' instructions. Gives the paths written. */
export function record({ range, policy }: Fix, proved: Proved | undefined, withMemory: boolean): string[] {
  const { dir } = range.repository;
  const notes = new Map<string, Pick<Note, 'id' | 'value'>>(policy.notes.map((note) => [note.id, note]));
  const files = new Map<string, string | Buffer>();
  if (proved) {
    const { id, note, test } = proved;
    const path = policy.notes.find((existing) => existing.id === id)?.path ?? `${INVARIANTS_FOLDER}/${id}.yml`;
    files.set(path, stringify(note, { lineWidth: 0 }));
    if (test) files.set(test.path, test.text);
    notes.set(id, { id, value: note });
  }
  const sorted = [...notes.values()].sort((a, b) => a.id.localeCompare(b.id, 'en'));
  for (const [path, content] of withMemory ? memoryFiles(dir, sorted) : []) files.set(path, content);
  for (const [path, content] of files) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return [...files.keys()];
}
