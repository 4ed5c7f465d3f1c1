import { InputError } from '../errors.js';
import type { Repair, Report, Usage } from '../report/schema.js';
import { maskAll } from '../report/secrets.js';
import { buildSubject, judge, type ReviewOptions } from '../review.js';
import { createReviewer } from '../reviewer/reviewer.js';
import { isolationOf } from '../sandbox/sandbox.js';
import { isSame, type Job } from './gate.js';
import { propose } from './propose.js';
import { groupTargets } from './targets.js';
import type { Reviewed, Target } from './types.js';

export interface RepairOptions extends ReviewOptions {
  /** Reviews by the rules alone. The model only writes the patches. */
  rulesOnly?: boolean;
}

/**
 * Reviews a change, and proposes patches for its refuted claims and broken invariants in `repairs`. Each applies on
 * top of those before it. The verdict is that of the change as it stands, and no file or ref is touched.
 */
export async function repair(options: RepairOptions = {}): Promise<Report> {
  const { model, rulesOnly } = options;
  const { range, policy } = await buildSubject({ ...options, model: undefined, only: [] });
  // Results from another job mean that this one holds secrets.
  const { hidesSecrets, description } = isolationOf(policy.config.boundary);
  if ((model ?? options.tests) && !hidesSecrets) {
    throw new InputError(
      `A repair runs code beside a key, and would have ${description}.`,
      'Install bubblewrap, allow user namespaces and leave `boundary.sandbox` on. The fallback alone needs no model.',
    );
  }

  const usages: Usage[] = [];
  // The gate needs every check, and runs every test itself.
  const whole = { ...options, base: range.base.commit, tests: undefined, shard: undefined, only: undefined };
  const review = async (head: string | undefined, withModel: boolean): Promise<Reviewed> => {
    const subject = await buildSubject({ ...whole, head, model: withModel ? model : undefined });
    const report = await judge(subject, whole);
    usages.push(report.usage);
    return { subject, report };
  };
  // One for each question, since a reviewer's deadline would run out while the tests run.
  const newReviewer = () => {
    const reviewer = createReviewer(model!, policy.config.model);
    usages.push(reviewer.usage);
    return reviewer;
  };

  const first = await review(options.head, !rulesOnly);
  const { subject, report } = first;
  const byRules = subject.reviewer ? await judge({ ...subject, reviewer: undefined }, whole) : report;
  const groups = groupTargets(first, byRules);
  const known = [...report.findings, ...byRules.findings];
  const start: Start = { before: first, known, review: (head, withModel) => review(head.commit, withModel) };
  const repairs = await repairInTurn(groups, start, model && newReviewer);
  const idle =
    groups.length > 0 ? [] : ['Nothing to repair: no claim about the code is refuted, and no invariant is broken.'];
  return { ...report, repairs: maskAll(repairs), notices: [...report.notices, ...idle], usage: usages.reduce(add) };
}

type Start = Omit<Job, 'targets'>;

async function repairInTurn(groups: Target[][], start: Start, newReviewer: Parameters<typeof propose>[1]) {
  const { patches: limit } = start.before.subject.policy.config.repair;
  const repairs: Repair[] = [];
  let { before } = start;
  let tried = 0;
  const record = (targets: Target[], outcome: Repair['outcome'], detail: string) =>
    repairs.push(...targets.map(({ finding }) => ({ finding: finding.id, outcome, detail })));
  const isOpen = ({ finding, needsModel }: Target) =>
    needsModel || before.report.findings.some((other) => isSame(other, finding));

  for (const targets of groups) {
    const [lead, ...others] = targets;
    if (!targets.some(isOpen)) {
      record(targets, repairs.findLast(({ patch }) => patch)!.outcome, 'An earlier patch ends this finding too.');
    } else if (tried > 0 && before.report.boundary.some(({ status }) => status !== 'held')) {
      record(targets, 'none', 'Not tried: no patch can pass while a boundary test fails.');
    } else if (tried++ >= limit) {
      record(targets, 'none', `Not tried: \`repair.patches\` is ${limit}.`);
    } else {
      const { after = before, ...proposed } = await propose({ ...start, before, targets }, newReviewer);
      repairs.push({ finding: lead!.finding.id, ...proposed });
      record(others, proposed.outcome, `Tried together with \`${lead!.finding.id}\`, in one patch.`);
      before = after;
    }
  }
  return repairs;
}

function add(total: Usage, more: Usage): Usage {
  const names = Object.keys(more) as (keyof Usage)[];
  return { ...total, ...Object.fromEntries(names.map((name) => [name, (total[name] ?? 0) + (more[name] ?? 0)])) };
}
