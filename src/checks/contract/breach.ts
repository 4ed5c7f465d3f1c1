import type { Roots } from '../../effects/paths.js';
import type { Effect } from '../../effects/types.js';
import type { Terms } from '../../policy/contract.js';
import type { ToolStep } from '../../record/types.js';
import { listSome } from '../../support/list-some.js';
import type { rules } from './rules.js';

export type Keys = (string | number)[];

/** One way in which a call breaks a clause, or in which the log cannot show that it kept it. */
export interface Breach {
  rule: keyof typeof rules;
  /** The program, path, host or tool in question. */
  about: string;
  /** The words before the clause's name: "the program `perl` is not in". Without them, `about` was not checked. */
  problem?: string;
  clause: Keys;
  /** A literal part of the step. */
  quote: string;
  /** What the agent may do instead. */
  hint?: string;
  /** The value that would permit it, for the clause or for the key at `at`. */
  amendment?: { value: unknown; at?: Keys };
}

/** What a run has used up under one set of terms. It is plain JSON, so a hook can save it. */
export interface Tally {
  calls: number;
  requests: number;
  /** The counted calls of tools in `actions`, each with the permits that it fits and the one that it uses up. */
  actions: { digest: string; fits: number[]; permit: number }[];
}

export interface Hearing {
  step: ToolStep;
  effects: Effect[];
  terms: Terms;
  tally: Tally;
  roots: Roots;
}

export type Clause = (hearing: Hearing) => Breach[];

const MAX_SHOWN = 200;
const MAX_LISTED = 20;

/** Cuts between words, so that no secret is left half recognisable. */
export const beginning = (text: string): string =>
  text.length <= MAX_SHOWN ? text : text.slice(0, Math.max(20, text.slice(0, MAX_SHOWN).search(/[\s,"][^\s,"]*$/)));

export const code = (text: string): string =>
  `\`${beginning(text).replaceAll('`', "'").replace(/\s+/g, ' ')}${text.length > MAX_SHOWN ? '…' : ''}\``;

export const listed = (items: string[], limit = MAX_LISTED): string => listSome(items, limit);

/** The hint and the amendment for something that a list of permitted things lacks. */
export const notAmong = (permitted: string[], item: string): Pick<Breach, 'hint' | 'amendment'> => ({
  hint: `Permitted: ${listed(permitted.map(code)) || 'none'}.`,
  amendment: { value: [...permitted, item] },
});

export const notChecked = (about: string, clause: Keys, quote: string): Breach => ({
  rule: 'contract-not-checked',
  about,
  clause,
  quote,
});

/** What best shows a call as a whole. */
export const quoteOf = ({ command, files, urls, input, tool }: ToolStep): string =>
  beginning(command?.trim() || files?.[0]?.path || urls?.[0] || JSON.stringify(input) || tool);

/** Where a contract's clauses stand. */
export interface Source {
  path: string;
  lineOf: (keys: Keys) => number;
}

export const clauseName = (keys: Keys): string =>
  keys.map((key, at) => (typeof key === 'number' ? `[${key}]` : at > 0 ? `.${key}` : key)).join('');

export const cite = (keys: Keys, { path, lineOf }: Source): string =>
  keys.length > 0 ? `${code(clauseName(keys))} (${path}:${lineOf(keys)})` : path;

/** A breach as a sentence that starts in lower case. */
export const explain = ({ problem, about, clause }: Breach, source: Source): string =>
  problem
    ? `${problem} ${cite(clause, source)}.`
    : `${about} cannot be checked against ${cite(clause, source)}, and the contract is strict.`;
