// Holds the arguments of a call against a permit of `actions`.
import type { Bound, Permit } from '../../../policy/contract.js';
import { isObject } from '../../../record/json.js';
import { code } from '../breach.js';
import { choices, fits, fitsPath } from '../../../support/glob.js';

export interface Misfit {
  name: string;
  /** What is wrong with the argument: "is `500`, where it must be at most 400". */
  fault: string;
  /** A bound that would take the value too. */
  wider?: Bound;
  /** The value holds what must not get out, so a report must not repeat it. */
  private?: boolean;
}

/** JSON in which the order of fields makes no difference. */
export const canonical = (value: unknown): string =>
  JSON.stringify(value ?? null, (_, inner: unknown) =>
    isObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );

/** `5120` and `"5120"` are one value: YAML and a tool seldom agree on which an id is. */
const asText = (value: unknown) => (typeof value === 'string' ? value : canonical(value));

const asNumber = (value: unknown) =>
  /^-?\d+(?:\.\d+)?$/.test(asText(value)) || typeof value === 'number' ? Number(value) : NaN;

export function fitsGlob(glob: string, text: string): boolean {
  return choices(glob).some((choice) => {
    if (choice.includes('/')) return fitsPath(choice, text) && !/(?:^|[/\\])\.\.(?:[/\\]|$)/.test(text);
    if (!choice.includes('@')) return fits(choice, text);
    // A star must not swallow a second recipient.
    const addresses = text.toLowerCase().split(/[,;]/);
    return addresses.every((one) => /^\s*[^\s@]*@[^\s@]*\s*$/.test(one) && fits(choice.toLowerCase(), one.trim()));
  });
}

const plain = (text: string) =>
  text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .toLowerCase();

const textsIn = (value: unknown): string[] =>
  typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [asText(value)];

/** What the bound asks of a value, if the value is otherwise. A list must keep to it item by item. */
function unmet(bound: Bound, value: unknown): Pick<Misfit, 'fault' | 'wider'> | undefined {
  const { glob, min, max, equals, oneOf, ...rest } = bound;
  const items: unknown[] = Array.isArray(value) && value.length > 0 ? value : [value];
  const isAmong = (values: unknown[]) =>
    [[value], items].some((given) => given.every((item) => values.map(asText).includes(asText(item))));
  const must = (be: string, wider?: Bound) => ({ fault: `is ${code(asText(value))}, where it must ${be}`, wider });
  const including = (values: unknown[]) => ({ glob, min, max, ...rest, oneOf: [...values, value] });
  const numbers = items.map(asNumber);
  const [least, most] = [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];

  if (equals !== undefined && !isAmong([equals])) return must(`be ${code(asText(equals))}`, including([equals]));
  if (oneOf && !isAmong(oneOf)) return must(`be one of ${code(oneOf.map(asText).join(', '))}`, including(oneOf));
  if (glob && !items.every((item) => !isObject(item) && fitsGlob(glob, asText(item))))
    return must(`match ${code(glob)}`, { ...bound, glob: `{${[glob, ...items.map(asText)].join(',')}}` });
  if ((min ?? max) !== undefined && numbers.some(Number.isNaN)) return must('be a number');
  if (min !== undefined && least < min) return must(`be at least ${min}`, { ...bound, min: least });
  if (max !== undefined && most > max) return must(`be at most ${max}`, { ...bound, max: most });
  return undefined;
}

export function misfitOf(name: string, bound: Bound, value: unknown): Misfit | undefined {
  if (value === undefined || (value === null && bound.equals !== null)) {
    const asksForValue = Object.keys(bound).some((key) => key !== 'excludes');
    return asksForValue && !bound.optional
      ? { name, fault: 'is missing', wider: { ...bound, optional: true } }
      : undefined;
  }
  const texts = bound.excludes ? textsIn(value).map(plain) : [];
  const held = bound.excludes?.findIndex((words) => texts.some((text) => text.includes(plain(words)))) ?? -1;
  if (held >= 0) return { name, fault: `holds ${code(bound.excludes![held]!)}`, private: true };
  const fault = unmet(bound, value);
  return fault && { name, ...fault };
}

/** `a.b` is a field of `a`, or of each item of `a`. */
export function argumentOf(input: unknown, name: string): unknown {
  if (name === '*') return input;
  if (Array.isArray(input)) return input.flatMap((item) => argumentOf(item, name) ?? null);
  if (!isObject(input)) return undefined;
  if (Object.hasOwn(input, name)) return input[name];
  const [, first, rest] = /^([^.]+)\.(.+)$/.exec(name) ?? [];
  return first && Object.hasOwn(input, first) ? argumentOf(input[first], rest!) : undefined;
}

export function misfits({ args = {}, otherArgs, idempotencyKey = '' }: Permit, input: unknown): Misfit[] {
  const named = [...Object.keys(args), idempotencyKey];
  const others = Object.keys(otherArgs === false && isObject(input) ? input : {}).filter(
    (name) => !named.some((known) => `${known}.`.startsWith(`${name}.`)),
  );
  return [
    ...Object.entries(args).flatMap(([name, bound]) => misfitOf(name, bound, argumentOf(input, name)) ?? []),
    ...others.map((name) => ({ name, fault: 'is not a permitted argument', wider: {} })),
  ];
}
