import { at, object, objects, string, strings, sum, textOf, type Json } from '../json.js';
import { functionOutput } from '../steps/messages.js';
import type { Transcript } from '../steps/transcript.js';
import type { TextStep, ToolStep } from '../types.js';
import type { Format } from './format.js';

/** What has been taken from a message, which is written again each time it grows. */
interface Taken {
  thoughts: number;
  prose?: TextStep;
  calls: ToolStep[];
}

/** Gemini CLI's session: one document, or JSON Lines that revise it. Commands that a rewind dropped did run, and stay. */
export const geminiCli: Format = {
  name: 'gemini-cli',
  agent: 'Gemini CLI',
  recognises: (record) =>
    ('sessionId' in record && 'projectHash' in record) ||
    [record, ...objects(record.messages)].some((message) => message.type === 'gemini'),
  reader(log) {
    const messages = new Map<unknown, Taken>();

    function readMessage(message: Json): void {
      const key = `${string(message.id)} ${message.id === 'REDACTED' ? string(message.timestamp) : ''}`;
      const earlier = message.id === undefined ? undefined : messages.get(key);
      const taken = earlier ?? { thoughts: 0, calls: [] };
      messages.set(key, taken);
      log.clock(message.timestamp);
      if (message.type === 'user' && !earlier) log.user(textOf(message.content));
      if (message.type !== 'gemini') return;

      const thoughts = objects(message.thoughts).slice(taken.thoughts);
      taken.thoughts += thoughts.length;
      for (const { subject, description } of thoughts)
        log.text('reasoning', strings([subject, description]).join('\n'));
      const prose = textOf([message.content].flat().filter((part) => !object(part).thought)).trim();
      if (taken.prose) taken.prose.text = prose || taken.prose.text;
      else taken.prose = log.text('prose', prose);
      objects(message.toolCalls).forEach((call, index) => {
        settle(log, (taken.calls[index] ??= log.call(string(call.id), call.name, call.args)), call);
      });
      const { input, output, thoughts: thinking } = object(message.tokens);
      log.spend(message.id && key, sum(input), sum(output, thinking));
    }

    return {
      read(record) {
        log.session ??= string(record.sessionId);
        if (record.kind === 'subagent') {
          // Only the folder names the parent: chats/PARENT/ID.jsonl.
          log.parentSession = log.path.split(/[/\\]/).at(-2) ?? 'unknown';
          log.subagent = log.session;
        }
        if ('type' in record) readMessage(record);
        else objects(record.messages ?? at(record, '$set.messages')).forEach(readMessage);
      },
    };
  },
};

function settle(log: Transcript, step: ToolStep, { status, result, agentId }: Json): void {
  if (typeof agentId === 'string') log.startedBy.set(agentId, step);
  if (status !== 'success' && status !== 'error' && status !== 'cancelled') return;
  const answers = objects([result].flat()).map(functionOutput);
  const text = answers.map(({ text }) => text).join('\n') || textOf(result);
  log.settle(step, text, {
    failed: status !== 'success',
    outcome: status === 'cancelled' ? cancelled(text) : undefined,
  });
}

/** A command may be cancelled before it starts or while it runs. */
const cancelled = (text: string) => (/before it could complete/.test(text) ? 'unknown' : 'refused');
