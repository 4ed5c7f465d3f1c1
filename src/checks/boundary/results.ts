import type { Note } from '../../policy/load.js';
import type { BoundaryResult, TestResults } from '../../report/schema.js';
import { isolationOf } from '../../sandbox/sandbox.js';
import type { Verdict } from './beside.js';
import { runBinding, type TestSubject } from './binding.js';
import { prove } from './proof.js';
import type { Revision } from './revisions.js';
import { runSuiteOnHead } from './suite.js';
import { runTrial } from './trial.js';

export async function collectResults(
  subject: TestSubject,
  notes: Note[],
  revisions: Revision[],
  suite?: string,
): Promise<TestResults> {
  const { range, policy, progress } = subject;
  const settings = policy.config.boundary;
  const verdicts = await runBinding(notes, subject);

  // An edited note or test binds once merged, so it is tried now, unless the change is blocked anyway.
  const edited = revisions.flatMap(({ before, after }) => {
    const verdict = before && verdicts.get(before.value)!;
    return after && (verdict?.status === 'held' || verdict?.failsOnBase) ? [after] : [];
  });
  const onRun = (command: string) => progress(`Edited boundary test: ${command}`);
  const invariants = edited.map(({ value }) => value);
  const revised = await runTrial({ code: range.head, tests: range.head, invariants, settings, onRun });
  const binding = notes.map((note): BoundaryResult => {
    const edit = edited.find(({ id }) => id === note.id);
    return { ...resultOf(note, verdicts.get(note.value)!), revised: edit && briefly(revised.get(edit.value)!) };
  });

  const added = revisions.flatMap(({ before, after }) => (after && !before ? [after] : []));
  const proofs = await prove(
    added.map(({ value }) => value),
    range,
    settings,
    (when, command) => progress(`New boundary test, ${when} the change: ${command}`),
  );
  const proposed = added.map((note): BoundaryResult => {
    const { after, before } = proofs.get(note.value)!;
    return { ...resultOf(note, after), proposed: true, before: before && briefly(before) };
  });

  const runs = suite ? [await runSuiteOnHead(suite, subject)] : [];
  return { boundary: [...binding, ...proposed], runs, isolation: isolationOf(settings).description };
}

export const notRun = (notes: Note[], detail: string): TestResults => ({
  boundary: notes.map((note) => resultOf(note, { status: 'error', detail, output: '', cases: [] })),
  runs: [],
});

function resultOf({ id, value }: Note, verdict: Verdict): BoundaryResult {
  const { status, detail, output, flaky, failsOnBase, inherited } = verdict;
  const { invariant, reason, run: command } = value;
  return { id, status, invariant, reason, command, detail, output, flaky, failsOnBase, inherited };
}

const briefly = ({ status, detail }: Verdict) => ({ status, detail });
