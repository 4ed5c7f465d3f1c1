import type { Call } from '../read/calls.js';
import { contextAt, factsOf } from '../read/facts.js';
import { readUnit, type Unit } from '../read/units.js';
import { confinesPath, isBypass, isEnforcer, isSanitiser, isSensitive, mayEnforce } from '../vocabulary.js';
import { compact, missingFrom, namesIn, shown } from '../words.js';
import type { Loss } from './loss.js';
import type { Versions } from './versions.js';

const USES_PATH =
  /\b(f?open\w*|read_?file\w*|write_?file\w*|send_?file|join|resolve|combine|create\w*|unlink|remove|file_\w+_contents|File)\b/i;

export const sanitises = ({ name, callee }: Call) => isSanitiser(name) || isSanitiser(callee);
export const enforces = ({ name, callee }: Call) => isEnforcer(name) || (mayEnforce(name) && isSensitive(callee));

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
          what: `no longer passes ${shown(call.args[0] ?? 'its value')} through ${shown(callee)}`,
        });
    } else if (
      !is.calls.some((it) => it.name === name) &&
      (isOwn(callee) || enforces(call) || (await isCheckByBody(call, before)))
    ) {
      losses.push({ kind: 'call', name, code, index, what: `no longer calls ${shown(callee)}` });
    }
  }
  return [...losses, ...weakenedCalls(versions)];
}

/** The call's argument is used as much as before, though without the call. */
function flowsOn({ args, start, index }: Call, { before, after }: Versions): boolean {
  const [value = before.code.slice(start, index)] = args;
  const names = namesIn(value.replace(/(["']).*?\1/g, ''));
  const [old, next] = [namesIn(before.bare), namesIn(after.bare)];
  const uses = (all: string[], name: string) => all.filter((it) => it === name).length;
  const reassigned = (name: string) =>
    Number(before.bare.slice(Math.max(0, start - 60), start).includes(`${name} =`)) * 2;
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
