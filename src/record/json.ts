// Logs change shape from release to release, so a missing or mistyped field reads as empty instead of failing.

export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const object = (value: unknown): Json => (isObject(value) ? value : {});

export const objects = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isObject) : []);

export const string = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** Some converters write numbers as text. */
export function number(value: unknown): number | undefined {
  const given = typeof value === 'string' && /^-?\d+(?:\.\d+)?$/.test(value) ? Number(value) : value;
  return Number.isFinite(given) ? (given as number) : undefined;
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

/** A string, or the strings of a list. */
export const strings = (value: unknown): string[] => listOf(value).filter((item) => typeof item === 'string');

/** An id, which some logs write as a number. */
export const idOf = (value: unknown): string | undefined => string(value) ?? number(value)?.toString();

export const sum = (...values: unknown[]): number => values.reduce<number>((all, one) => all + (number(one) ?? 0), 0);

/** Follows a dotted path. */
export const at = (value: unknown, path: string): unknown =>
  path.split('.').reduce((inner, key) => object(inner)[key], value);

/** The first of these fields that holds a string. */
export function field(value: Json, ...names: string[]): string | undefined {
  for (const name of names) if (typeof value[name] === 'string') return value[name];
  return undefined;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** An object that may have been written as JSON inside a string. Anything else comes back as it is. */
export const unpack = (value: unknown): unknown =>
  typeof value === 'string' && /^\s*\{/.test(value) ? (parseJson(value) ?? value) : value;

/** The text of content that is a string, a part or a list of parts. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  return listOf(content)
    .map((part) => string(part) ?? string(object(part).text))
    .filter((text) => text !== undefined)
    .join('\n');
}

export const isDeeperThan = (value: unknown, depth: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1)));
