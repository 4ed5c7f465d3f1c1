import type { Effect } from '../../effects/types.js';
import type { Contract } from '../../policy/contract.js';
import type { PolicyFile } from '../../policy/yaml.js';
import type { Step } from '../../record/types.js';
import type { RunSubject } from '../subject.js';
import { judgeDiff } from './diff.js';
import { notCheckedNote, violations } from './findings.js';
import { judgeRun } from './runs.js';

/** Holds the logs and the diff to a contract. */
export async function enforce(subject: RunSubject, contract: PolicyFile<Contract>, effects: Map<Step, Effect[]>) {
  const { record, change } = subject;
  const breaches = record.logs.flatMap((log) => judgeRun(contract.value, log, effects));
  const proven = breaches.filter(({ problem }) => problem);
  return {
    broken: [...violations(breaches, contract), ...(change ? await judgeDiff(subject, change, contract, proven) : [])],
    unchecked: notCheckedNote(breaches, contract),
  };
}
