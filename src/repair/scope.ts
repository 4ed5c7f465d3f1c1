import type { Change, ChangedFile } from '../change/types.js';
import { isTestFile } from '../checks/boundary/files.js';
import { changedSetUp } from '../checks/boundary/setup.js';
import type { Subject } from '../checks/subject.js';
import { Invariant } from '../policy/invariant.js';
import { notesTouching } from '../policy/protects.js';
import { Refused } from './types.js';

/** The notes, and the workflows of every CI system that keeps them in a hidden file or folder. */
const HIDDEN = /^\.|\/\.(github|sayso)\//;

/** A patch edits the code, and nothing that judges the code. `patch` is the change from the head to the patched head. */
export async function requireOnlyCode(patch: Change, { policy, range }: Subject, suite?: string): Promise<void> {
  const invariants = policy.notes.map(({ value }) => value);
  const refuse = (path: string, what: string) => new Refused(`The patch edits \`${path}\`, which is ${what}.`);
  const forbidden = ({ path, role }: ChangedFile) => {
    if (role === 'test' || invariants.some((invariant) => isTestFile(invariant, path))) return 'a test';
    if (HIDDEN.test(path)) return 'a note, a workflow or a setting';
    if (role === 'config' && notesTouching(policy.notes, path).length === 0) return 'configuration';
    return undefined;
  };
  for (const file of patch.files) {
    const what = forbidden(file);
    if (what) throw refuse(file.path, what);
  }
  const test = patch.symbols.find(({ before, after }) => before?.isTest || after?.isTest);
  if (test) throw refuse(test.current.id, 'a test');

  const project = suite ? [Invariant.parse({ invariant: suite, reason: suite, run: suite })] : [];
  const asTheyAre = { ...range, base: range.head, mergeBase: range.head, head: patch.head.tree };
  for (const invariant of [...invariants, ...project]) {
    const [file] = await changedSetUp(invariant, patch, asTheyAre);
    if (file) throw refuse(file.path, "part of the tests' set-up");
  }
}
