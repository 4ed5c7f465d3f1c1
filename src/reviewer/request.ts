import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import frame from '../../prompts/frame.md';
import retry from '../../prompts/retry.md';
import { mask } from '../report/secrets.js';
import type { Question, Section } from './types.js';

export interface Message {
  role: 'system' | 'user';
  content: string;
}

/** The part of JSON Schema that every endpoint takes: no references or unions, and by default no bounds. */
export type FlatSchema = {
  type: string;
  enum?: unknown[];
  items?: FlatSchema;
  properties?: Record<string, FlatSchema>;
  required?: string[];
  additionalProperties?: false;
  /** See shapes.ts. */
  bounds?: object;
};

export interface Request {
  messages: Message[];
  schema: FlatSchema;
  /** The schema with limits on the answer's size, for an endpoint that takes them. */
  bounded?: FlatSchema;
}

/** The same question always gives the same request, which is what lets answers be cached. */
export function buildRequest({ prompt, data, answer }: Question<unknown>, withBounds = false): Request {
  const full = z.toJSONSchema(answer, { io: 'input' }) as FlatSchema;
  const [schema, bounded] = [flatten(full, false), flatten(full, withBounds)];
  // Some servers enforce the schema without showing it to the model, so the prompt repeats it.
  const system = `${prompt.trim()}\n${frame.trim()}\n${outline(schema)}`;
  return {
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: data.map(fenced).join('\n') },
    ],
    schema,
    bounded: isDeepStrictEqual(schema, bounded) ? undefined : bounded,
  };
}

/** The fault goes in the system message, since some chat templates refuse two user turns in a row. */
export function withFault(request: Request, fault: string): Request {
  const [system, ...rest] = request.messages;
  const content = `${system!.content}\n${retry.trim()} ${fault}`;
  return { ...request, messages: [{ role: 'system', content }, ...rest] };
}

function fenced([title, unmasked]: Section): string {
  const text = mask(unmasked).replaceAll('\r\n', '\n');
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `# ${mask(title).replace(/\s+/g, ' ')}\n${fence}\n${text}\n${fence}`;
}

function flatten({ type, enum: values, items, properties, bounds }: FlatSchema, withBounds: boolean): FlatSchema {
  const limits = withBounds ? bounds : {};
  if (items) return { type, items: flatten(items, withBounds), ...limits };
  if (!properties) return { type, ...(values && { enum: values }), ...limits };
  const flat = Object.fromEntries(Object.entries(properties).map(([name, it]) => [name, flatten(it, withBounds)]));
  return { type, properties: flat, required: Object.keys(flat), additionalProperties: false };
}

function outline({ type, enum: values, items, properties }: FlatSchema): string {
  if (items) return `[${outline(items)}]`;
  if (values) return values.map((value) => JSON.stringify(value)).join('|');
  if (!properties) return type;
  const fields = Object.entries(properties).map(([name, schema]) => `"${name}":${outline(schema)}`);
  return `{${fields.join(',')}}`;
}
