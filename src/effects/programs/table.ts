import type { Call } from '../shell/call.js';

/** Says what a program does, by calling the methods of its call. */
export type Program = (call: Call) => void;

/** Each key is a list of names, with spaces between. */
export const tableOf = <T = Program>(entries: Record<string, NoInfer<T>>): Map<string, T> =>
  new Map(
    Object.entries(entries).flatMap(([names, entry]) => names.split(/\s+/).map((name) => [name, entry] as const)),
  );
