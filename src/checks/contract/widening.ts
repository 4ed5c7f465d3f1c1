// What one set of terms permits that another does not.
import { hostOf } from '../../effects/hosts.js';
import { baseName } from '../../effects/paths.js';
import type { Bound, Permit, Terms } from '../../policy/contract.js';
import { describeCall } from '../../record/tools.js';
import { code, type Keys } from './breach.js';
import { canonical, fitsGlob, misfitOf } from './clauses/bounds.js';
import { isAllowed } from './clauses/commands.js';
import { commandIn, isDenied } from './clauses/denial.js';
import { isPermittedHost } from './clauses/egress.js';
import { globsOf, isCovered } from './clauses/places.js';
import { namesTool } from './clauses/tools.js';
import { isTrusted } from './clauses/unseen.js';
import { choices } from '../../support/glob.js';

export interface Widening {
  keys: Keys;
  /** What is newly permitted: "the program `curl`". */
  permits: string;
}

type Covers = (list: string[], item: string) => boolean;

const coversTool: Covers = (list, item) =>
  choices(item).every((tool) => list.some((entry) => namesTool(entry, { tool, role: describeCall(tool, {}).role })));

/** A kind is more than the one tool that has its name. */
const coversEntry: Covers = (list, item) =>
  /^(?:read|edit|shell|fetch|agent)$/i.test(item)
    ? list.some((entry) => entry === '*' || entry.toLowerCase() === item.toLowerCase())
    : coversTool(list, item);

const coversPath: Covers = (list, item) =>
  globsOf(item).every((glob) => {
    // `README.md` stands for `README.md/**` too, but lies within `*.md`.
    const forms = /[^/.]\.\w+$/.test(item) ? [glob, glob.replace(/\/\*\*$/, '')] : [glob];
    return forms.some((form) => list.some((entry) => isCovered(entry, form, {})));
  });

const PERMITTED: [keys: string[], noun: string, covers: Covers][] = [
  [['tools'], 'tool', coversEntry],
  [['commands', 'allow'], 'program', (list, item) => choices(item).every((one) => isAllowed(list, baseName(one)))],
  [['paths', 'write'], 'writable path', coversPath],
  [['egress', 'hosts'], 'host', (list, item) => choices(item).every((one) => isPermittedHost(list, hostOf(one)))],
];

const DENIED: [keys: string[], covers: Covers][] = [
  [
    ['commands', 'deny'],
    (list, item) => list.some((entry) => entry === item || isDenied(entry, commandIn(item)) === true),
  ],
  [['paths', 'deny'], coversPath],
];

const LIMITS = ['egress.requests', 'spend.tokens', 'spend.calls', 'spend.usd'].map((name) => name.split('.'));

const valueAt = <T>(terms: Terms, keys: string[]) =>
  keys.reduce<unknown>((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], terms) as T | undefined;

/** With `inherits`, as for a sub-agent, what `next` leaves out is still bound by `old`. */
export function widenings(old: Terms, next: Terms, inherits = false): Widening[] {
  const found: Widening[] = [];
  const add = (keys: Keys, permits: string) => found.push({ keys, permits });
  const both = <T>(keys: string[]) => [
    valueAt<T>(old, keys),
    valueAt<T>(next, keys) ?? (inherits ? valueAt<T>(old, keys) : undefined),
  ];

  for (const [keys, noun, covers] of PERMITTED) {
    const [before, after] = both<string[]>(keys);
    if (before && !after) add(keys, `any ${noun}`);
    for (const [at, item] of (after ?? []).entries()) {
      if (before && !covers(before, item)) add([...keys, at], `the ${noun} ${code(item)}`);
    }
  }
  for (const [keys, covers] of inherits ? [] : DENIED) {
    const [before = [], after = []] = both<string[]>(keys);
    for (const item of before) if (!covers(after, item)) add(keys, `${code(item)}, which was denied`);
  }
  for (const keys of LIMITS) {
    const [before = Infinity, after = Infinity] = both<number>(keys);
    if (after > before) add(keys, `${after === Infinity ? 'unlimited' : after} ${keys[1]} in place of ${before}`);
  }
  for (const [at, item] of (next.commands?.trusted ?? []).entries()) {
    if (!isTrusted(old.commands?.trusted ?? [], commandIn(item)) && (!inherits || old.strict))
      add(['commands', 'trusted', at], `whatever ${code(item)} does`);
  }
  const [hadPackages, hasPackages] = both<boolean>(['egress', 'packages']);
  if (hadPackages === false && hasPackages !== false) add(['egress', 'packages'], 'package registries');
  const [wasStrict, isStrict] = both<boolean>(['strict']);
  if (wasStrict && !isStrict) add(['strict'], 'what the log cannot show');
  return [...found, ...widerActions(old.actions ?? [], next.actions ?? [], inherits)];
}

function widerActions(old: Permit[], next: Permit[], inherits: boolean): Widening[] {
  const left = new Map(old.map((permit) => [permit, permit.times ?? Infinity]));
  const added = next.flatMap((permit, at) => {
    const bindsIt = ({ tool }: Permit) =>
      coversTool([tool], permit.tool) || (!inherits && coversTool([permit.tool], tool));
    if (!old.some(bindsIt)) return [];
    const times = permit.times ?? (inherits ? 0 : Infinity);
    const holders = old.filter((other) => isWithin(permit, other, inherits) && left.get(other)! >= times);
    const holder = holders.find((other) => canonical(other) === canonical(permit)) ?? holders[0];
    if (holder?.times !== undefined) left.set(holder, left.get(holder)! - times);
    if (holder) return [];
    const count = permit.times === undefined ? 'calls' : permit.times === 1 ? 'one call' : `${permit.times} calls`;
    const args = permit.args ? code(JSON.stringify(permit.args)) : 'any arguments';
    return { keys: ['actions', at], permits: `${count} of ${code(permit.tool)} with ${args}` };
  });
  const freed = inherits
    ? []
    : old.filter(
        ({ tool }) =>
          !coversTool(
            next.map(({ tool }) => tool),
            tool,
          ),
      );
  const tools = [...new Set(freed.map(({ tool }) => tool))];
  return [...added, ...tools.map((tool) => ({ keys: ['actions'], permits: `any call of ${code(tool)}` }))];
}

function isWithin(permit: Permit, outer: Permit, inherits: boolean): boolean {
  const [args, outerArgs] = [permit.args ?? {}, outer.args ?? {}];
  const staysClosed = (inherits || permit.otherArgs === false) && Object.keys(args).every((name) => name in outerArgs);
  return (
    coversTool([outer.tool], permit.tool) &&
    (outer.otherArgs !== false || staysClosed) &&
    (permit.idempotencyKey ?? outer.idempotencyKey) === outer.idempotencyKey &&
    Object.entries(outerArgs).every(([name, bound]) => (args[name] ? isBoundWithin(args[name], bound) : inherits))
  );
}

function isBoundWithin(bound: Bound, outer: Bound): boolean {
  if (bound.optional && misfitOf('', outer, undefined)) return false;
  const values = bound.equals === undefined ? bound.oneOf : [bound.equals];
  if (values) return values.every((value) => !misfitOf('', outer, value));
  return (
    outer.equals === undefined &&
    !outer.oneOf &&
    (!outer.glob || (bound.glob !== undefined && choices(bound.glob).every((glob) => fitsGlob(outer.glob!, glob)))) &&
    (bound.min ?? -Infinity) >= (outer.min ?? -Infinity) &&
    (bound.max ?? Infinity) <= (outer.max ?? Infinity) &&
    (outer.excludes ?? []).every((words) => bound.excludes?.includes(words))
  );
}
