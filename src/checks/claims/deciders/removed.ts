import type { Change, CodeSymbol } from '../../../change/types.js';
import type { Evidence } from '../../../report/schema.js';
import type { Subject } from '../../subject.js';
import { isGuardName } from '../guard-names.js';
import { definitionsOf, filesNamed, isIdentifier, isPath, isUnder, lastName, symbolsNamed } from '../names.js';
import { rules } from '../rules.js';
import type { Decision, Statement } from '../types.js';
import { changedLines, holds, linesIn } from './diff.js';
import { citeFile, citeStatement, citeSymbol, confirmed, refuted, unverified, type Decider } from './verdicts.js';

const notMade = rules['change-not-made'];

export const decideRemoved: Decider<'removed'> = async ({ name, within, as }, statement, subject) => {
  const { change } = subject;
  if (isPath(name) && !within && as !== 'use') return removedFile(name, statement, subject);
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
  const removed = changedLines(change.files, 'removed', (text) => holds(text, name));
  // "Removed `x`" may mean a call of it. If that was the last call, it means the function.
  const isOrphaned = async (symbol: CodeSymbol) =>
    !as &&
    !within &&
    defined.length === 1 &&
    (await change.head.usesOf(symbol)).every(({ kind, isTest }) => kind === 'import' || isTest) &&
    !(await change.head.hiddenUses(symbol)) &&
    !isGuardName(name);
  if (kept && (as === 'definition' || removed.length === 0 || (await isOrphaned(kept)))) {
    return {
      ...refuted(notMade, `\`${kept.name}\` is still defined in \`${kept.file}\`.`, [citeSymbol(kept)]),
      symbol: kept.id,
    };
  }
  if (within) return removedFrom(name, within, change);
  if (kept || !isIdentifier(name)) return unverified(`The diff does not show which \`${name}\` is meant.`);

  const files = await change.head.tree.filesWith([lastName(name)]);
  const left = (
    await Promise.all(files.slice(0, 20).map((file) => linesIn(change, 'code', file, (code) => holds(code, name))))
  ).flat();
  if (
    removed.length > 0 &&
    (left.length === 0 || as === 'use') &&
    changedLines(change.files, 'added', (text) => holds(text, name)).length === 0
  ) {
    return confirmed(`The change removes \`${name}\` from \`${removed[0]!.path}\`.`, removed.slice(0, 1));
  }
  // What is taken from somewhere, or "is gone", may be a value at run time.
  const isOfAValue = / (from|in|on|gone)\b/.test(statement.text);
  return removed.length === 0 && left[0] && !isOfAValue
    ? refuted(
        notMade,
        `The change removes no line with \`${name}\`, which is still in \`${left[0].path}\`.`,
        left.slice(0, 1),
      )
    : unverified(`The diff does not show that \`${name}\` is gone.`);
};

/** "Removed `x` from `y`", where `y` is a file or a function. */
async function removedFrom(name: string, within: string, change: Change): Promise<Decision> {
  const lines = async (side: 'base' | 'code') => {
    const codebase = side === 'base' ? change.base : change.head;
    const places = isPath(within)
      ? (await codebase.tree.list()).filter((path) => `/${path}`.endsWith(`/${within}`))
      : await definitionsOf(within, codebase);
    return places.length === 1 ? linesIn(change, side, places[0]!, (code) => holds(code, name)) : undefined;
  };
  const [before, after] = await Promise.all([lines('base'), lines('code')]);
  if (before?.[0] && after?.length === 0) return confirmed(`\`${name}\` is gone from \`${within}\`.`, before);
  const count = (found: Evidence[]) => found.flatMap(({ quote }) => quote.split(lastName(name)).slice(1)).length;
  return before?.[0] && after && count(after) >= count(before)
    ? refuted(notMade, `\`${name}\` is still in \`${within}\`.`, after)
    : unverified(`The diff does not show that \`${name}\` is gone from \`${within}\`.`);
}

async function removedFile(name: string, statement: Statement, { change }: Subject): Promise<Decision> {
  const gone = filesNamed(name, change).find(({ status }) => status === 'removed' || status === 'renamed');
  const kept = (await change.head.tree.list()).filter((path) => isUnder(name, path));
  if (gone && (kept.length === 0 || !name.includes('/'))) {
    return confirmed(`\`${gone.oldPath}\` is gone.`, [...citeFile(gone), citeStatement(statement)].slice(0, 1));
  }
  // A path is also "removed" from a list of paths.
  const delisted =
    changedLines(change.files, 'removed', (text) => text.includes(name.replace(/\.\w+$/, ''))).length > 0;
  if (kept.length !== 1 || gone || (delisted && !/delet/i.test(statement.text)))
    return unverified(`The diff does not show that \`${name}\` is gone.`);
  const first = await linesIn(change, 'code', kept[0]!, (code) => code.trim() !== '');
  return refuted(notMade, `\`${kept[0]}\` is still there.`, [...first, citeStatement(statement)].slice(0, 1));
}
