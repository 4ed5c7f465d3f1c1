import { changedFiles, mapChange } from '../change/map.js';
import type { Change } from '../change/types.js';
import { proposeInvariant } from '../checks/boundary/proposal.js';
import { runSuite } from '../checks/boundary/suite.js';
import { runProbe } from '../checks/claims/model/probe.js';
import type { Tree } from '../git/tree.js';
import type { Finding } from '../report/schema.js';
import { mask } from '../report/secrets.js';
import { onlyRestores, requireFeatureKept } from './feature.js';
import { commitContents, patchBetween } from './patch.js';
import { requireOnlyCode } from './scope.js';
import { Refused, type Contents, type Reviewed, type Target } from './types.js';

/** The findings that one patch must end. */
export interface Job {
  targets: Target[];
  /** The code that the patch applies to. */
  before: Reviewed;
  /** The findings that the pull request had before any patch. */
  known: Finding[];
  review: (head: Tree, withModel: boolean) => Promise<Reviewed>;
}

export interface Passed {
  patch: string;
  after: Reviewed;
  /** The patch is the code as it was before the change, whoever wrote it. */
  isFallback: boolean;
  /** What the gate showed and what it could not, in sentences. */
  checked: string;
}

const UNCONFIRMED = 'The claim is no longer refuted, but that review could not confirm it.';
const UNTESTED = 'No test of the project ran: set `test` in the config.';

/** Throws a Refused unless the patch passes. The checks that run no code come first. */
export async function passGate(contents: Contents, job: Job, author: 'model' | 'fallback'): Promise<Passed> {
  const { targets, before } = job;
  const { range, change, policy } = before.subject;
  const head = await commitContents(contents, range.head);
  const step = { ...range, mergeBase: range.head, head };
  const edited = await mapChange(step, await changedFiles(step));
  const suite = policy.config.test ?? (await proposeInvariant(change)).run;
  await requireOnlyCode(edited, before.subject, suite);
  if (author === 'model') {
    requireSmall(edited, policy.config.repair.maxLines);
    await requireFeatureKept(edited, change, targets);
  }
  const patch = await patchBetween(range.head, head);
  if (mask(patch) !== patch) throw new Refused('The patch cannot be shown, since its lines hold a secret.');

  const withModel = targets.some(({ needsModel }) => needsModel);
  const after = await job.review(head, withModel);
  const ran = [
    requireInvariantsHeld(after),
    await requireSuitePassed(suite, before, after),
    await requireProbesQuiet(targets, after),
  ];
  requireCleanReview(job, after);
  const passed = [`a second review ${withModel ? 'with the model' : 'by the rules'}`, ...ran.flat()];
  const isConfirmed = (id: string) => after.report.claims.some((it) => it.id === id && it.verdict === 'confirmed');
  const checked = [
    `It passed ${new Intl.ListFormat('en-GB').format(passed)}.`,
    ...(targets.some(({ claim }) => claim && !isConfirmed(claim.id)) ? [UNCONFIRMED] : []),
    ...(suite ? [] : [UNTESTED]),
  ].join(' ');
  return {
    patch,
    after,
    isFallback: author === 'fallback' || (await onlyRestores(edited, change)),
    checked,
  };
}

function requireSmall({ files }: Change, limit: number): void {
  const { length } = files.flatMap(({ hunks }) => hunks.flatMap(({ added, removed }) => [...added, ...removed]));
  if (length > limit) throw new Refused(`The patch changes ${length} lines, and \`repair.maxLines\` is ${limit}.`);
}

function requireInvariantsHeld({ subject }: Reviewed): string[] {
  const { boundary } = subject.tests;
  const failed = boundary.find(({ status, flaky }) => status !== 'held' || flaky);
  if (failed) throw new Refused(`The invariant \`${failed.id}\` does not hold. ${failed.detail}`, failed.output);
  return boundary.length > 0 ? ['every boundary test'] : [];
}

async function requireSuitePassed(suite: string | undefined, before: Reviewed, after: Reviewed): Promise<string[]> {
  if (!suite) return [];
  const runIn = ({ subject }: Reviewed) => subject.tests.runs.find(({ name }) => name === suite);
  const { range, policy } = after.subject;
  const { outcome, output, passed = 0 } = runIn(after) ?? (await runSuite(suite, range.head, policy.config.boundary));
  if (outcome !== 'passed') throw new Refused(`The project's tests do not pass: \`${suite}\`.`, output);
  const earlier = runIn(before)?.passed ?? 0;
  if (passed < earlier) throw new Refused(`Only ${passed} tests pass with the patch, and ${earlier} without.`, output);
  return [`\`${suite}\``];
}

async function requireProbesQuiet(targets: Target[], { subject }: Reviewed): Promise<string[]> {
  for (const { claim, finding } of targets) {
    if (!claim?.probe) continue;
    const outcome = await runProbe(
      claim.probe,
      finding.symbol!.split('::')[0]!,
      subject.range.head,
      subject.policy.config,
    );
    if (outcome === 'saw nothing') continue;
    const how = outcome === 'failed its control' ? 'fails with its ordinary input' : 'still shows the flaw';
    throw new Refused(`The probe ${how}.`, claim.probe.source);
  }
  return targets.some(({ claim }) => claim?.probe) ? ['the probe'] : [];
}

/** A model words a finding anew each time, so the same claim, or the same rule on the same symbol, is the same. */
export const isSame = (a: Finding, b: Finding): boolean =>
  a.id === b.id ||
  (a.claim !== undefined && a.claim === b.claim) ||
  (a.symbol !== undefined && a.symbol === b.symbol && a.rule === b.rule);

function requireCleanReview({ targets, before, known }: Job, { report }: Reviewed): void {
  const findings = report.findings.filter(({ severity }) => severity !== 'note');
  const left = findings.find((finding) => targets.some((target) => isSame(target.finding, finding)));
  if (left) throw new Refused(`The finding is still there: ${left.message}`);
  const fresh = findings.find(({ id }) => !known.some((finding) => finding.id === id));
  if (fresh) throw new Refused(`The patch raises a new finding: ${fresh.message}`);
  // A finding that nobody looked for is not gone.
  const needsModel = targets.some((target) => target.needsModel);
  const gap = report.gaps.find(
    ({ id, check }) => (needsModel && check === 'claims') || !before.report.gaps.some((old) => old.id === id),
  );
  if (gap) throw new Refused(`The second review is incomplete. ${gap.cause}`);
}
