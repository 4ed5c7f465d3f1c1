import { groupBy } from '../../../support/group-by.js';
import type { Call } from '../read/calls.js';
import { has } from '../read/conditions.js';
import { contextAt } from '../read/facts.js';
import type { Unit } from '../read/units.js';
import { confinesPath, isProtective } from '../vocabulary.js';
import { missingFrom, shared, shown, wordsOf } from '../words.js';
import { MAX_EXAMINED, type Loss } from './loss.js';
import { actsOnRisk, enforces, isCheck, narrows, sanitises } from './roles.js';
import { isStruckOut } from './struck.js';
import { flowsOn, isUnwrapped } from './unwrapped.js';
import { rewrittenLines, type Versions } from './versions.js';

const USES_PATH =
  /\b(f?open\w*|read_?file\w*|write_?file\w*|send_?file|join|resolve|combine|create\w*|unlink|remove|file_\w+_contents|File)\b/i;

/** The checks and sanitisers that a unit called and now calls less. */
export async function lostCalls(versions: Versions): Promise<Loss[]> {
  const { before, was, is, lost, isOwn } = versions;
  const stillCalled = groupBy(is.calls, ({ name }) => name);
  const isTested = ({ name, index }: Call) =>
    was.branches.some(
      (it) =>
        it.exit &&
        it.cases.length > 0 &&
        (it.index === index || (it.index < index && index < it.start && it.condition.includes(name))),
    );
  // A second copy of a check is no loss, unless it stood on another path or checked another value.
  const isRepeat = (call: Call, other: Call) =>
    !isStruckOut(call.index, versions) ||
    (other.args.join() === call.args.join() &&
      contextAt(is, other.index).every((it) => has(contextAt(was, call.index), it)));
  const rank = (call: Call) => (isOwn(call.callee) ? 2 : Number(sanitises(call) || enforces(call)));

  const losses: Loss[] = [];
  for (const call of lost.calls.toSorted((a, b) => rank(b) - rank(a)).slice(0, MAX_EXAMINED)) {
    if (isTested(call)) continue;
    const { name, callee, index, start, end, args } = call;
    const loss = { name, code: before.code.slice(start, end).slice(-300), index, end };
    const verb = lostCleaning(call, versions);
    if (verb) {
      const what = `no longer ${verb} a value with ${shown(`${callee}(${args.join(', ')})`)}`;
      losses.push({ ...loss, kind: 'sanitiser', what });
    } else if (!sanitises(call) && !stillCalled.get(name)?.some((it) => isRepeat(call, it))) {
      const isSpare = isStruckOut(index, versions) && (call.standsAlone || isUnwrapped(call, versions));
      if (isOwn(callee) || enforces(call) || (await isCheck(call, isSpare, before)))
        losses.push({ ...loss, kind: 'call', what: `no longer calls ${shown(callee)}` });
      else if (isSpare && call.standsAlone && actsOnRisk(call))
        losses.push({ ...loss, kind: 'call', what: `no longer runs ${shown(loss.code)}` });
    }
  }
  return [...losses, ...(await plainerCalls(versions))];
}

/** What a call did to a value that now goes on without it. The less its name says, the less may have changed around it. */
function lostCleaning(call: Call, versions: Versions): 'sanitises' | 'restricts' | undefined {
  const { callee, args, index } = call;
  if (sanitises(call)) return isUnwrapped(call, versions) || flowsOn(call, versions) ? 'sanitises' : undefined;
  if (confinesPath(callee) && /name|path/i.test(args.join()) && USES_PATH.test(versions.after.bare))
    return isUnwrapped(call, versions) ? 'sanitises' : undefined;
  if (!narrows(call) || !isStruckOut(index, versions)) return undefined;
  const isInEditedLine = rewrittenLines(versions).some(
    ([line]) => line.index < index && index < line.index + line.text.length,
  );
  return isUnwrapped(call, versions) || (isInEditedLine && args.length === 1 && flowsOn(call, versions))
    ? 'restricts'
    : undefined;
}

/** A call gave way to its sibling that lacks the protective part of the name. */
async function plainerCalls(versions: Versions): Promise<Loss[]> {
  const { before, after, was, is, lost } = versions;
  const gained = versions.gained.calls.filter(({ name }) => !isProtective(name));
  const newChecks = missingFrom(is.branches, was.branches, ({ condition }) => condition).filter(
    ({ exit, cases }) => exit && cases.length > 0,
  );
  const losses: Loss[] = [];
  for (const old of lost.calls.filter(({ name }) => isProtective(name)).slice(0, MAX_EXAMINED)) {
    const oldWords = wordsOf(old.name);
    const plainer = gained.find(({ name, args }) => {
      const own = wordsOf(name);
      return (
        (own.size > 1 || (/safe|strict|secure|checked/i.test(old.name) && name !== 'parse')) &&
        shared(own, oldWords) === own.size &&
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
