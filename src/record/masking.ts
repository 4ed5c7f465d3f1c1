import { mask } from '../report/secrets.js';
import { isObject } from './json.js';

const SECRET_NAME = /(?:pass(?:word|wd|phrase)|secret|token|(?:api|access|private)[_-]?key)$/i;

/** Masks every string of a JSON value, also where only the field's name shows that it is a secret. */
export function maskJson(value: unknown, name = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => maskJson(item, name));
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, maskJson(item, key)]));
  if (typeof value !== 'string') return value;
  const label = SECRET_NAME.test(name) ? 'secret="' : '';
  return mask(label + value).slice(label.length);
}
