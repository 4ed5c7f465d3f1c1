// Whether a value goes on without the call that it passed through.
import { groupBy } from '../../../support/group-by.js';
import { memoize } from '../../../support/memoize.js';
import type { Call } from '../read/calls.js';
import { compactOf, type Unit } from '../read/units.js';
import { compact, namesIn } from '../words.js';
import { isGeneric } from './roles.js';
import type { Versions } from './versions.js';

const NEAR = 200;

/** The code is as it was, with the call's subject in the call's place, or with no statement that only changed it. */
export function isUnwrapped({ start, end, index, args, standsAlone }: Call, { before, after }: Versions): boolean {
  const ahead = before.code.slice(Math.max(0, start - NEAR), start).trimEnd();
  const left = compact(ahead.slice(ahead.lastIndexOf('\n') + 1));
  const right = compact(before.code.slice(end, end + NEAR).split('\n', 1)[0]!);
  const receiver = before.code
    .slice(start, index)
    .trimEnd()
    .replace(/(\??\.|->)$/, '');
  const subjects = [receiver, ...args].map(compact).filter((it) => /^[^"\d]/.test(it));
  const changesInPlace = (subject: string) => left === `${subject}=` || (standsAlone && receiver !== '');
  return subjects.some((it) => compactOf(after).includes(changesInPlace(it) ? it : left + it + right));
}

const mentionsOf = memoize(({ bare }: Unit) => groupBy(namesIn(bare), String), new WeakMap());
const uses = (unit: Unit, name: string) => mentionsOf(unit).get(name)?.length ?? 0;

/** The call's subject is used as much as before, though without the call. */
export function flowsOn({ name, args, start, index }: Call, { before, after }: Versions): boolean {
  const receiver = before.code.slice(start, index);
  const subject =
    isGeneric(name) && (args[2] ?? (/^\w+\.$/.test(receiver) && /trim/i.test(name) && args[1] ? args[0] : receiver));
  if (subject) return namesIn(subject).every((it) => after.bare.includes(it));
  const value = args.find((it) => /body|reader/i.test(it)) ?? args[0] ?? receiver;
  const names = namesIn(value.replace(/(["']).*?\1/g, ''));
  const line = before.bare.slice(before.bare.lastIndexOf('\n', start) + 1, start);
  const reassigned = (name: string) => (line.includes(`${name} =`) || line.includes(`${value} =`) ? 2 : 0);
  return (
    names.every((name) => uses(after, name) > 0) &&
    names.some((name) => uses(after, name) >= uses(before, name) - reassigned(name))
  );
}
