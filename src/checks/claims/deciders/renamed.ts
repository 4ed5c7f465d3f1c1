import { definitionsOf, filesNamed, isPath, isUnder, lastName, symbolsNamed } from '../names.js';
import { rules } from '../rules.js';
import { decideCallersUpdated } from './callers.js';
import { changedLines, holds, traceOf } from './diff.js';
import { citeFile, citeStatement, citeSymbol, confirmed, refuted, unverified, type Decider } from './verdicts.js';

const notMade = rules['change-not-made'];

export const decideRenamed: Decider<'renamed'> = async ({ from, to, everywhere }, statement, subject) => {
  const { change } = subject;
  const file = filesNamed(to, change).find(({ status }) => status === 'renamed' || status === 'added');
  if (file && filesNamed(from, change).some(({ status }) => status === 'renamed' || status === 'removed')) {
    return confirmed(`\`${from}\` is now \`${file.path}\`.`, [...citeFile(file), citeStatement(statement)].slice(0, 1));
  }
  const [kept] = await definitionsOf(from, change.head);
  if (!traceOf(to, change) && /^[\w$.:#()/-]+$/.test(to)) {
    const reason = `\`${to}\` is on no line that this change adds${kept ? `, and \`${from}\` is still defined in \`${kept.file}\`` : ''}.`;
    return refuted(notMade, reason, [kept ? citeSymbol(kept) : citeStatement(statement)]);
  }
  const [old] = changedLines(change.files, 'removed', (text) => holds(text, from));
  const [next] = changedLines(change.files, 'added', (text) => holds(text, to));
  const isDefined = symbolsNamed(to, change).some(({ after }) => after?.shortName === lastName(to));
  if (
    kept &&
    !isDefined &&
    symbolsNamed(from, change).length === 0 &&
    (await definitionsOf(to, change.head)).length === 0 &&
    next?.quote.includes(`${lastName(to)}(`)
  ) {
    return refuted(notMade, `\`${from}\` is still defined in \`${kept.file}\`, and \`${to}\` is defined nowhere.`, [
      citeSymbol(kept),
      next,
    ]);
  }
  if (!old || !next) return unverified(`The diff does not show \`${from}\` becoming \`${to}\`.`);
  const callers = everywhere
    ? await decideCallersUpdated({ type: 'callersUpdated', symbol: from }, statement, subject)
    : undefined;
  return callers && callers.verdict !== 'confirmed' ? callers : confirmed(`\`${from}\` became \`${to}\`.`, [next, old]);
};

export const decideMoved: Decider<'moved'> = async ({ name, to }, _, { change }) => {
  const [definitions, earlier] = await Promise.all([
    definitionsOf(name, change.head),
    definitionsOf(name, change.base),
  ]);
  const isThere = ({ file }: { file: string }) => isUnder(to, file);
  const [arrived] = definitions.filter(isThere);
  if (arrived && definitions.length === 1 && !earlier.some(isThere)) {
    return confirmed(`\`${name}\` is now in \`${arrived.file}\`.`, [citeSymbol(arrived)]);
  }
  const [stayed] = definitions;
  return stayed && !arrived && isPath(to) && !traceOf(name, change)
    ? refuted(notMade, `\`${name}\` is still in \`${stayed.file}\`, and not in \`${to}\`.`, [citeSymbol(stayed)])
    : unverified(`The diff does not show \`${name}\` moving to \`${to}\`.`);
};
