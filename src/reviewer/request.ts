import * as z from 'zod';
import frame from '../../prompts/frame.md';
import { mask } from '../report/secrets.js';
import type { Question, Section } from './types.js';

/** A longer list of values is left for the prompt to explain. */
const LISTED_VALUES = 12;

export interface Message {
  role: 'system' | 'user';
  content: string;
}

/** The part of JSON Schema that every endpoint takes: no references, unions or bounds. */
export type FlatSchema = {
  type: string;
  enum?: unknown[];
  items?: FlatSchema;
  properties?: Record<string, FlatSchema>;
  required?: string[];
  additionalProperties?: false;
};

export interface Request {
  messages: Message[];
  schema: FlatSchema;
}

/** The same question always gives the same request, which is what lets answers be cached. */
export function buildRequest({ prompt, data, answer }: Question<unknown>): Request {
  const schema = flatten(z.toJSONSchema(answer, { io: 'input' }) as FlatSchema);
  // Some servers enforce the schema without showing it to the model, so the prompt repeats it.
  const system = `${prompt.trim()}\n${frame.trim()}\n${outline(schema)}`;
  return {
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: data.map(fenced).join('\n') },
    ],
    schema,
  };
}

function fenced([title, unmasked]: Section): string {
  const text = mask(unmasked).replaceAll('\r\n', '\n');
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `# ${mask(title).replace(/\s+/g, ' ')}\n${fence}\n${text}\n${fence}`;
}

function flatten({ type, enum: values, items, properties }: FlatSchema): FlatSchema {
  if (items) return { type, items: flatten(items) };
  if (!properties) return values ? { type, enum: values } : { type };
  const flat = Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, flatten(schema)]));
  return { type, properties: flat, required: Object.keys(flat), additionalProperties: false };
}

function outline({ type, enum: values, items, properties }: FlatSchema): string {
  if (items) return `[${outline(items)}]`;
  if (values && values.length <= LISTED_VALUES) return values.map((value) => JSON.stringify(value)).join('|');
  if (!properties) return type;
  const fields = Object.entries(properties).map(([name, schema]) => `"${name}":${outline(schema)}`);
  return `{${fields.join(',')}}`;
}
