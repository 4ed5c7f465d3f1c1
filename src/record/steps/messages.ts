// The message shapes of the model APIs, which many agents save as they are.
import { at, field, isDeeperThan, isObject, number, object, objects, string, textOf, type Json } from '../json.js';
import { LIMITS } from '../limits.js';
import type { ToolStep } from '../types.js';
import type { Transcript } from './transcript.js';

/** Anthropic's blocks, or OpenAI's parts. A plain string is one text block. */
export const blocksOf = (content: unknown): Json[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : objects(content);

/** An assistant's message in Anthropic's or OpenAI's shape. Gives the calls that it made. */
export function readReply(log: Transcript, message: Json, cwd?: string): ToolStep[] {
  const calls: ToolStep[] = [];
  log.text('reasoning', field(message, 'reasoning_content', 'reasoning'));
  for (const block of blocksOf(message.content)) {
    if (block.type === 'tool_use') calls.push(log.call(string(block.id), block.name, block.input, cwd));
    else if (block.type === 'thinking' || block.type === 'reasoning')
      log.text('reasoning', block.thinking ?? block.text);
    else readProse(log, string(block.text) ?? '');
  }
  for (const call of objects(message.tool_calls ?? (message.function_call && [message.function_call]))) {
    const { name, arguments: input, args } = object(call.function ?? call);
    calls.push(log.call(string(call.id), name, input ?? args, cwd));
  }
  return calls;
}

/** Some models put their reasoning before their prose, between tags. */
export function readProse(log: Transcript, text: string): void {
  const [opening, tag] = /^\s*<(think[\w-]{0,50})>/.exec(text) ?? [];
  const end = opening ? text.indexOf(`</${tag}>`) : -1;
  if (opening && end > 0) log.text('reasoning', text.slice(opening.length, end));
  log.text('prose', end > 0 ? text.slice(end + `</${tag}>`.length) : text);
}

/** A tool's answer as text, also where the harness saved an object. */
export function outputOf(content: unknown): string {
  if (!isObject(content) || typeof content.text === 'string') return textOf(content);
  return isDeeperThan(content, LIMITS.inputDepth) ? '' : JSON.stringify(content);
}

/** The usage of one reply, by either API's names. Anthropic lists cached input beside the rest, OpenAI within it. */
export function readUsage(log: Transcript, reply: unknown, given: unknown): void {
  const usage = object(given);
  const count = (value: unknown) => number(value) ?? 0;
  const beside =
    count(usage.input_tokens) + count(usage.cache_creation_input_tokens) + count(usage.cache_read_input_tokens);
  log.spend(reply, count(usage.prompt_tokens ?? beside), count(usage.completion_tokens ?? usage.output_tokens));
}

/** Google's `functionResponse`. */
export function functionOutput(part: Json): { text: string; failed: boolean } {
  const response = object(at(part, 'functionResponse.response'));
  return { text: field(response, 'output', 'error') ?? textOf(response.content), failed: 'error' in response };
}
