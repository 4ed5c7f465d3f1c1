import type * as z from 'zod';
import { toDotPath } from 'zod/v4/core';

/** Reads a model's answer, whatever fence, bold marks, preamble or thinking surrounds its JSON. */
export function readAnswer<T>(content: string, schema: z.ZodType<T>): { value: T } | { fault: string } {
  let fault = 'It holds no complete JSON object.';
  // The last one wins: a model that drafts or repeats the data before it answers ends with its answer.
  for (const candidate of objectsIn(withoutThinking(content)).reverse()) {
    const result = schema.safeParse(candidate);
    if (result.success) return { value: result.data };
    const [issue] = result.error.issues;
    fault = `${toDotPath(issue!.path) || 'The object'}: ${issue!.message}.`;
  }
  return { fault };
}

function withoutThinking(content: string): string {
  if (!content.trimStart().startsWith('<think>')) return content;
  const end = content.indexOf('</think>');
  return end < 0 ? '' : content.slice(end);
}

/** The outermost JSON objects in a text. An object that is cut short yields none of those inside it. */
function objectsIn(text: string): unknown[] {
  const objects: unknown[] = [];
  const opening = /\{\s*"/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    opening.lastIndex = endOfObject(text, match.index);
    try {
      objects.push(JSON.parse(text.slice(match.index, opening.lastIndex)));
    } catch {
      // Braces in prose, or an object that was cut short.
    }
  }
  return objects;
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return at + 1;
  }
  return text.length;
}
