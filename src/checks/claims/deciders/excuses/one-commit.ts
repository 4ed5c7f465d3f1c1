import { changedFiles, mapChange } from '../../../../change/map.js';
import { Tree } from '../../../../git/tree.js';
import type { Subject } from '../../../subject.js';
import type { Decision, Statement } from '../../types.js';

/** A commit's message is about that commit. `against` decides the same proposition with other facts. */
export async function ofOneCommit(
  statement: Statement,
  subject: Subject,
  against: (facts: Subject) => Promise<Decision>,
) {
  const { record, range } = subject;
  const { message = '', id = '' } = record.commits.find((it) => it.id === statement.origin.path) ?? {};
  // GitHub joins the messages of squashed commits as paragraphs that start with a star.
  const squashed = message.indexOf('\n\n* ');
  if (squashed >= 0 && squashed !== message.lastIndexOf('\n\n* ') && message.indexOf(statement.text) > squashed) {
    return 'This is about one of several commits that were squashed.';
  }
  if (/^(Revert|Merge) /.test(message)) return 'This is about other commits.';
  if (record.commits.length === 1 && !range.uncommitted) return;

  const parent = await range.repository.commitOf(`${id}^`);
  if (!parent) return 'The commit has no parent to compare it with.';
  const own = { ...range, mergeBase: new Tree(range.repository, parent), head: new Tree(range.repository, id) };
  const { verdict } = await against({ ...subject, range: own, change: await mapChange(own, await changedFiles(own)) });
  return verdict === 'refuted' ? undefined : `This is about commit ${id.slice(0, 7)}, of which it may be true.`;
}
