import { traceActivity } from '../effects/activity.js';
import { gatherRecord } from '../record/gather.js';
import type { Log } from '../record/types.js';
import { oneLine } from '../render/printable.js';
import { mask } from '../report/secrets.js';
import { stepOf } from './foresee.js';
import type { Project } from './project.js';
import type { SessionFile } from './session.js';
import { withLog } from './transcript.js';

/** The calls that the hook let through, taken to have succeeded. */
function ownLog({ root }: Project, file: SessionFile): Log {
  const steps = file.attempts().map((attempt) => ({ ...stepOf(file.agent, attempt), outcome: 'ok' as const }));
  return { path: '', format: 'hook', cwd: root, steps, problems: [], partial: true, sha256: '' };
}

/** The commands that would undo a session. They are for a person to read, and sayso runs none of them. */
export async function wayBack(project: Project, file: SessionFile): Promise<string> {
  const { began, transcript } = file.read(true);
  const { logs } = await withLog(transcript, (logs) => gatherRecord({ logs }));
  const hasResults = logs.some(({ steps }) => steps.some((step) => step.kind === 'tool' && step.outcome !== 'unknown'));
  const { ledger } = traceActivity(hasResults ? logs : [ownLog(project, file)]);
  const open = ledger.filter(({ closed }) => !closed).reverse();
  const lines = [
    ...open.flatMap(({ label, fix }) => [`# ${oneLine(label)}`, oneLine(fix)]),
    ...(began
      ? ['# The commit where the run began', 'git stash --include-untracked', `git reset --hard ${began}`]
      : []),
  ];
  if (lines.length === 0) return 'The run left nothing that sayso knows how to roll back.';
  return mask(['To roll back, read these and run what you want. sayso has run none of them.', ...lines].join('\n  '));
}
