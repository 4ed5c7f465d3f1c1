import { roleOf } from '../../../../change/roles.js';
import type { Change, CodeSymbol } from '../../../../change/types.js';
import { means, mentions, symbolsNamed, wordsIn } from '../../names.js';
import { isAside, type Decision, type Statement } from '../../types.js';
import { changedLines, linesIn, linesWith } from '../diff.js';
import { heldBefore, productionUses, subjectOf } from '../uses.js';
import { citeSymbol, citeUse, confirmed, describeUse, refuted, unverified, type Decider } from '../verdicts.js';

const EVERYWHERE = /\b(anywhere|code ?base|repo\w*|nothing|no (\w+ )?callers)\b/i;

export const decideUnused: Decider<'unused'> = async ({ symbol: name }, statement, { change }) => {
  // What looks like a rename may be the function's removal, and a new one in its place.
  const gone = symbolsNamed(name, change).flatMap(({ before, after }) => (after && means(name, after) ? [] : before!));
  const symbol = await subjectOf(name, statement, change).then((it) => (it && gone[0]) ?? it);
  if (!symbol) return (await danglingConstant(name, change)) ?? unverified(`\`${name}\` is not one function or class.`);
  const isRemoved = symbol === gone[0];
  // An import of what is gone fails too.
  const imports = isRemoved
    ? (await change.head.usesOf(symbol)).filter(({ kind, isTest }) => kind === 'import' && !isTest)
    : [];
  const uses = [...(await productionUses(symbol, change.head)), ...imports];
  const fellows = isRemoved ? [] : listedWith(symbol.shortName, statement.text);
  const certain = uses.filter(({ certain, within }) => certain && !fellows.includes(within?.shortName ?? ''));
  if (
    certain[0] &&
    (isRemoved || isOfAllCode(symbol, statement, change)) &&
    !(await heldBefore(symbol, statement, change))
  ) {
    const reason = `${describeUse(certain[0])} still uses \`${symbol.name}\`${isRemoved ? ', which this change removes' : ''}.`;
    return refuted('still-used', reason, certain.map(citeUse), symbol);
  }
  if (uses[0]) return unverified(`${describeUse(uses[0])} may use \`${symbol.name}\`.`);
  const hidden = await (isRemoved ? change.base : change.head).hiddenUses(symbol);
  return hidden
    ? unverified(hidden)
    : confirmed(`No production code uses \`${symbol.name}\`.`, [citeSymbol(symbol, isRemoved ? 'base' : 'code')]);
};

/** Of "`a` and `b` are unused", one may be all that calls the other. */
function listedWith(name: string, text: string): string[] {
  const joined = text.replace(/`|\(\)/g, '').replace(/(,\sand|,|\sand)\s/g, ',');
  return joined.split(/\s/).flatMap((list) => (mentions(list, name) ? wordsIn(list) : []));
}

/** A function that stays may be unused in one file, whose import of it goes, or uncalled on one path, which is the bug. */
function isOfAllCode({ id, shortName }: CodeSymbol, statement: Statement, { files, symbols }: Change): boolean {
  const { text } = statement;
  if (EVERYWHERE.test(text)) return true;
  if (isAside(statement) || /\b(was|were)(n.t| not| never)\b/.test(text) || linesWith(shortName, files, 'removed')[0])
    return false;
  return symbols.some(({ current }) => current.id === id) || (mentions(text, shortName) && /unused|dead/i.test(text));
}

/** A constant is no symbol, but one whose only definition is removed while code still names it was in use. */
async function danglingConstant(name: string, change: Change): Promise<Decision | undefined> {
  if (!/^[A-Z][A-Z\d]*_[A-Z\d_]+$/.test(name)) return;
  const defines = (code: string) => /^\s*(:[^=]*)?=(?!=)/.test(code.split(name)[1] ?? '') && mentions(code, name);
  if (changedLines(change.files, 'removed', defines).length === 0) return;
  const files = (await change.head.tree.filesWith([name])).filter((path) => roleOf(path) === 'source');
  const isCode = (code: string) => mentions(code.replace(/"[^"]*"|'[^']*'|env\.\w+/g, ''), name);
  const lines = (await Promise.all(files.map((path) => linesIn(change, 'code', path, isCode)))).flat();
  if (!lines[0] || lines.some(({ quote }) => defines(quote))) return;
  return refuted('still-used', `\`${lines[0].path}\` still uses \`${name}\`, which this change removes.`, lines);
}
