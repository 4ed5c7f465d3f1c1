// Whether a branch is there to protect, or is ordinary logic.
import type { Term } from '../read/conditions.js';
import type { Branch, Facts } from '../read/facts.js';
import { compactOf, type Unit } from '../read/units.js';
import { isAboutAccess, isAboutDisplay, isAboutSize, isAllowList, isSensitive, isSetting } from '../vocabulary.js';

const HOSTILE_INPUT =
  /\.\.["'/]|\\[0r]|invalid|illegal|(starts?_?with|HasPrefix|is_relative_to)\W.{0,60}(root|base|dir)/i;
const NO_VALUE =
  /^(false|False|FALSE|nil|null|NULL|None|undefined|0|""|''|\[\]|\{\}|ret|rc|res|result|(?!\w*(OK|SUCCESS|TRUE))[A-Z\d]+_[A-Z_\d]+)(\W|$)/;

/** A search stops with its find and a shortcut answers early, where a guard leaves empty-handed. */
function isShortcut({ action }: Branch): boolean {
  if (/^[\w.]+ = (?!false|False|true|True|-)/.test(action) && /\bbreak;?$/.test(action)) return true;
  const value = /\breturn[ (]+([^\s;].*)/.exec(action)?.[1];
  return value !== undefined && !NO_VALUE.test(value);
}

/** It shortens a value, which code does far more often to show it than to be safe from it. */
const cuts = ({ exit, action }: Branch) =>
  exit === 'corrects' && /\[[^\]]{0,9}(:|\.\.)|\b(slice|substr\w*|truncate\w*|take)\(/i.test(action);

/** What the branch does or tests shows that it is a guard. */
export function isGuard(branch: Branch, terms: Term[], unit: Unit): boolean {
  const text = terms.map((it) => it.text).join(' ');
  if (!branch.exit) return terms.some((it) => !it.negated && isAboutAccess(it.text));
  if (branch.exit === 'refuses' || terms.some((it) => keepsFromDividing(it, unit))) return true;
  if (cuts(branch)) return false;
  const isNullCheck = isC(unit) && branch.exit === 'leaves' && terms.every((it) => it.negated && isPresence(it));
  if (terms.some(({ operator, right }) => operator === 'in' && isAllowList(right))) return true;
  return !isShortcut(branch) && (terms.some(isBound) || isNullCheck || isSensitive(text) || HOSTILE_INPUT.test(text));
}

/** It treats some values apart, which makes it a guard if it is struck out and nothing takes its place. */
export function mayGuard(branch: Branch, terms: Term[], unit: Unit): boolean {
  const { exit, action, condition } = branch;
  if (cuts(branch) && (/["'](\.{3}|…)/.test(action) || isAboutDisplay(`${condition} ${unit.symbol?.shortName}`)))
    return false;
  const givesLimit = terms.some(isBound) && /^return [\w.]+;?$/.test(action);
  const isOrdinary =
    exit && isShortcut(branch) && !givesLimit && !isSensitive(`${condition} ${unit.symbol?.shortName}`);
  return !isOrdinary && terms.some((it) => inspects(it, unit));
}

/** Of two arms that both do work, neither is the other's guard. */
export const isChoice = (arm: Branch, { branches }: Facts) =>
  branches.some(
    (it) => it !== arm && it.index === arm.index && !it.exit && !NO_VALUE.test(it.action) && !isSensitive(it.action),
  );

const isC = ({ language }: Unit) => language === 'c' || language === 'cpp';
const isBound = ({ operator, left, right, negated }: Term) =>
  operator === '<' && isAboutSize(`${left} ${right}`) && (left !== '0' || negated);
const isPresence = ({ operator, left }: Term) => operator === '' && /^[\w$@>.-]+$/.test(left);
/** @maxInput 2000, cut in `casesOf`. */
const EMPTINESS =
  /^(0|""|\[\]) (==|<) .*(len|size|count)|^"" ==|(len|size|count)\w{0,20}(\(.{0,100}\))? (== 0|< 1)$|empty|blank|\.(any|present)\b/i;

/** The term looks into a value. Whether there is one, or an option is on, is the stuff of ordinary logic. */
export function inspects(term: Term, unit: Unit): boolean {
  if (isSensitive(term.text)) return true;
  if (isSetting(term.text)) return false;
  if (isC(unit)) return true;
  return !isPresence(term) && !EMPTINESS.test(term.key) && !/^[\w$@>.-]+\(\) {2}$/.test(term.key);
}

/** The term tests for zero a value that the unit divides by. */
function keepsFromDividing({ operator, left, right, negated }: Term, unit: Unit): boolean {
  if (operator !== '==' || negated || left !== '0') return false;
  return ['/', '%', '/=', '%='].some((sign) => compactOf(unit).includes(sign + right));
}
