import type { Change, CodeSymbol } from '../../../../change/types.js';
import type { Evidence } from '../../../../report/schema.js';
import { isGuardName } from '../../guard-names.js';
import {
  definitionsOf,
  filesNamed,
  isIdentifier,
  isPath,
  isUnder,
  lastName,
  pathsNamed,
  symbolsNamed,
} from '../../names.js';
import type { Decision, Statement } from '../../types.js';
import { changedLines, holds, linesIn, linesWith } from '../diff.js';
import { isOrphan } from '../uses.js';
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

const MAX_FILES = 20;

export const decideRemoved: Decider<'removed'> = async ({ name, within, as }, statement, { change }) => {
  if (isPath(name) && !within && as !== 'use') return removedFile(name, statement, change);
  const inPlace = ({ file, name }: { file: string; name: string }) =>
    !within || isUnder(within, file) || name.split('.').includes(lastName(within));

  const gone = symbolsNamed(name, change).find(
    ({ before, after }) => before && before.id !== after?.id && inPlace(before),
  );
  if (gone?.change === 'removed' || (gone && within)) {
    return confirmed(`\`${name}\` is gone from \`${gone.before!.file}\`.`, [citeSymbol(gone.before!, 'base')]);
  }
  const defined = gone ? [] : (await definitionsOf(name, change.head)).filter(inPlace);
  // "From the cart" is where `Cart.legacyTotal` is defined, and so is no use of it.
  const [, home] = / from (?:the )?([a-z]{3,})/i.exec(statement.text) ?? [];
  const isHome = (it: CodeSymbol) =>
    home && `${it.file} ${it.name}`.toLowerCase().includes(home.toLowerCase().replace(/e?r$/, ''));
  const [kept] = as === 'use' ? defined.filter((it) => !within && isHome(it)) : defined;
  const removed = linesWith(name, change.files, 'removed');
  // "Removed `x`" may mean a call of it. If that was the last call, it means the function.
  const isBare = !as && !within && defined.length === 1 && !isGuardName(name);
  if (kept && (as === 'definition' || removed.length === 0 || (isBare && (await isOrphan(kept, change.head)))))
    return refutedBy(kept, 'change-not-made', `\`${kept.name}\` is still defined in \`${kept.file}\`.`);
  if (within) return removedFrom(name, within, change);
  if (kept || !isIdentifier(name)) return unverified(`The diff does not show which \`${name}\` is meant.`);

  const files = (await change.head.tree.filesWith([lastName(name)])).slice(0, MAX_FILES);
  const found = await Promise.all(files.map((file) => linesIn(change, 'code', file, (code) => holds(code, name))));
  const [left] = found.flat();
  if (removed[0] && (!left || as === 'use') && linesWith(name, change.files, 'added').length === 0)
    return confirmed(`The change removes \`${name}\` from \`${removed[0].path}\`.`, [removed[0]]);
  // What is taken from somewhere, or "is gone", may be a value at run time.
  if (removed[0] || !left || / (from|in|on|gone)\b/.test(statement.text))
    return unverified(`The diff does not show that \`${name}\` is gone.`);
  const reason = `The change removes no line with \`${name}\`, which is still in \`${left.path}\`.`;
  return refuted('change-not-made', reason, [left]);
};

/** "Removed `x` from `y`", where `y` is a file or a function. */
async function removedFrom(name: string, within: string, change: Change): Promise<Decision> {
  const lines = async (side: 'base' | 'code') => {
    const codebase = side === 'base' ? change.base : change.head;
    const places = await (isPath(within) ? pathsNamed : definitionsOf)(within, codebase);
    return places.length === 1 ? linesIn(change, side, places[0]!, (code) => holds(code, name)) : undefined;
  };
  const [before, after] = await Promise.all([lines('base'), lines('code')]);
  if (before?.[0] && after?.length === 0) return confirmed(`\`${name}\` is gone from \`${within}\`.`, before);
  const count = (found: Evidence[]) => found.flatMap(({ quote }) => quote.split(lastName(name)).slice(1)).length;
  return before?.[0] && after && count(after) >= count(before)
    ? refuted('change-not-made', `\`${name}\` is still in \`${within}\`.`, after)
    : unverified(`The diff does not show that \`${name}\` is gone from \`${within}\`.`);
}

async function removedFile(name: string, statement: Statement, change: Change): Promise<Decision> {
  const gone = filesNamed(name, change).find(({ status }) => status === 'removed' || status === 'renamed');
  const kept = await pathsNamed(name, change.head);
  if (gone && (kept.length === 0 || !name.includes('/')))
    return confirmed(`\`${gone.oldPath}\` is gone.`, citeFile(gone));
  // A path is also "removed" from a list of paths.
  const delisted =
    changedLines(change.files, 'removed', (text) => text.includes(name.replace(/\.\w+$/, ''))).length > 0;
  if (kept.length !== 1 || gone || (delisted && !/delet/i.test(statement.text)))
    return unverified(`The diff does not show that \`${name}\` is gone.`);
  const first = await linesIn(change, 'code', kept[0]!, (code) => code.trim() !== '');
  return refuted('change-not-made', `\`${kept[0]}\` is still there.`, [...first, citeStatement(statement)].slice(0, 1));
}
