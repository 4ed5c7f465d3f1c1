import { definitionsOf, filesNamed, isPath, isUnder, lastName, symbolsNamed } from '../../names.js';
import { linesWith, traceOf } from '../diff.js';
import {
  citeFile,
  citeStatement,
  citeSymbol,
  confirmed,
  refuted,
  refutedBy,
  unverified,
  type Decider,
} from '../verdicts.js';
import { decideCallersUpdated } from './callers.js';

export const decideRenamed: Decider<'renamed'> = async ({ from, to, everywhere }, statement, subject) => {
  const { change } = subject;
  const file = filesNamed(to, change).find(({ status }) => status === 'renamed' || status === 'added');
  if (file && filesNamed(from, change).some(({ status }) => status === 'renamed' || status === 'removed'))
    return confirmed(`\`${from}\` is now \`${file.path}\`.`, citeFile(file));
  const [kept] = await definitionsOf(from, change.head);
  if (!traceOf(to, change) && /^[\w$.:#()/-]+$/.test(to)) {
    const reason = `\`${to}\` is on no line that this change adds${kept ? `, and \`${from}\` is still defined in \`${kept.file}\`` : ''}.`;
    return refuted('change-not-made', reason, [kept ? citeSymbol(kept) : citeStatement(statement)]);
  }
  const [[old], [next]] = [linesWith(from, change.files, 'removed'), linesWith(to, change.files, 'added')];
  const isOnlyInCalls = symbolsNamed(from, change).length + symbolsNamed(to, change).length === 0;
  const isCalled = next?.quote.includes(`${lastName(to)}(`);
  if (kept && isOnlyInCalls && isCalled && (await definitionsOf(to, change.head)).length === 0) {
    const reason = `\`${from}\` is still defined in \`${kept.file}\`, and \`${to}\` is defined nowhere.`;
    return refuted('change-not-made', reason, [citeSymbol(kept), next!]);
  }
  if (!old || !next) return unverified(`The diff does not show \`${from}\` becoming \`${to}\`.`);
  const callers = everywhere
    ? await decideCallersUpdated({ type: 'callersUpdated', symbol: from }, statement, subject)
    : undefined;
  return callers && callers.verdict !== 'confirmed' ? callers : confirmed(`\`${from}\` became \`${to}\`.`, [next, old]);
};

export const decideMoved: Decider<'moved'> = async ({ name, to }, _, { change }) => {
  const definitions = await definitionsOf(name, change.head);
  const isThere = ({ file }: { file: string }) => isUnder(to, file);
  const [arrived] = definitions.filter(isThere);
  if (arrived && definitions.length === 1 && !(await definitionsOf(name, change.base)).some(isThere))
    return confirmed(`\`${name}\` is now in \`${arrived.file}\`.`, [citeSymbol(arrived)]);
  const [stayed] = definitions;
  return stayed && !arrived && isPath(to) && !traceOf(name, change)
    ? refutedBy(stayed, 'change-not-made', `\`${name}\` is still in \`${stayed.file}\`, and not in \`${to}\`.`)
    : unverified(`The diff does not show \`${name}\` moving to \`${to}\`.`);
};
