import type { GapDraft } from '../../report/rule.js';
import type { CheckResult, RunSubject } from '../subject.js';
import { notInLog } from './coverage.js';
import { leftInDiff } from './diff.js';
import { secretsInHistory } from './history.js';
import { leftovers } from './leftovers.js';
import { auditWithModel } from './model-audit.js';

const SUPPLY = 'Supply one with `--log PATH`, or with the `log` or `log-artifact` input of the Action.';

/** What the agent's run, and its change, left open. */
export async function checkObligations(subject: RunSubject): Promise<CheckResult> {
  const { change, range, record, activity, policy } = subject;
  const inChange =
    change && range ? [...leftInDiff(change, activity), ...(await secretsInHistory(subject, range))] : [];
  if (record.logs.length === 0) return { findings: inChange, ...withoutLog(subject) };

  const byRules = [...inChange, ...leftovers(subject, inChange), ...(change ? notInLog(change, activity) : [])];
  const byModel = await auditWithModel(subject, policy.config.obligations.sentences);
  const gaps = [...overflow(subject), ...(byModel.gaps ?? [])];
  return { ...byModel, gaps, findings: [...byRules, ...(byModel.findings ?? [])] };
}

function overflow({ activity }: RunSubject): GapDraft[] {
  if (!activity.overflow) return [];
  const { log, index } = activity.overflow.step;
  const cause = `By step ${index} of \`${log}\` the run had opened more than the ledger can hold, so some of it was not followed.`;
  return [{ key: 'ledger-full', cause, remedy: 'Check by hand that what the run opened from there on was closed.' }];
}

function withoutLog({ policy }: RunSubject): CheckResult {
  if (policy.config.logs.required) {
    return {
      gaps: [{ key: 'log-required', cause: 'The config requires an agent log, and none was found.', remedy: SUPPLY }],
    };
  }
  const skipped = `test runs${policy.contract ? ', the contract' : ''} and what the run left open`;
  return { notices: [`With no agent log, ${skipped} were not checked. ${SUPPLY}`] };
}
