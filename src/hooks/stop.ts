import { runTests } from '../checks/boundary/run.js';
import { sourceReader } from '../checks/sources.js';
import { defaultBranch } from '../git/range.js';
import { Repository } from '../git/repository.js';
import { renderBrief } from '../render/brief.js';
import type { Finding, Report } from '../report/schema.js';
import { audit, buildSubject, judge } from '../review.js';
import type { Decision } from './agents.js';
import { requirePinned, type HookContext } from './context.js';
import type { Stop } from './event.js';
import type { Session } from './session.js';
import { withLog } from './transcript.js';

const PASS = { kind: 'pass', atStop: true } as const;

/** Only what the agent can still put right. A call that broke the contract stays in the log whatever it does. */
function isMendable({ check, rule, severity }: Finding): boolean {
  if (check === 'contract' && !/^(?:diff-outside-contract|contract-unreadable)$/.test(rule)) return false;
  return severity === 'error' || (severity === 'warning' && (check === 'claims' || check === 'obligations'));
}

/** Sends the agent back with what the review would find: never twice in a row, and never twice for one finding. */
export async function atStop(context: HookContext, event: Stop): Promise<Decision> {
  const { file } = context;
  const session = await file.update(async (session) => {
    const { sentBack } = session;
    session.sentBack = false;
    if (sentBack || event.again) return undefined;
    await requirePinned(context, session);
    return session;
  });
  if (!session) return PASS;

  const report = await withLog(event.transcript ?? session.transcript, (logs) =>
    reviewed(context, session, logs, event),
  );
  const findings = report.findings.filter(isMendable);
  return file.update((session) => {
    const untold = findings.map(({ id }) => id).filter((id) => !session.told.includes(id));
    if (untold.length === 0) return PASS;
    session.told.push(...untold);
    session.sentBack = true;
    return { kind: 'send-back', reason: renderBrief(report, findings) };
  });
}

async function reviewed(
  { project }: HookContext,
  session: Session,
  logs: string[],
  { message }: Stop,
): Promise<Report> {
  const contract = session.pinned?.contract;
  const repository = project.isRepository ? await Repository.open(project.root) : undefined;
  const head = await repository?.commitOf('HEAD');
  if (!repository || !head) return audit({ logs, contract });

  // An agent that commits on the default branch itself is judged from where that branch was.
  const tip = await defaultBranch(repository).catch(() => head);
  const base = tip === head ? (session.base ?? head) : tip;
  // The closing message may not have reached the log yet.
  const subject = await buildSubject({ repo: project.root, base, logs, body: message, contract, only: [] });
  if (subject.change.files.length === 0) return judge(subject, { only: ['claims', 'obligations'] });

  // The project's whole suite is too slow for every turn.
  const policy = { ...subject.policy, config: { ...subject.policy.config, test: undefined } };
  const tested = { ...subject, tests: await runTests({ ...subject, policy }) };
  return judge({ ...tested, readSource: sourceReader(tested) });
}
