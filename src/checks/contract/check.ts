import { isContractPath } from '../../policy/files.js';
import { groupBy } from '../../support/group-by.js';
import type { CheckResult, RunSubject } from '../subject.js';

const NO_LOG = {
  key: 'contract-without-log',
  cause: 'The contract is strict, an agent took part, and there is no log to hold to it.',
  remedy: 'Supply one with `--log PATH`, or with the `log` or `log-artifact` input of the Action.',
};

/** Whether the agent kept to what it was allowed. The clauses load only where there is a contract to apply. */
export async function checkContract(subject: RunSubject): Promise<CheckResult> {
  const { record, activity, policy, change, range } = subject;
  const { contract } = policy;
  const isAmended = change?.files.some(({ path, oldPath }) => isContractPath(path) || isContractPath(oldPath));
  const amendment =
    change && range && isAmended ? await (await import('./amended.js')).judgeAmendment(change, range) : [];
  const notes = record.logs.length > 0 ? (await import('./drift.js')).drift(record.logs, activity.effects) : [];
  if (!contract || Object.keys(contract.value).every((key) => key === 'version')) {
    const absent = range ? 'No contract on the base branch.' : 'No contract was given.';
    const skipped = contract ? `${contract.path} sets no limit.` : absent;
    return { findings: [...amendment, ...notes], skipped: amendment.length > 0 ? undefined : skipped };
  }

  const effects = groupBy(activity.effects, ({ step }) => step);
  const { broken, unchecked } = await (await import('./enforce.js')).enforce(subject, contract, effects);
  const findings = [...broken, ...amendment, ...unchecked, ...notes];
  if (record.logs.length > 0) return { findings };
  if (contract.value.strict && record.agents.length > 0) return { findings, gaps: [NO_LOG] };
  return findings.length > 0 || contract.value.paths
    ? { findings }
    : { skipped: 'No agent log to hold to the contract.' };
}
