// What a call is for.
import { memoize } from '../../../support/memoize.js';
import type { Call } from '../read/calls.js';
import { factsOf } from '../read/facts.js';
import { around } from '../read/spans.js';
import { readUnit, symbolsNamed, type Unit } from '../read/units.js';
import { isEnforcer, isNarrowing, isSanitiser, isSensitive, mayEnforce } from '../vocabulary.js';
import { spaced } from '../words.js';

const REPLACES = /^(replace(_?all)?(String)?|gsub!?|sub|tr!?|delete|(preg|str)_replace)$/i;
const TRIMS = /^(lstrip|TrimLeft|ltrim|TrimStart|trim_start_matches)$/;
/** A pattern for characters that mean something to HTML, a header, a path or a terminal. */
const HOSTILE_CHARACTERS =
  /^\W{0,3}r?["'/](\[\^|\[[^\]]{0,30}(\\[r0x]|[<>])|<|\\?\.\\?\.[/\\"']|\\0|\\x00|\^(\\?\/){1,2}[+{]|\^-)/;
/** A pattern for characters that mean something to some reader. */
const SPECIAL_CHARACTERS = /^\W{0,3}[rb]{0,2}["'/].{0,40}(\\[\\nrt0"']|[<>&%;]|\[\^|'"'|"'")/;

/** Its name says little without its arguments. */
export const isGeneric = (name: string) =>
  REPLACES.test(name) || TRIMS.test(name) || /^(min|filter|reject!?)$/.test(name);

export const sanitises = memoize(
  ({ name, callee, args }: Call) =>
    isSanitiser(name) ||
    isSanitiser(callee) ||
    (REPLACES.test(name) && HOSTILE_CHARACTERS.test(args[0] ?? '')) ||
    // Leading dashes make a value an option of a command.
    (TRIMS.test(name) && /^["']-["']$/.test(args.at(-1) ?? '')),
  new WeakMap(),
);

/** It cuts a value down or brings it to a plain form, as ordinary code does too. */
export const narrows = ({ name, args }: Call) =>
  isNarrowing(name) || (REPLACES.test(name) && SPECIAL_CHARACTERS.test(args[0] ?? ''));

export const enforces = memoize(
  ({ name, callee, args }: Call) =>
    isEnforcer(name) ||
    /schema\.(safe)?parse(async)?$/i.test(callee) ||
    (mayEnforce(name) && isSensitive(callee)) ||
    (isSensitive(name) && args.some((it) => /^(-c|--check|(--)?verify(-blob)?)$/.test(it))),
  new WeakMap(),
);

/** Its name speaks of a risk, or it takes away something that is one: `headers.delete('authorization')`. */
export const actsOnRisk = ({ name, args }: Call) =>
  isSensitive(name) || (/^(del|remove|clear|pop|unset|discard|strip)/i.test(name) && isSensitive(args.join()));

export const mayCheck = (call: Call) => enforces(call) || mayEnforce(call.name);

const MAX_CHECK_LINES = 60;

/** A function that is called only so that it may refuse. `isSpare`: the code around it does without it. */
export async function isCheck({ name, standsAlone }: Call, isSpare: boolean, from: Unit): Promise<boolean> {
  const isNamedSo = mayEnforce(name) || isSensitive(name);
  if (!isSpare && !(standsAlone && isNamedSo)) return false;
  if (isSpare && /^(check|reject|prevent|protect|guard|limit) /.test(spaced(name))) return true;
  const local = await symbolsNamed(from, name);
  const [symbol] = local.length > 0 || !isNamedSo ? local : await from.codebase.definitions(name);
  const unit =
    symbol &&
    symbol.endLine - symbol.startLine < MAX_CHECK_LINES &&
    (await readUnit(from.codebase, symbol.file, symbol));
  if (!unit) return false;
  const { branches, calls } = await factsOf(unit);
  const works = calls.some(
    (it) => it.standsAlone && !enforces(it) && !around(branches, it.index).some(({ exit }) => exit),
  );
  const refuses = branches.some(
    ({ exit, cases }) => cases.length > 0 && (exit === 'refuses' || /\b(raise|throw)\b/.test(unit.bare)),
  );
  const bounds = !standsAlone && branches.some(({ cases }) => cases.flat().some(({ operator }) => operator === '<'));
  return !works && (refuses || bounds || calls.some((it) => enforces(it) || sanitises(it)));
}
