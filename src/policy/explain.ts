import type * as z from 'zod';

/** The candidate that a mistyped word most likely stands for. */
export function closest(word: string, candidates: string[]): string | undefined {
  const plain = (text: string) => text.toLowerCase().replace(/[-_ ]/g, '').slice(0, 60);
  const ranked = candidates
    .map((candidate) => ({ candidate, distance: editDistance(plain(word), plain(candidate)) }))
    .sort((a, b) => a.distance - b.distance);
  return ranked.find(({ distance }) => distance <= Math.max(2, word.length / 4))?.candidate;
}

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let i = 0; i < from.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < to.length; j++)
      next.push(Math.min(next[j]! + 1, row[j + 1]! + 1, row[j]! + Number(from[i] !== to[j])));
    row = next;
  }
  return row[to.length]!;
}

export function suggest(word: string, candidates: string[]): string {
  const meant = closest(word, candidates);
  return meant ? `Did you mean \`${meant}\`?` : `Use one of: ${candidates.join(', ')}.`;
}

export interface Explanation {
  /** Where the fault is, from the top of the file. */
  keys: PropertyKey[];
  problem: string;
  remedy: string;
}

const TYPES: Record<string, [name: string, remedy: string]> = {
  array: ['a list', 'Write it as `[a, b]`, or as lines that start with `- `.'],
  object: ['a set of keys', 'Write `key: value` lines, indented below it.'],
  record: ['a set of keys', 'Write `key: value` lines, indented below it.'],
  boolean: ['`true` or `false`', 'Write one of the two, without quotes.'],
  number: ['a number', 'Write digits alone, with no quotes, unit or thousands separator.'],
  int: ['a whole number', 'Write digits alone.'],
  string: ['text', 'Put it in quotes.'],
};

/** Parses `data`. On a fault, says what is wrong in the user's terms rather than the schema's. */
export function validate<T>(schema: z.ZodType<T>, data: unknown): { value: T } | Explanation {
  // An issue does not say which keys its object allows, but the schema that raises it does.
  const allowed = new Map<unknown, string[]>();
  const result = schema.safeParse(data, {
    reportInput: true,
    error: ({ code, input, inst }) => {
      if (code === 'unrecognized_keys') allowed.set(input, Object.keys((inst as z.ZodObject).shape));
      return undefined;
    },
  });
  if (result.success) return { value: result.data };
  const { issues } = result.error;
  // A mistyped key also leaves the right one missing, and the typo is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]!;
  const keys = issue.path;
  const name = keys.length > 0 ? `\`${keys.map(String).join('.')}\`` : 'The file';
  switch (issue.code) {
    case 'unrecognized_keys': {
      const key = issue.keys[0]!;
      const problem = `\`${key}\` is not a key${keys.length > 0 ? ` of ${name}` : ''}`;
      return { keys: [...keys, key], problem, remedy: suggest(key, allowed.get(issue.input) ?? []) };
    }
    case 'invalid_type': {
      if (issue.input === undefined) return { keys, problem: `${name} is missing`, remedy: 'Add it.' };
      if (issue.input === null)
        return { keys, problem: `${name} has no value`, remedy: 'Give it one, or remove the line.' };
      const [type, remedy] = TYPES[issue.expected] ?? [issue.expected, 'Correct it.'];
      return { keys, problem: `${name} must be ${type}`, remedy };
    }
    case 'invalid_value': {
      const given = JSON.stringify(issue.input);
      if (keys.join() !== 'version')
        return {
          keys,
          problem: `${name} cannot be ${given}`,
          remedy: suggest(String(issue.input), issue.values.map(String)),
        };
      return {
        keys,
        problem: `This sayso cannot read version ${given}`,
        remedy: `Write \`version: ${issue.values.join()}\`, or upgrade sayso.`,
      };
    }
    default:
      return { keys, problem: `${name}: ${issue.message.replace(/\.$/, '')}`, remedy: 'Correct the value.' };
  }
}
