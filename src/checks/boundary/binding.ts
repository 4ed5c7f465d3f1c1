import { commitAside, type Range } from '../../git/range.js';
import { Tree } from '../../git/tree.js';
import type { Invariant } from '../../policy/invariant.js';
import type { Note } from '../../policy/load.js';
import type { Subject } from '../subject.js';
import { beside, type Verdict } from './beside.js';
import { isDeclaredIn, isRowIn } from './cases/declared.js';
import { isTestFile } from './files.js';
import { changedSetUp } from './setup.js';
import { runTrial, type Trial, type TrialOutcome } from './trial.js';

export type TestSubject = Pick<Subject, 'range' | 'change' | 'policy' | 'progress'>;

/** Runs invariants of the base branch against the head. A result in doubt is set beside that of a second trial. */
export async function runBinding(notes: Note[], subject: TestSubject): Promise<Map<Invariant, Verdict>> {
  const { range, change, policy, progress } = subject;
  const all = notes.map(({ value }) => value);
  const trial = (where: string, code: Tree, invariants: Invariant[], more?: Partial<Trial>) => {
    const onRun = (command: string) => progress(`Boundary test on ${where}: ${command}`);
    return runTrial({ code, tests: range.base, invariants, settings: policy.config.boundary, onRun, ...more });
  };
  // A renamed test would otherwise be there twice, which a compiler refuses.
  const copies = change.files
    .filter(({ status, oldPath }) => status === 'renamed' && all.some((invariant) => isTestFile(invariant, oldPath)))
    .map(({ path }) => path);
  const onHead = await trial('the head', range.head, all, { alsoRestore: copies, retry: true });

  // Only the base branch's run shows which cases there are: a table or a condition in the code may decide that.
  const inDoubt = all.filter(
    (invariant) => onHead.get(invariant)!.status !== 'held' || !onHead.get(invariant)!.settled,
  );
  const onBase = await trial('the base', range.base, inDoubt);
  const free = await freeCases(inDoubt, subject);
  const compare = (invariant: Invariant, outcome: TrialOutcome, again?: TrialOutcome) =>
    beside(outcome, onBase.get(invariant), { again, isFree: free.get(invariant) });
  const losing = inDoubt.filter(
    (one) => onHead.get(one)!.status === 'held' && compare(one, onHead.get(one)!).lacksCase,
  );
  const again = await trial('the base again', range.base, losing);
  const verdicts = new Map(all.map((one) => [one, compare(one, onHead.get(one)!, again.get(one))]));

  // A branch that started before a fix lacks it, and merging the branch does not undo it.
  const failing = all.filter((one) => verdicts.get(one)!.status !== 'held' && !verdicts.get(one)!.flaky);
  const merge = failing.length > 0 ? await mergeOf(range) : undefined;
  const onMerge = merge ? await trial('the merge', merge, failing, { alsoRestore: copies, retry: true }) : [];
  for (const [invariant, outcome] of onMerge) {
    if (outcome.status === 'error' && !outcome.suspect) continue;
    const verdict = compare(invariant, outcome, again.get(invariant));
    verdicts.set(invariant, { ...verdict, detail: `Merged with the base branch, ${lower(verdict.detail)}` });
  }

  const setUps = await Promise.all(all.map((invariant) => changedSetUp(invariant, change, range)));
  const steered = all.filter((one, index) => setUps[index]!.length > 0 && verdicts.get(one)!.status !== 'broken');
  const alsoRestore = [...copies, ...setUps.flat().flatMap(({ path, oldPath }) => [path, oldPath])];
  const unsteered = await trial("the head with the base's set-up", merge ?? range.head, steered, {
    alsoRestore,
    retry: true,
  });
  // An exception may only show that the new code needs its new fixtures. A failed assertion shows more.
  const exposed = steered.filter((invariant) => {
    const { status, suspect, crashed, cases } = unsteered.get(invariant)!;
    const failed = status === 'broken' || (suspect && (!crashed || cases.length > 0));
    return failed && !(crashed && verdicts.get(invariant)!.status === 'held');
  });
  const unasked = exposed.filter((invariant) => !onBase.has(invariant));
  const bases = new Map([...onBase, ...(await trial('the base', range.base, unasked))]);
  for (const invariant of exposed) {
    const verdict = beside(unsteered.get(invariant)!, bases.get(invariant));
    if (verdict.failsOnBase && verdict.status !== 'broken') continue;
    const detail = `With the base branch's test set-up, ${lower(verdict.detail)}`;
    verdicts.set(invariant, { ...verdict, status: 'broken', detail });
  }
  return verdicts;
}

/** A note that records its cases leaves the change free to rename or remove those of other test files. */
async function freeCases(invariants: Invariant[], { change, range }: TestSubject) {
  const edited = change.files.filter(({ role, status }) => role === 'test' && status !== 'added');
  const entries = invariants
    .filter(({ cases }) => cases.length > 0)
    .map(async (invariant) => {
      const others = edited.filter(({ oldPath }) => !isTestFile(invariant, oldPath));
      const text = (await Promise.all(others.map(({ oldPath }) => range.base.read(oldPath)))).join('\n');
      return [invariant, (name: string) => isDeclaredIn(text, name) || isRowIn(text, name)] as const;
    });
  return new Map(await Promise.all(entries));
}

/** The head merged with the base branch, if that has moved on and they merge cleanly. */
async function mergeOf({ repository, base, mergeBase, head }: Range): Promise<Tree | undefined> {
  if (base.commit === mergeBase.commit) return undefined;
  const tree = await repository.attempt(['merge-tree', '--write-tree', base.commit, head.commit]);
  if (!tree) return undefined;
  const commit = await commitAside(repository, head.commit, (env) => repository.run(['read-tree', tree], { env }));
  return new Tree(repository, commit);
}

const lower = (sentence: string) => sentence.charAt(0).toLowerCase() + sentence.slice(1);
