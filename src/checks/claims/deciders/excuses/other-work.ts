import type { Change } from '../../../../change/types.js';
import type { Effect } from '../../../../effects/types.js';
import type { FileAction } from '../../../../record/types.js';
import type { Claim } from '../../../../report/schema.js';
import type { Subject } from '../../../subject.js';
import { mentions, quotedNames } from '../../names.js';
import type { Decision, Statement } from '../../types.js';
import { linesWith } from '../diff.js';

/** A closing message reports on the last request, and a log may hold work that went into other changes. */
export async function ofOtherWork(statement: Statement, kind: Claim['kind'], decision: Decision, subject: Subject) {
  const { activity, change, record } = subject;
  const log = record.logs.find(({ path }) => path === statement.origin.path);
  if (statement.origin.source !== 'log' || !log) return;
  if (decision.evidence.some(({ source, step }) => source === 'log' && step !== statement.origin.step)) return;
  const changed = new Set(change.files.flatMap(({ path, oldPath }) => [path, oldPath]));
  const said = statement.origin.step ?? 0;
  const request = log.steps.findLast(({ kind, index }) => kind === 'user' && index < said)?.index ?? 0;
  const nextRequest = log.steps.find(({ kind, index }) => kind === 'user' && index > said)?.index ?? Infinity;
  const writes = activity.effects.flatMap((effect) =>
    effect.kind === 'wrote' && effect.step.role === 'edit' && !/^[/~]/.test(effect.path) ? effect : [],
  );
  const inTurn = writes.filter(({ step }) => step.log === log.path && step.index > request && step.index < nextRequest);
  const elsewhere = 'The log covers other work too, and this may be about that.';

  if (kind === 'assumption') {
    const isAboutChange = change.symbols.some(({ current }) => current.id === decision.symbol);
    return isAboutChange && (writes.length === 0 || inTurn.some(({ path }) => changed.has(path)))
      ? undefined
      : elsewhere;
  }
  if (kind === 'change' && (await wentElsewhere(quotedNames(statement.text), writes, change)))
    return 'By the log, this was done, and then undone or committed apart.';
  const isWholeChange =
    record.logs.length === 1 &&
    inTurn.length === writes.length &&
    (inTurn.length === 0 ? request <= 1 : inTurn.some(({ path }) => changed.has(path)));
  const committedBefore = activity.effects.some(
    (it) =>
      it.kind === 'ran' &&
      it.program === 'git' &&
      it.args.includes('commit') &&
      inTurn.some(({ step, path }) => step.index < it.step.index && !changed.has(path)),
  );
  const byOthers =
    kind === 'scope' &&
    record.commits.length > 1 &&
    !decision.evidence.some(({ path }) => inTurn.some((it) => it.path === path));
  return isWholeChange && !committedBefore && !byOthers ? undefined : elsewhere;
}

/** Whether an edit wrote or took out one of the names, and the diff does not. A file that git was never given is no excuse. */
async function wentElsewhere(names: string[], writes: (Effect & { path: string })[], change: Change): Promise<boolean> {
  const isMissing = (name: string, { added = '', removed = '' }: FileAction) =>
    mentions(added, name) !== mentions(removed, name) &&
    linesWith(name, change.files, mentions(added, name) ? 'added' : 'removed').length === 0;
  const missing = writes.filter(({ step }) => step.files?.some((edit) => names.some((name) => isMissing(name, edit))));
  const texts = await Promise.all(missing.map(({ path }) => change.head.tree.read(path)));
  return texts.some((text) => text !== undefined);
}
