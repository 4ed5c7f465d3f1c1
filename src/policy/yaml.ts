import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod';
import { InputError, messageOf } from '../errors.js';

export const MAX_POLICY_BYTES = 1024 * 1024;

export interface PolicyFile<T> {
  path: string;
  text: string;
  value: T;
  /** The line of a key or an item, or of its nearest parent that is there. */
  lineOf: (keys: PropertyKey[]) => number;
}

/** Reads one YAML file of the policy. Any fault is an InputError with the file, the line and a remedy. */
export function parsePolicyFile<T>(path: string, text: string, schema: z.ZodType<T>): PolicyFile<T> {
  if (text.length > MAX_POLICY_BYTES) throw new InputError(`${path} is larger than 1 MB.`, 'Shorten it.');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const [fault] = document.errors;
  if (fault)
    throw new InputError(`${path}:${lineAt(fault.pos[0])}: ${fault.message}.`, 'Correct the YAML on that line.');

  const lineOf = (keys: PropertyKey[]): number => {
    if (keys.length === 0) return 1;
    const parent = document.getIn(keys.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === keys.at(-1))?.key
      : document.getIn(keys, true);
    return isNode(node) && node.range ? lineAt(node.range[0]) : lineOf(keys.slice(0, -1));
  };
  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}.`, 'Write the values out instead of using aliases.');
  }
  const result = schema.safeParse(data);
  if (result.success) return { path, text, value: result.data, lineOf };
  const issue = result.error.issues[0]!;
  throw new InputError(`${path}:${lineOf(issue.path)}: ${issue.path.join('.')}: ${issue.message}.`, 'Correct it.');
}
