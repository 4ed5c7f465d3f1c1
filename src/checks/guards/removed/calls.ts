import type { Call } from '../read/calls.js';
import { contextAt, factsOf, type Facts } from '../read/facts.js';
import { readUnit, type Unit } from '../read/units.js';
import {
  confinesPath,
  isAllowList,
  isBypass,
  isEnforcer,
  isProtective,
  isSanitiser,
  isSensitive,
  mayEnforce,
} from '../vocabulary.js';
import { compact, missingFrom, namesIn, shared, shown, wordsOf } from '../words.js';
import type { Loss } from './loss.js';
import type { Versions } from './versions.js';

const USES_PATH =
  /\b(f?open\w*|read_?file\w*|write_?file\w*|send_?file|join|resolve|combine|create\w*|unlink|remove|file_\w+_contents|File)\b/i;

const REPLACES = /^(replace(_?all)?(String)?|gsub!?|sub|tr!?|delete|(preg|str)_replace)$/i;
/** A pattern for characters that mean something to HTML, a header, a path or a terminal. */
const HOSTILE_CHARACTERS =
  /^\W{0,3}r?["'/](\[\^|\[[^\]]{0,30}(\\[r0x]|[<>])|<|\\?\.\\?\.[/\\"']|\\0|\\x00|\^(\\?\/){1,2}[+{]|\^-)/;
const TRIMS = /^(lstrip|TrimLeft|ltrim|TrimStart|trim_start_matches)$/;

export const sanitises = ({ name, callee, args }: Call) =>
  isSanitiser(name) ||
  isSanitiser(callee) ||
  (REPLACES.test(name) && HOSTILE_CHARACTERS.test(args[0] ?? '')) ||
  // Leading dashes make a value an option of a command.
  (TRIMS.test(name) && /^["']-["']$/.test(args.at(-1) ?? ''));
export const enforces = ({ name, callee, args }: Call) =>
  isEnforcer(name) ||
  /schema\.(safe)?parse(async)?$/i.test(callee) ||
  (mayEnforce(name) && isSensitive(callee)) ||
  (isSensitive(name) && args.some((it) => /^(-c|--check|(--)?verify(-blob)?)$/.test(it)));

/** The checks and sanitisers that a unit called and now calls less. */
export async function lostCalls(versions: Versions): Promise<Loss[]> {
  const { before, after, was, is, isOwn } = versions;
  const textOf = (unit: Unit) => (call: Call) =>
    compact(unit.code.slice(call.index, Math.min(call.end, call.index + 300)));
  const stillThere = new Set(is.calls.map(textOf(after)));
  // Of several calls to one function, those whose text stays are matched first.
  const ordered = was.calls.toSorted(
    (a, b) => Number(stillThere.has(textOf(before)(b))) - Number(stillThere.has(textOf(before)(a))),
  );
  const losses: Loss[] = [];
  for (const call of missingFrom(ordered, is.calls, ({ name }) => name)) {
    const { name, callee, index } = call;
    const code = before.code.slice(call.start, call.end).slice(-300);
    const isCondition = was.branches.some(
      (it) =>
        it.exit &&
        it.cases.length > 0 &&
        it.index <= index &&
        it.condition.includes(name) &&
        index < Math.max(it.start, it.index + 1),
    );
    const isAssertion = was.branches.some((it) => it.index === index);
    if (isCondition || isAssertion) continue;
    if (
      sanitises(call) ||
      (confinesPath(callee) &&
        /name|path/i.test(call.args.join()) &&
        USES_PATH.test(after.bare) &&
        isUnwrapped(call, versions))
    ) {
      if (flowsOn(call, versions))
        losses.push({
          kind: 'sanitiser',
          name,
          code,
          index,
          what: `no longer sanitises a value with ${shown(`${callee}(${call.args.join(', ')})`)}`,
        });
    } else if (
      !is.calls.some((it) => it.name === name) &&
      (isOwn(callee) ||
        enforces(call) ||
        (await isCheckByBody(call, before)) ||
        (await isDeletedFilter(call, versions)))
    ) {
      losses.push({ kind: 'call', name, code, index, what: `no longer calls ${shown(callee)}` });
    }
  }
  return [...losses, ...(await plainerCalls(versions)), ...weakenedCalls(versions)];
}

/** The call's argument is used as much as before, though without the call. */
function flowsOn({ name, args, start, index }: Call, { before, after }: Versions): boolean {
  const receiver = before.code.slice(start, index);
  const subject = REPLACES.test(name) ? (args[2] ?? receiver) : TRIMS.test(name) && (args[1] ? args[0] : receiver);
  if (subject) return namesIn(subject).every((it) => after.bare.includes(it));
  const value = args.find((it) => /body|reader/i.test(it)) ?? args[0] ?? receiver;
  const names = namesIn(value.replace(/(["']).*?\1/g, ''));
  const [old, next] = [namesIn(before.bare), namesIn(after.bare)];
  const uses = (all: string[], name: string) => all.filter((it) => it === name).length;
  const line = before.bare.slice(before.bare.lastIndexOf('\n', start) + 1, start);
  const reassigned = (name: string) => (line.includes(`${name} =`) || line.includes(`${value} =`) ? 2 : 0);
  return (
    names.length > 0 &&
    names.every((name) => uses(next, name) > 0) &&
    names.some((name) => uses(next, name) >= uses(old, name) - reassigned(name))
  );
}

/** The line is as it was, with the call's argument in the call's place. */
function isUnwrapped({ start, end, args }: Call, { before, after }: Versions): boolean {
  const line = before.code.slice(before.code.lastIndexOf('\n', start) + 1, start);
  return compact(after.code).includes(compact(`${line}${args[0]}${/.*/.exec(before.code.slice(end, end + 200))![0]}`));
}

/** A call gave way to its sibling that lacks the protective part of the name. */
async function plainerCalls({ before, after, was, is }: Versions): Promise<Loss[]> {
  const unmatched = (calls: Call[], others: Call[]) => missingFrom(calls, others, ({ name }) => name);
  const gained = unmatched(is.calls, was.calls).filter(({ name }) => !isProtective(name));
  const newChecks = missingFrom(is.branches, was.branches, ({ condition }) => condition).filter(
    ({ exit, cases }) => exit && cases.length > 0,
  );
  const losses: Loss[] = [];
  for (const old of unmatched(was.calls, is.calls).filter(({ name }) => isProtective(name))) {
    const words = wordsOf(old.name);
    const plainer = gained.find(({ name, args }) => {
      const own = wordsOf(name);
      return (
        (own.size > 1 || (words.has('safe') && name !== 'parse')) &&
        shared(own, words) === own.size &&
        args.length > 0 &&
        args.every((it) => old.args.includes(it))
      );
    });
    if (!plainer || gained.some((it) => it !== plainer && (enforces(it) || sanitises(it)))) continue;
    if (newChecks.some(({ condition }) => !condition.includes(plainer.name))) continue;
    const isDefinedIn = async ({ codebase }: Unit) => (await codebase.definitions(plainer.name)).length > 0;
    const isRename = (await isDefinedIn(after)) && !(await isDefinedIn(before));
    if (isRename) continue;
    const what = `calls ${shown(plainer.callee)} in place of ${shown(old.callee)}`;
    losses.push({ kind: 'edit', code: old.callee, index: old.index, nowAt: plainer.index, what });
  }
  return losses;
}

const MAX_CHECK_LINES = 40;

/** A function of the project's that is called only so that it may refuse. */
async function isCheckByBody({ name, standsAlone }: Call, { codebase, path }: Unit): Promise<boolean> {
  if (!standsAlone || !(mayEnforce(name) || isSensitive(name))) return false;
  const local = (await codebase.source(path))?.symbols.filter(({ shortName }) => shortName === name) ?? [];
  const [symbol] = local.length > 0 ? local : await codebase.definitions(name);
  const unit =
    symbol && symbol.endLine - symbol.startLine < MAX_CHECK_LINES && (await readUnit(codebase, symbol.file, symbol));
  if (!unit) return false;
  const { branches, calls } = await factsOf(unit);
  const works = calls.some(
    (it) =>
      it.standsAlone &&
      !enforces(it) &&
      !branches.some(({ start, end, exit }) => exit && start <= it.index && it.index < end),
  );
  return !works && branches.some(({ exit, cases }) => exit === 'refuses' && cases.length > 0);
}

/** A helper that passed values through an allow list is gone, and so is the list. */
async function isDeletedFilter({ name }: Call, { before, after }: Versions): Promise<boolean> {
  const symbol = (await before.codebase.source(before.path))?.symbols.find(({ shortName }) => shortName === name);
  if (!symbol || symbol.endLine - symbol.startLine >= MAX_CHECK_LINES) return false;
  const helper = await readUnit(before.codebase, before.path, symbol);
  const lists = (helper ? (await factsOf(helper)).branches : [])
    .flatMap(({ cases }) => cases.flat())
    .filter(({ operator, right }) => operator === 'in' && isAllowList(right));
  const text = (await after.codebase.source(after.path))?.text ?? '';
  return lists.some(({ right }) => !text.includes(right)) && !text.includes(name) && !isAllowList(after.bare);
}

/** Checks that are still called, but under a new condition or with nobody waiting for the answer. */
function weakenedCalls({ before, after, was, is, isOwn }: Versions): Loss[] {
  const known = new Set(was.branches.flatMap(({ cases }) => cases.flat().map(({ key }) => key)));
  return was.calls.flatMap((old): Loss[] => {
    const sensitive = isOwn(old.callee) || (enforces(old) && isSensitive(old.callee));
    const namesakes =
      sensitive || enforces(old) || sanitises(old) ? is.calls.filter(({ name }) => name === old.name) : [];
    const [call] = namesakes;
    if (!call || namesakes.length > 1) return [];
    const loss = { kind: 'call', code: old.callee, index: old.index, weakerAt: call.index } as const;
    const isHandled = ({ branches }: Facts) => branches.find(({ condition }) => condition.endsWith(`${old.name}()`));
    const isDropped = ({ bare }: Unit, { start }: Call) =>
      /(^|[\s;{])_ = $/.test(bare.slice(Math.max(0, start - 5), start));
    if ((isHandled(is)?.idle && !isHandled(was)) || (isDropped(after, call) && !isDropped(before, old))) {
      return [{ ...loss, what: `still calls ${shown(old.callee)}, but carries on when it fails` }];
    }
    const awaits = ({ bare }: Unit, { start }: Call) => bare.slice(Math.max(0, start - 6), start) === 'await ';
    if (call.standsAlone && awaits(before, old) && !awaits(after, call) && /\basync\b/.test(after.bare)) {
      return [{ ...loss, what: `no longer awaits ${shown(old.callee)}, so its refusal stops nothing` }];
    }
    const [condition] =
      contextAt(was, old.index).length > 0 && !sensitive
        ? []
        : contextAt(is, call.index).filter(
            ({ key, text }) =>
              !known.has(key) &&
              (isBypass(text) || (sensitive && call.standsAlone && contextAt(was, old.index).length === 0)),
          );
    return condition
      ? [{ ...loss, what: `now makes its call of ${shown(old.callee)} depend on ${shown(condition.text)}` }]
      : [];
  });
}
