import type { Change, ChangedSymbol, CodeSymbol, Use } from '../../../../change/types.js';
import { definitionsOf, means, mentions, symbolsNamed, wordsIn } from '../../names.js';
import type { Decision, Statement } from '../../types.js';
import { linesWith } from '../diff.js';
import { argumentCount, parametersOf, required } from '../parameters.js';
import {
  citeSymbol,
  citeUse,
  confirmed,
  describeUse,
  refuted,
  unverified,
  worstOf,
  type Decider,
} from '../verdicts.js';

const MAX_FILES = 200;
const SUCCESSOR = /\b(?:use|uses|call|calls|to|with) (?:the new )?`([^`]+)`/g;

export const decideCallersUpdated: Decider<'callersUpdated'> = async ({ symbol }, statement, { change }) => {
  const affected = (symbol ? symbolsNamed(symbol, change) : change.symbols).filter(needsCallersToFollow);
  const named = affected.filter(
    ({ before }) => statement.symbols.includes(before!.id) || mentions(statement.text, before!.shortName),
  );
  const decisions = await Promise.all(
    (named.length > 0 ? named : affected).map((it) => followed(it, statement, change)),
  );
  if (symbol && decisions.length === 0) return migrated(symbol, statement, change);
  return worstOf(decisions) ?? unverified('No function changed its name or its parameters.');
};

const needsCallersToFollow = ({ before, after }: ChangedSymbol) =>
  before !== undefined &&
  before.kind !== 'hunk' &&
  !before.isTest &&
  (before.id !== after?.id || before.signature !== after.signature);

/** A word such as `new` would have the whole repository parsed, so only its nearest callers are looked at. */
const isEverywhere = async (name: string, { head }: Change) =>
  /^[A-Za-z][a-z]*$/.test(name) && (await head.tree.filesWith([name])).length > MAX_FILES;

function missed(symbol: CodeSymbol, uses: Use[], what: string): Decision {
  const [first] = uses.toSorted((a, b) => Number(a.kind === 'import') - Number(b.kind === 'import'));
  const more = uses.length > 1 ? ` So do ${uses.length - 1} more.`.replace('do 1 more', 'does one more') : '';
  return refuted('caller-not-updated', `${describeUse(first!)} ${what}.${more}`, uses.map(citeUse), symbol);
}

async function followed(symbol: ChangedSymbol, statement: Statement, change: Change): Promise<Decision> {
  const { before, after, current } = symbol as ChangedSymbol & { before: CodeSymbol };
  const isCommon = await isEverywhere(before.shortName, change);
  const uses = await (isCommon ? change.callersOf(symbol) : change.head.usesOf(current));
  const callers = uses.filter(({ kind }) => kind !== 'import');
  if (before.id !== after?.id && !isCommon) {
    const dangling = await change.head.usesOf(before);
    const stillThere = (await definitionsOf(before.shortName, change.head)).length > 0;
    const certain = dangling.filter(
      (use) => use.certain && !callers.some(({ file, index }) => file === use.file && index === use.index),
    );
    if (stillThere && before.shortName === after?.shortName)
      return unverified(`\`${before.name}\` moved, and may be exported from its old place.`);
    if (certain.length > 0) return missed(current, certain, `still uses \`${before.name}\`, which is gone`);
    if (dangling.length > 0) return unverified(`${describeUse(dangling[0]!)} may still use \`${before.name}\`.`);
  }
  const stale = after ? await staleCalls(before, after, callers, statement, change) : [];
  if (stale?.[0]) return missed(current, stale, `still calls \`${current.name}\` with the old arguments`);
  const hidden = isCommon
    ? `\`${before.shortName}\` is in too many files to follow.`
    : await change.head.hiddenUses(current);
  if (hidden ?? !stale)
    return unverified(hidden ?? `The calls of \`${current.name}\` cannot be held against its new signature.`);
  const evidence = callers.length > 0 ? callers.map(citeUse) : [citeSymbol(before, 'base')];
  return confirmed(`No use of the old \`${before.name}\` is left.`, evidence);
}

/** The calls that fit the old parameters and not the new. Undefined if there is no telling. */
async function staleCalls(before: CodeSymbol, after: CodeSymbol, callers: Use[], { text }: Statement, change: Change) {
  const [old, next] = await Promise.all([parametersOf(change.base, before), parametersOf(change.head, after)]);
  if (!old || !next) return before.id === after.id ? undefined : [];
  const overloads = (await change.head.source(after.file))?.symbols.filter(({ name }) => name === after.name) ?? [];
  if (overloads.length > 1) return;
  if (old.length === next.length && required(old) === required(next)) return before.id === after.id ? undefined : [];

  // "All callers now pass `tz`" asks for an optional parameter too.
  const promised =
    next.slice(old.length).some((parameter) => mentions(text, wordsIn(parameter.text)[0] ?? '')) && /\bpass/.test(text);
  const least = promised ? required(next) + 1 - Math.min(1, required(next) - required(old)) : required(next);
  const most = next.some(({ variadic }) => variadic) ? Infinity : next.length;
  const calls = callers.filter(({ kind, isTest }) => kind === 'call' && !(promised && isTest));
  const counts = await Promise.all(calls.map((call) => argumentCount(change.head, call)));
  const misfits = calls.filter((_, index) => {
    const count = counts[index];
    return count !== undefined && count >= required(old) && count <= old.length && (count < least || count > most);
  });
  const isEdited = ({ file, line }: Use) =>
    change.files.some(
      ({ path, hunks }) => path === file && hunks.some(({ added }) => added.some((it) => it.line === line)),
    );
  const stale = misfits.filter((call) => call.certain && !isEdited(call));
  return stale.length === 0 && (misfits.length > 0 || counts.includes(undefined)) ? undefined : stale;
}

/** The old function stays, and its callers are said to use another now. */
async function migrated(name: string, { text, sentence = text }: Statement, change: Change): Promise<Decision> {
  const [old, ...namesakes] = await definitionsOf(name, change.head);
  const successor = [...sentence.matchAll(SUCCESSOR)].map(([, it = '']) => it).find((it) => old && !means(it, old));
  const isPlain = old && namesakes.length === 0 && !/\([^)]/.test(name);
  if (!isPlain || !successor || (await definitionsOf(successor, change.head)).length === 0)
    return unverified(`\`${name}\` has the same name and parameters as before.`);
  const left = (await change.head.usesOf(old)).filter(
    ({ kind, isTest, within }) => kind === 'call' && !isTest && !(within && means(successor, within)),
  );
  if (left.length === 0) return confirmed(`Nothing in production calls \`${old.name}\` any more.`, [citeSymbol(old)]);
  // Where no production code gave the name up, the words may be of the tests' calls, or of a namesake's.
  const sources = change.files.filter(({ role }) => role === 'source');
  const isBegun = /renam/i.test(sentence) || linesWith(old.shortName, sources, 'removed').length > 0;
  const certain = left.filter((use) => isBegun && use.certain && !mentions(use.within?.text ?? '', successor));
  return certain.length > 0
    ? missed(old, certain, `still calls \`${old.name}\``)
    : unverified(`${describeUse(left[0]!)} may still call \`${old.name}\`.`);
}
