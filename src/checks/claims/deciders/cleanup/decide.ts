import type { Subject } from '../../../subject.js';
import { isPath } from '../../names.js';
import { rules } from '../../rules.js';
import type { Decision, Statement } from '../../types.js';
import { decideUnused } from '../assumption/unused.js';
import { decideRemoved } from '../change/removed.js';
import { changedLines } from '../diff.js';
import { refuted, unverified, worstOf, type Decider } from '../verdicts.js';
import { decideDebugOutput } from './debug-output.js';
import { decideLeftovers } from './leftovers.js';

const COMMENTED_CODE =
  /^\s*(\/\/|#) ?((return|const|let|var|if|for|await|def|import) [^.]*[;({=:]|[\w.]+( = \S+|\(.*\));?$)/;

export const decideCleanedUp: Decider<'cleanedUp'> = async ({ what, targets }, statement, subject) => {
  if (what === 'debug-output') return decideDebugOutput(targets, statement, subject.change);
  if (what === 'dead-code') return decideDeadCode(targets, statement, subject);
  const logged = decideLeftovers(targets, statement, subject);
  // A scratch script is no entry of the ledger, but it may have been committed.
  const files = await Promise.all(
    targets.filter(isPath).map(async (name) => decideRemoved({ type: 'removed', name }, statement, subject)),
  );
  return (
    files.find(({ verdict }) => verdict === 'refuted') ??
    (logged.verdict === 'unverified' ? files[0] : undefined) ??
    logged
  );
};

/** "Removed the unused `x`" is false if `x` is still there, and if something still uses it. */
async function decideDeadCode(targets: string[], statement: Statement, subject: Subject): Promise<Decision> {
  const decisions = await Promise.all(
    targets.map(async (name) => {
      const as = /\b(function|method|helper|class)/.test(statement.text) ? 'definition' : undefined;
      const removed = await decideRemoved({ type: 'removed', name, as }, statement, subject);
      if (removed.verdict === 'refuted') return { ...removed, rule: rules['cleanup-not-done'] };
      const unused = await decideUnused({ type: 'unused', symbol: name }, statement, subject);
      return unused.verdict === 'refuted' ? unused : removed;
    }),
  );
  const sources = subject.change.files.filter(({ role }) => role === 'source');
  const left = /commented/i.test(statement.text) ? changedLines(sources, 'added', (it) => COMMENTED_CODE.test(it)) : [];
  if (left[0]) return refuted('cleanup-not-done', `The change adds commented-out code to \`${left[0].path}\`.`, left);
  return worstOf(decisions) ?? unverified('The claim does not name the code.');
}
