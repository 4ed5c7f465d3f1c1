// Checks that stay as they were, and that the code now gets round.
import type { Call } from '../read/calls.js';
import { has, type Term } from '../read/conditions.js';
import type { Facts } from '../read/facts.js';
import { isBypass, isSensitive } from '../vocabulary.js';
import { shown } from '../words.js';
import { enforces } from './calls.js';
import type { Loss } from './loss.js';
import type { Versions } from './versions.js';

/** A new way out, ahead of a security check that stays. */
export function bypasses(fresh: Term[], { is, was, after }: Versions): Loss[] {
  const checkAt = (facts: Facts) =>
    facts.branches.findLast(
      (it) => it.exit === 'refuses' && isSensitive(`${it.condition} ${it.action} ${after.symbol?.shortName}`),
    );
  const check = checkAt(was) && checkAt(is);
  return is.branches
    .filter(
      ({ exit, index, action }) =>
        check &&
        exit === 'leaves' &&
        index < check.index &&
        /\breturn +(true|True|nil\b|(await )?next\b)|\bnext(\.\w+)?\(|^return;?$/.test(action),
    )
    .filter(({ cases }) => cases.flat().some((it) => has(fresh, it) && isBypass(it.text)))
    .map(({ condition, index }) => ({
      kind: 'branch',
      code: check!.condition,
      weakerAt: index,
      what: `now skips its check of ${shown(check!.condition)} when ${shown(condition)}`,
    }));
}

const ACTS =
  /^(delete|destroy|remove|save|update|create|insert|write|send|exec|charge|refund|transfer|commit|apply|process|handle)/i;

/** A security check that now comes after the action that it stood before. */
export function overtaken({ was, is }: Versions): Loss[] {
  const checksOf = ({ branches, calls }: Facts) =>
    [
      ...branches.filter(({ exit }) => exit === 'refuses').map(({ condition, index }) => ({ code: condition, index })),
      ...calls.filter((it) => it.standsAlone && enforces(it)).map(({ callee, index }) => ({ code: callee, index })),
    ].filter(({ code }) => isSensitive(code));
  const actsBefore = ({ calls }: Facts, at: number): Call[] =>
    calls.filter(({ name, end, standsAlone }) => standsAlone && end < at && ACTS.test(name));
  const checks = checksOf(is);
  return checksOf(was).flatMap(({ code, index }): Loss[] => {
    const now = checks.find((it) => it.code === code);
    const early = new Set(actsBefore(was, index).map(({ callee }) => callee));
    const act =
      now &&
      actsBefore(is, now.index).find(
        ({ callee }) => !early.has(callee) && was.calls.some((it) => it.callee === callee),
      );
    return act
      ? [
          {
            kind: 'branch',
            code,
            index,
            nowAt: act.index,
            what: `now calls ${shown(act.callee)} before it checks ${shown(code)}`,
          },
        ]
      : [];
  });
}
