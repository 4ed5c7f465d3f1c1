/** "Only called from" and "unused". Tests are no users. */

import { roleOf } from '../../../change/roles.js';
import type { Change, Codebase, CodeSymbol, Use } from '../../../change/types.js';
import { uniqueBy } from '../../../support/unique-by.js';
import { definitionsOf, isUnder, lastName, means, mentions, plainName, symbolsNamed, wordsIn } from '../names.js';
import { rules } from '../rules.js';
import { isAside, type Decision, type Statement } from '../types.js';
import { changedLines, linesIn } from './diff.js';
import {
  citeSymbol,
  citeUse,
  confirmed,
  describeUse,
  listed,
  placeOf,
  refuted,
  unverified,
  type Decider,
} from './verdicts.js';

const EVERYWHERE = /\b(anywhere|code ?base|repo\w*|nothing|no (\w+ )?callers)\b/i;
const SUPPORT = /^(examples?|samples?|bench\w*|docs?|test\w*)\/|(^|\/)test(ing|_?(utils?|support|helpers?))[/.]/;

/** The one definition that a claim is about: the named one, or else the symbol that it is attached to. */
export async function subjectOf(
  name: string | undefined,
  { symbols }: Statement,
  change: Change,
): Promise<CodeSymbol | undefined> {
  const changed = name ? symbolsNamed(name, change) : change.symbols.filter(({ current }) => current.id === symbols[0]);
  const current = changed.map((it) => it.current).filter(({ isTest, kind }) => !isTest && kind !== 'hunk');
  // A plain word that the change does not touch may be a variable or an import that shares a function's name.
  const found =
    current.length > 0 || !name || /^[a-z]{1,5}$/.test(name) ? current : await definitionsOf(name, change.head);
  return new Set(found.map(({ id }) => id)).size === 1 ? found[0] : undefined;
}

async function productionUses(symbol: CodeSymbol, codebase: Codebase): Promise<Use[]> {
  const uses = await codebase.usesOf(symbol);
  return uses.filter(
    ({ kind, isTest, within, file }) => kind !== 'import' && !isTest && within?.id !== symbol.id && !SUPPORT.test(file),
  );
}

/**
 * "`x` is never called" may describe the fault that the change mends. Unless the words are about the result, a use
 * refutes them only if the symbol had such a use before the change too.
 */
async function heldBefore(symbol: CodeSymbol, refutes: (use: Use) => boolean, statement: Statement, change: Change) {
  if (/\b(now|no longer|any ?more)\b/i.test(statement.text) && !isAside(statement)) return false;
  const changed = change.symbols.find(({ current }) => current === symbol);
  if (changed && !changed.before) return isAside(statement);
  return !(await productionUses(changed?.before ?? symbol, change.base)).some(refutes);
}

export const decideUnused: Decider<'unused'> = async ({ symbol: name }, statement, { change }) => {
  const symbol = await subjectOf(name, statement, change);
  if (!symbol) return (await danglingConstant(name, change)) ?? unverified(`\`${name}\` is not one function or class.`);
  const isRemoved = change.symbols.some(({ before, after }) => before === symbol && !after);
  // An import of what is gone fails too.
  const imports = isRemoved
    ? (await change.head.usesOf(symbol)).filter(({ kind, isTest }) => kind === 'import' && !isTest)
    : [];
  const uses = [...(await productionUses(symbol, change.head)), ...imports];
  const certain = uses.filter((use) => use.certain);
  // A function that stays may be unused in one file, whose import of it goes, or uncalled on one path, which gains a call.
  const isOfAPart =
    !isRemoved &&
    !EVERYWHERE.test(statement.text) &&
    (isAside(statement) ||
      /\b(was|were)(n.t| not| never)\b/.test(statement.text) ||
      changedLines(change.files, 'removed', (text) => mentions(text, symbol.shortName)).length > 0);
  if (certain[0] && !isOfAPart && !(await heldBefore(symbol, () => true, statement, change))) {
    const reason = `${describeUse(certain[0])} still uses \`${symbol.name}\`${isRemoved ? ', which this change removes' : ''}.`;
    return { ...refuted(rules['still-used'], reason, certain.map(citeUse)), symbol: symbol.id };
  }
  if (uses[0]) return unverified(`${describeUse(uses[0])} may use \`${symbol.name}\`.`);
  const hidden = await (isRemoved ? change.base : change.head).hiddenUses(symbol);
  return hidden
    ? unverified(hidden)
    : confirmed(`No production code uses \`${symbol.name}\`.`, [citeSymbol(symbol, isRemoved ? 'base' : 'code')]);
};

/** A constant is no symbol, but one whose only definition is removed while code still names it was in use. */
async function danglingConstant(name: string, change: Change): Promise<Decision | undefined> {
  if (!/^[A-Z][A-Z\d]*_[A-Z\d_]+$/.test(name)) return;
  const defines = (code: string) => /^\s*(:[^=]*)?=(?!=)/.test(code.split(name)[1] ?? '') && mentions(code, name);
  if (changedLines(change.files, 'removed', defines).length === 0) return;
  const files = (await change.head.tree.filesWith([name])).filter((path) => roleOf(path) === 'source');
  const isCode = (code: string) => mentions(code.replace(/"[^"]*"|'[^']*'|env\.\w+/g, ''), name);
  const lines = (await Promise.all(files.map((path) => linesIn(change, 'code', path, isCode)))).flat();
  if (!lines[0] || lines.some(({ quote }) => defines(quote))) return;
  return refuted(rules['still-used'], `\`${lines[0].path}\` still uses \`${name}\`, which this change removes.`, lines);
}

/** "It has a single caller", which the words do not name. A function that is gone can have none. */
async function atMostOneCaller(symbol: CodeSymbol, statement: Statement, change: Change): Promise<Decision> {
  const callersIn = (uses: Use[]) => uniqueBy(uses, (use) => `${use.file} ${use.name}`);
  const uses = await productionUses(symbol, change.head);
  const certain = callersIn(uses.filter((use) => use.certain));
  const { before, after } = change.symbols.find(({ current }) => current === symbol) ?? {
    before: symbol,
    after: symbol,
  };
  const had = before ? callersIn(await productionUses(before, change.base)) : [];
  if (certain.length > (after ? 1 : 0) && had.length > 1) {
    const reason = `\`${symbol.name}\` is called by ${certain.slice(0, 3).map(describeUse).join(' and ')}.`;
    return { ...refuted(rules['other-caller'], reason, certain.map(citeUse)), symbol: symbol.id };
  }
  // "No other" is true of one caller only if that is the one that the agent had in mind.
  const isSingle = certain.length === 1 && callersIn(uses).length === 1 && !/other|else/i.test(statement.text);
  return isSingle && !(await change.head.hiddenUses(symbol))
    ? confirmed(`In production code, only ${describeUse(certain[0]!)} calls \`${symbol.name}\`.`, uses.map(citeUse))
    : unverified('The claim names no caller.');
}

export const decideOnlyCalledFrom: Decider<'onlyCalledFrom'> = async (
  { symbol: name, callers },
  statement,
  { change },
) => {
  const symbol = await subjectOf(name, statement, change);
  if (!symbol || callers.some((caller) => means(caller, symbol)))
    return unverified('It is not clear which function is meant.');
  if (callers.length === 0) return atMostOneCaller(symbol, statement, change);
  // A plain word, as in "the admin screen", fits any caller that has it in its path or its text.
  const isArea = (caller: string, text: string) =>
    !statement.text.includes(`\`${caller}`) && text.toLowerCase().includes(caller);
  const isNamed = ({ file, name, within }: Use) =>
    callers.some(
      (caller) =>
        isUnder(caller, file) ||
        isUnder(plainName(caller).replaceAll('.', '/'), file.replace(/\.\w+$/, '')) ||
        (within && means(caller, within)) ||
        name.split('.').includes(lastName(caller)) ||
        isArea(caller, `${file} ${within?.text ?? ''}`),
    );

  /** The call that shows a way in past the named callers. A helper that only they call is no other way. */
  const otherWay = async (use: Use, depth: number): Promise<boolean> => {
    if (isNamed(use)) return false;
    const above = use.within && depth > 0 ? await productionUses(use.within, change.head) : [];
    return above.length === 0 || (await Promise.all(above.map((it) => otherWay(it, depth - 1)))).includes(true);
  };
  const uses = await productionUses(symbol, change.head);
  const ways = await Promise.all(uses.map((use) => otherWay(use, 2)));
  const others = uses.filter((_, index) => ways[index]);
  const known =
    others.length < uses.length ||
    (await Promise.all(callers.map((it) => definitionsOf(it, change.head)))).flat().length > 0;
  if (!known || uses.length === 0)
    return unverified(`No call of \`${symbol.name}\` from ${listed(callers)} was found.`);

  const [other] = others.filter((use) => use.certain && !mentions(statement.text, wordsIn(use.name).at(-1) ?? ''));
  if (other && !(await heldBefore(symbol, (use) => !isNamed(use), statement, change))) {
    const route = [other, symbol].map(placeOf);
    const reason = `${describeUse(other)} also calls \`${symbol.name}\`.`;
    return {
      ...refuted(rules['other-caller'], reason, others.filter((it) => it.certain).map(citeUse)),
      symbol: symbol.id,
      route,
    };
  }
  const doubt = others[0]
    ? `${describeUse(others[0])} may call \`${symbol.name}\` too.`
    : await change.head.hiddenUses(symbol);
  return doubt
    ? unverified(doubt)
    : confirmed(`In production code, only ${listed(callers)} calls \`${symbol.name}\`.`, uses.map(citeUse));
};
