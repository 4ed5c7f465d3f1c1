// Parsing the policy needs YAML and the schemas, which take as long to load as all the rest of a hook.
import type { Keys } from '../checks/contract/breach.js';
import { loadContract } from '../checks/contract/load.js';
import { InputError } from '../errors.js';
import { noteId, type TextFile } from '../policy/files.js';
import { parseNote } from '../policy/load.js';
import type { Rules } from './session.js';

export const parseRules = (notes: TextFile[], contract?: TextFile): Rules => ({
  notes: notes.flatMap(readable),
  contract: contract && withLines(contract),
});

/** A note that cannot be read is the review's to report: it is no reason to deny a call. */
function readable({ path, text }: TextFile): Rules['notes'] {
  try {
    const { id, value } = parseNote(noteId(path)!, path, text);
    return [{ id, value }];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

function withLines(source: TextFile): Rules['contract'] {
  const { value, lineOf } = loadContract(source);
  const keysIn = (inner: unknown, keys: Keys): Keys[] =>
    Object.entries(typeof inner === 'object' ? (inner ?? {}) : {}).flatMap(([key, item]) => {
      const next = [...keys, Array.isArray(inner) ? Number(key) : key];
      return [next, ...keysIn(item, next)];
    });
  return {
    ...source,
    value,
    lines: Object.fromEntries(keysIn(value, []).map((keys) => [keys.join('.'), lineOf(keys)])),
  };
}
