/** Words that are false of the whole change may be true of the part that they were about, or taken back since. */

import { changedFiles, mapChange } from '../../../change/map.js';
import { Tree } from '../../../git/tree.js';
import type { Log } from '../../../record/types.js';
import type { Claim } from '../../../report/schema.js';
import type { Subject } from '../../subject.js';
import { mentions, wordsIn } from '../names.js';
import type { Decision, Statement } from '../types.js';

interface Refutation {
  kind: Claim['kind'];
  statement: Statement;
  decision: Decision;
  /** Decides the same proposition against other facts. */
  against: (subject: Subject) => Promise<Decision>;
}

export const RETRACTS =
  /\b(actually|wait|correction|i was wrong|i misread|my mistake|turns out|scratch that|on second thought|not (true|right|correct|quite)|(was|is|that's) (wrong|incorrect)|after all|i missed|also (calls?|called|uses?|used)|(another|second|other) (caller|route|path)|reverted|restored|put \w+ back|edit:|update:)/i;

/** Why a refutation does not stand, if it does not. */
export async function excuseFor(refutation: Refutation, subject: Subject): Promise<string | undefined> {
  const { source, path } = refutation.statement.origin;
  if (isWithdrawn(refutation, subject)) return 'The agent took this back later.';
  if (source === 'commit') return ofOneCommit(refutation, subject);
  const log = subject.record.logs.find((it) => it.path === path);
  return source === 'log' && log ? ofOtherWork(refutation, log, subject) : undefined;
}

function isWithdrawn({ statement, decision, kind }: Refutation, { record }: Subject): boolean {
  const { origin, text, sentence = text } = statement;
  const steps = record.logs.find(({ path }) => path === origin.path)?.steps.slice((origin.step ?? 1) - 1) ?? [];
  const [own = '', ...next] =
    origin.source === 'body'
      ? [record.body]
      : steps.flatMap((step) => (step.kind === 'tool' || step.kind === 'user' ? [] : step.text));
  const at = own.indexOf(sentence);
  const later = [
    at < 0 ? '' : own.slice(at + sentence.length),
    ...(origin.source === 'log' ? [...next, record.body] : []),
  ];
  const names = [...sentence.matchAll(/`([^`]+)`/g)].flatMap(([, name = '']) => wordsIn(name).slice(-1));
  const culprit = kind === 'assumption' ? decision.route?.[0] : undefined;
  const culpritNames =
    culprit && culprit.name !== decision.route?.at(-1)?.name
      ? wordsIn(culprit.name).filter((it) => /_|[a-z][A-Z]/.test(it))
      : [];
  return later
    .flatMap((said) => said.split('\n'))
    .some(
      (line) =>
        (RETRACTS.test(line) && names.some((name) => mentions(line, name))) ||
        (origin.source === 'log' && culpritNames.some((name) => mentions(line, name))) ||
        (/^\W*(wait|scratch that|i was wrong|correction|my mistake)\b/i.test(line) &&
          later.slice(0, 2).some((it) => it.includes(line))),
    );
}

async function ofOneCommit({ statement, against }: Refutation, subject: Subject): Promise<string | undefined> {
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

/** A closing message reports on the last request, and a log may hold work that went into other changes. */
function ofOtherWork(
  { kind, statement, decision }: Refutation,
  log: Log,
  { activity, change, record }: Subject,
): string | undefined {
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
    const isAboutChange = change.symbols.some(
      ({ current }) => current.id === decision.symbol || statement.symbols.includes(current.id),
    );
    return isAboutChange && (writes.length === 0 || inTurn.some(({ path }) => changed.has(path)))
      ? undefined
      : elsewhere;
  }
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
