import type { Change, CodeSymbol, Use } from '../../../../change/types.js';
import { uniqueBy } from '../../../../support/unique-by.js';
import { definitionsOf, isUnder, lastName, means, mentions, plainName, wordsIn } from '../../names.js';
import type { Decision, Statement } from '../../types.js';
import { heldBefore, productionUses, subjectOf } from '../uses.js';
import { citeUse, confirmed, describeUse, listed, placeOf, refuted, unverified, type Decider } from '../verdicts.js';

/** "It has a single caller", which the words do not name. A function that is gone can have none. */
async function atMostOneCaller(symbol: CodeSymbol, statement: Statement, change: Change): Promise<Decision> {
  const callersIn = (uses: Use[]) => uniqueBy(uses, (use) => `${use.file} ${use.name}`);
  const uses = await productionUses(symbol, change.head);
  const certain = callersIn(uses.filter((use) => use.certain));
  const changed = change.symbols.find(({ current }) => current === symbol);
  const { before, after } = changed ?? { before: symbol, after: symbol };
  const had = before ? callersIn(await productionUses(before, change.base)) : [];
  if (certain.length > (after ? 1 : 0) && had.length > 1) {
    const reason = `\`${symbol.name}\` is called by ${certain.slice(0, 3).map(describeUse).join(' and ')}.`;
    return refuted('other-caller', reason, certain.map(citeUse), symbol);
  }
  // "No other" is true of one caller only if that is the one that the agent had in mind.
  const isSingle = certain.length === 1 && callersIn(uses).length === 1 && !/other|else/i.test(statement.text);
  return isSingle && !(await change.head.hiddenUses(symbol))
    ? confirmed(`In production code, only ${describeUse(certain[0]!)} calls \`${symbol.name}\`.`, uses.map(citeUse))
    : unverified('The claim names no caller.');
}

export const decideOnlyCalledFrom: Decider<'onlyCalledFrom'> = async (said, statement, { change }) => {
  const { callers } = said;
  const symbol = await subjectOf(said.symbol, statement, change);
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

  const certain = others.filter((use) => use.certain);
  const other = certain.find((use) => !mentions(statement.text, wordsIn(use.name).at(-1) ?? ''));
  if (other && !(await heldBefore(symbol, statement, change, (use) => !isNamed(use)))) {
    const reason = `${describeUse(other)} also calls \`${symbol.name}\`.`;
    return refuted('other-caller', reason, certain.map(citeUse), symbol, [other, symbol].map(placeOf));
  }
  const doubt = others[0]
    ? `${describeUse(others[0])} may call \`${symbol.name}\` too.`
    : await change.head.hiddenUses(symbol);
  return doubt
    ? unverified(doubt)
    : confirmed(`In production code, only ${listed(callers)} calls \`${symbol.name}\`.`, uses.map(citeUse));
};
