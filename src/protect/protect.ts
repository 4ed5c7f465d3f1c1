import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { declaredTests, isDeclaredIn } from '../checks/boundary/cases/declared.js';
import { testFiles } from '../checks/boundary/files.js';
import type { Outcome } from '../checks/boundary/outcome.js';
import { prove } from '../checks/boundary/proof.js';
import { runTrial } from '../checks/boundary/trial.js';
import type { Tree } from '../git/tree.js';
import type { Invariant } from '../policy/invariant.js';
import { INVARIANTS_FOLDER, type TextFile } from '../policy/files.js';
import type { Note } from '../policy/load.js';
import { printable } from '../render/printable.js';
import { count } from '../support/count.js';
import { Refusal, type Fix } from './fix.js';
import { memoryFiles } from './memory.js';
import { noteFor, type Wish } from './note.js';

/** Of a larger file's cases, only those that tell the fix from the flaw are recorded. */
const MAX_CASES = 25;
/** A test may take this many times as long on another machine, with cold caches. */
const TIME_MARGIN = 5;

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
  const asked = await noteFor(wish, fix);

  // This run times the test. Beside the next, it also shows a flaky test, and case names that change from run to run.
  progress(`Running on the fix: ${asked.run}`);
  const [timed, began] = [{ ...asked, timeout: wish.timeout ?? settings.timeout }, Date.now()];
  const first = (await runTrial({ code: range.head, tests: range.head, invariants: [timed], settings })).get(timed)!;
  const paths = await testFiles(asked, range.head);
  const textIn = async (tree: Tree) => (await Promise.all(paths.map((path) => tree.read(path)))).join('\n');
  const [source, oldSource] = await Promise.all([textIn(range.head), textIn(range.mergeBase)]);
  // The other tests of a file that was there before are about other things. They may fail here, or change later.
  const hadTests = declaredTests(oldSource) > 0;
  const [steady, failing] = [namesOf(first, 'passed'), [...namesOf(first, 'failed')]];
  const othersFail =
    hadTests && steady.size > 0 && failing.length > 0 && failing.every((name) => isDeclaredIn(oldSource, name));
  if (first.status !== 'held' && !othersFail) throw notPassing(first);
  if (othersFail) progress(printable(`Leaving out ${count(failing.length, 'older case')}. ${first.detail}`));
  const roomy = 60 * Math.ceil(((Date.now() - began) * TIME_MARGIN) / 60_000);
  const note = {
    ...asked,
    ...(othersFail && { cases: [...steady], otherCases: false }),
    timeout: wish.timeout ?? Math.max(asked.timeout, roomy),
  };

  const onRun = (when: string) =>
    progress(when === 'after' ? 'Running it on the fix again' : 'Running it before the fix');
  const { after, before } = (await prove([note], range, settings, onRun)).get(note)!;
  if (!before) throw notPassing({ ...after, detail: `It is flaky: it passed only once. ${after.detail}` });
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

  const failed = namesOf(before, 'failed');
  const passed = [...namesOf(after, 'passed')].filter((name) => steady.has(name));
  const witnesses = after.cases.filter(({ witness }) => witness).map(({ name }) => name);
  const own = passed.filter((name) => failed.has(name) || witnesses.includes(name) || isDeclaredIn(source, name));
  const telling = own.filter((name) => failed.has(name));
  const isShared = hadTests && telling.length > 0;
  const cases = own.length === 0 ? passed : telling.length > 0 && (isShared || own.length > MAX_CASES) ? telling : own;
  return { id: wish.id, note: { ...note, cases, otherCases: !isShared && !othersFail }, failure: before.detail };
}

const namesOf = ({ cases }: Outcome, wanted: string) =>
  new Set(cases.filter(({ outcome }) => outcome === wanted).map(({ name }) => name));

function notPassing({ status, detail, output }: Outcome): Refusal {
  const remedy =
    status === 'broken'
      ? 'Mend the fix, the test or the command.'
      : 'Check that the command works by itself. If it does, it needs the network, a variable or an ignored file: see `boundary` in the config.';
  return new Refusal(`The test does not pass on the fix. ${detail}`, remedy, output);
}

/** Writes a proved note, or with none only the agents' instructions. Gives the paths written. */
export function record({ range, policy }: Fix, proved: Proved | undefined, withMemory: boolean): string[] {
  const { dir } = range.repository;
  const notes = new Map<string, Pick<Note, 'id' | 'value'>>(policy.notes.map((note) => [note.id, note]));
  const files = new Map<string, string | Buffer>();
  if (proved) {
    const { id, note, test } = proved;
    const path = policy.notes.find((existing) => existing.id === id)?.path ?? `${INVARIANTS_FOLDER}/${id}.yml`;
    files.set(path, stringify({ ...note, otherCases: note.otherCases ? undefined : false }, { lineWidth: 0 }));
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
