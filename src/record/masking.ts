import { findSecrets, mask } from '../report/secrets.js';
import { isMadeUp } from '../support/made-up.js';
import { isObject } from './json.js';

const SECRET_NAME = /(?:pass(?:word|wd|phrase)|secret|token|(?:api|access|private)[_-]?key)$/i;

function mapStrings(value: unknown, change: (text: string, name: string) => string, name = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, name));
  if (!isObject(value)) return typeof value === 'string' ? change(value, name) : value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change, key)]));
}

/** Masks every string of a JSON value, also where only the field's name shows that it is a secret. */
export function maskJson(value: unknown, hide = mask): unknown {
  const labelOf = (name: string) => (SECRET_NAME.test(name) ? 'secret="' : '');
  // Few values hold a secret, and one search of all the strings costs far less than one search of each.
  let all = '';
  mapStrings(value, (text, name) => (all += `${labelOf(name)}${text}\n`));
  if (hide(all) === all) return value;
  return mapStrings(value, (text, name) => hide(labelOf(name) + text).slice(labelOf(name).length));
}

/**
 * A mask for attached logs. The checks must still see that a file was given a secret, and which one,
 * so each leaves its kind and a number: `[masked-github-1]`. A value that was plainly made up gets 0.
 */
export function numberedMask(): (text: string) => string {
  const numbers = new Map<string, number>();
  return (text) => {
    let masked = '';
    let from = 0;
    for (const { name, start, end, certain } of findSecrets(text)) {
      const secret = text.slice(start, end);
      if (!numbers.has(secret)) numbers.set(secret, isMadeUp(secret) ? 0 : numbers.size + 1);
      const kind = certain ? (STAND_INS.find((standIn) => standIn.name === name)?.kind ?? 'key') : 'value';
      masked += `${text.slice(from, start)}[masked-${kind}-${numbers.get(secret)}]`;
      from = end;
    }
    return mask(masked + text.slice(from));
  };
}

const STAND_INS = [
  { kind: 'pem', name: 'private key', prefix: 'M', digits: 63 },
  { kind: 'github', name: 'GitHub token', prefix: 'ghp_', digits: 36 },
  { kind: 'npm', name: 'npm token', prefix: 'npm_', digits: 36 },
  { kind: 'aws', name: 'AWS access key', prefix: 'AKIA', digits: 16 },
  { kind: 'key', name: 'API key', prefix: 'sk-', digits: 24 },
  { kind: 'value', name: 'credential', prefix: 'Value', digits: 15 },
];

/** Puts a worthless value of the same form in the place of each numbered mask. Reports mask it like any secret. */
export const withStandIns = (value: unknown): unknown =>
  mapStrings(value, (text) =>
    text.replace(/\[masked-([a-z]+)-(\d{1,9})\]/g, (whole, kind: string, number: string) => {
      const standIn = STAND_INS.find((standIn) => standIn.kind === kind);
      // A run of zeros reads as made up, and the other filling as real.
      return standIn ? standIn.prefix + number.padStart(standIn.digits, number === '0' ? '0' : 'Q7ZK') : whole;
    }),
  );
