// Checks that stay as they were, and that the code now gets round.
import { groupBy } from '../../../support/group-by.js';
import type { Call } from '../read/calls.js';
import { contextAt, type Facts } from '../read/facts.js';
import { countUpTo } from '../read/spans.js';
import type { Unit } from '../read/units.js';
import { isBypass, isSensitive } from '../vocabulary.js';
import { shown } from '../words.js';
import { timesTested } from './heirs.js';
import type { Loss } from './loss.js';
import { enforces, sanitises } from './roles.js';
import type { Versions } from './versions.js';

export const detours = (versions: Versions) => [...bypasses(versions), ...overtaken(versions), ...unheeded(versions)];

const GOES_AHEAD = /\breturn +(true|True|nil\b|(await )?next\b)|\bnext(\.\w+)?\(|^return;?$/;

/** A new way out, ahead of a security check that stays. */
function bypasses({ is, was, after }: Versions): Loss[] {
  const ways = is.branches.filter(
    ({ exit, action, cases }) =>
      exit === 'leaves' &&
      GOES_AHEAD.test(action) &&
      cases.flat().some((it) => timesTested(was, it) === 0 && isBypass(it.text)),
  );
  const checkIn = ({ branches }: Facts) =>
    branches.findLast(
      (it) => it.exit === 'refuses' && isSensitive(`${it.condition} ${it.action} ${after.symbol?.shortName}`),
    );
  const check = ways.length > 0 && checkIn(was) && checkIn(is);
  if (!check) return [];
  return ways
    .filter(({ index }) => index < check.index)
    .map(({ condition, index }) => ({
      kind: 'branch',
      code: check.condition,
      weakerAt: index,
      what: `now skips its check of ${shown(check.condition)} when ${shown(condition)}`,
    }));
}

const ACTS =
  /^(delete|destroy|remove|save|update|create|insert|write|send|exec|charge|refund|transfer|commit|apply|process|handle)/i;

/** A security check that now comes after the action that it stood before. */
function overtaken({ was, is }: Versions): Loss[] {
  const firstActs = ({ calls }: Facts) =>
    new Map(
      [
        ...groupBy(
          calls.filter((it) => it.standsAlone && ACTS.test(it.name)),
          ({ callee }) => callee,
        ),
      ].map(([callee, [first]]) => [callee, first!]),
    );
  const old = firstActs(was);
  // For each action in its new order, the one so far that used to come last.
  let latest: { act: Call; wasAt: number } | undefined;
  const acts = [...firstActs(is).values()].flatMap((act) => {
    const wasAt = old.get(act.callee)?.end ?? -1;
    if (wasAt > (latest?.wasAt ?? -1)) latest = { act, wasAt };
    return latest ? { ...latest, end: act.end } : [];
  });
  if (acts.length === 0) return [];
  const checksOf = ({ branches, calls }: Facts) => [
    ...branches.filter(({ exit }) => exit === 'refuses').map(({ condition, index }) => ({ code: condition, index })),
    ...calls.filter((it) => it.standsAlone && enforces(it)).map(({ callee, index }) => ({ code: callee, index })),
  ];
  const checks = groupBy(checksOf(is), ({ code }) => code);
  return checksOf(was).flatMap(({ code, index }): Loss[] => {
    const early = acts[countUpTo(acts, checks.get(code)?.[0]?.index ?? -1, ({ end }) => end) - 1];
    if (!early || early.wasAt < index || !isSensitive(code)) return [];
    const what = `now calls ${shown(early.act.callee)} before it checks ${shown(code)}`;
    return [{ kind: 'branch', code, index, nowAt: early.act.index, what }];
  });
}

const follows = (prefix: RegExp, { bare }: Unit, { start }: Call) =>
  prefix.test(bare.slice(Math.max(0, start - 6), start));
const [DROPPED, AWAITED] = [/(^|[\s;{])_ = $/, /await $/];

/** Checks that are still called, but under a new condition or with nobody waiting for the answer. */
function unheeded({ before, after, was, is, isOwn }: Versions): Loss[] {
  const namesakes = groupBy(is.calls, ({ name }) => name);
  const handlersOf = ({ branches }: Facts) =>
    groupBy(branches, ({ condition }) => /(?<!\w)\w+(?=\(\)$)/.exec(condition.slice(-100))?.[0]);
  const [wasHandled, isHandled] = [handlersOf(was), handlersOf(is)];
  const isAsync = /\basync\b/.test(after.bare);
  return was.calls.flatMap((old): Loss[] => {
    const [call, other] = namesakes.get(old.name) ?? [];
    if (!call || other || !(isOwn(old.callee) || enforces(old) || sanitises(old))) return [];
    const name = shown(old.callee);
    const loss = (what: string): Loss[] => [
      { kind: 'call', code: old.callee, index: old.index, weakerAt: call.index, what },
    ];
    if (
      (isHandled.get(old.name)?.[0]?.idle && !wasHandled.has(old.name)) ||
      (follows(DROPPED, after, call) && !follows(DROPPED, before, old))
    )
      return loss(`still calls ${name}, but carries on when it fails`);
    if (isAsync && call.standsAlone && follows(AWAITED, before, old) && !follows(AWAITED, after, call))
      return loss(`no longer awaits ${name}, so its refusal stops nothing`);

    const sensitive = isOwn(old.callee) || (enforces(old) && isSensitive(old.callee));
    const ranAlways = contextAt(was, old.index).length === 0;
    const condition = contextAt(is, call.index).find(
      (it) =>
        timesTested(was, it) === 0 &&
        (isBypass(it.text) ? sensitive || ranAlways : sensitive && ranAlways && call.standsAlone),
    );
    return condition ? loss(`now makes its call of ${name} depend on ${shown(condition.text)}`) : [];
  });
}
