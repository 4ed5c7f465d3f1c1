import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod';
import { InputError, messageOf } from '../errors.js';
import { validate } from './explain.js';
import { refusal } from './yaml-limits.js';

export interface PolicyFile<T> {
  path: string;
  text: string;
  value: T;
  /** The line of a key or an item, or of its nearest parent that is there. */
  lineOf: (keys: PropertyKey[]) => number;
}

/** Reads one YAML file of the policy. Any fault is an InputError with the file, the line and a remedy. */
export function parsePolicyFile<T>(path: string, text: string, schema: z.ZodType<T>): PolicyFile<T> {
  const source = text.replace(/\r\n?/g, '\n');
  const refused = refusal(source);
  if (refused) throw new InputError(`${path} ${refused[0]}.`, refused[1]);
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const [fault] = document.errors;
  if (fault) throw new InputError(`${path}:${lineAt(fault.pos[0])}: ${fault.message}.`, syntaxRemedy(text));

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
  const result = validate(schema, data);
  if ('value' in result) return { path, text, value: result.value, lineOf };
  throw new InputError(`${path}:${lineOf(result.keys)}: ${result.problem}.`, result.remedy);
}

/** What pasting from a page or a chat leaves behind, and YAML's own message does not name. */
function syntaxRemedy(text: string): string {
  if (/^```/m.test(text)) return 'Remove the Markdown fence around the YAML.';
  if (text.includes('\u00a0')) return 'Replace the no-break spaces in this file with ordinary ones.';
  return 'Correct the YAML on that line.';
}
