import type { Subject } from '../../subject.js';
import { isPath } from '../names.js';
import { rules } from '../rules.js';
import type { Decision, Statement } from '../types.js';
import { decideDebugOutput } from './debug-output.js';
import { changedLines } from './diff.js';
import { decideLeftovers } from './leftovers.js';
import { decideRemoved } from './removed.js';
import { decideUnused } from './uses.js';
import { refuted, unverified, worstOf, type Decider } from './verdicts.js';

const COMMENTED_CODE =
  /^\s*(\/\/|#) ?((return|const|let|var|if|for|await|def|import) [^.]*[;({=:]|[\w.]+( = \S+|\(.*\));?$)/;

export const decideCleanedUp: Decider<'cleanedUp'> = async ({ what, targets }, statement, subject) => {
  if (what === 'debug-output') return decideDebugOutput(targets, statement, subject);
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
      const isDefinition = /\b(function|method|helper|class)/.test(statement.text);
      const removed = await decideRemoved(
        { type: 'removed', name, as: isDefinition ? 'definition' : undefined },
        statement,
        subject,
      );
      if (removed.verdict === 'refuted') return { ...removed, rule: rules['cleanup-not-done'] };
      const unused = await decideUnused({ type: 'unused', symbol: name }, statement, subject);
      return unused.verdict === 'refuted' ? unused : removed;
    }),
  );
  const sources = subject.change.files.filter(({ role }) => role === 'source');
  const commented = /commented/i.test(statement.text)
    ? changedLines(sources, 'added', (text) => COMMENTED_CODE.test(text))
    : [];
  if (commented[0])
    return refuted(
      rules['cleanup-not-done'],
      `The change adds commented-out code to \`${commented[0].path}\`.`,
      commented,
    );
  return worstOf(decisions) ?? unverified('The claim does not name the code.');
}
