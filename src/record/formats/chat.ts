import { objects, string, textOf, type Json } from '../json.js';
import { blocksOf, outputOf, readProse, readReply, readUsage } from '../steps/messages.js';
import type { Transcript } from '../steps/transcript.js';
import { xmlCalls } from '../steps/xml-calls.js';
import type { ToolStep } from '../types.js';
import type { Format } from './format.js';

const ROLES = ['system', 'developer', 'user', 'assistant', 'tool'];
const KEYS = ['messages', 'trajectory', 'history', 'conversation', 'conversations', 'transcript', 'chat'];

const isMessage = (record: Json) =>
  ROLES.includes(string(record.role) ?? '') && ('content' in record || 'tool_calls' in record);

const messagesIn = (record: Json) => KEYS.map((key) => objects(record[key])).find((list) => list.some(isMessage));

/** Plain chat messages in OpenAI's or Anthropic's shape: bare, or under a key. */
export const chat: Format = {
  name: 'openai-chat',
  recognises: (record) => isMessage(record) || messagesIn(record) !== undefined,
  isRun: (record) => !isMessage(record) && messagesIn(record) !== undefined,
  reader(log) {
    let calls: ToolStep[] = [];
    /** Calls written in the reply's text are answered in the user's role. */
    let written: ToolStep | undefined;

    function answer(id: unknown, content: unknown, isError: unknown): void {
      const step = log.pending(string(id)) ?? (id === undefined ? calls.shift() : undefined);
      const output = outputOf(content);
      if (step) log.settle(step, output, { failed: typeof isError === 'boolean' ? isError : undefined });
      // Only mini-swe-agent's harness answers so, and it starts a shell for each command.
      log.freshShells ||= /^(?:<returncode>|\{\s*"returncode")/.test(output);
    }

    function readMessage(message: Json): void {
      log.clock(message.timestamp);
      if (message.type === 'function_call') {
        log.call(string(message.call_id), message.name, message.arguments);
      } else if (message.type === 'function_call_output') {
        answer(message.call_id, message.output, undefined);
      } else if (message.role === 'assistant') {
        const isNative = message.tool_calls || blocksOf(message.content).some(({ type }) => type === 'tool_use');
        written = isNative ? undefined : readWritten(log, textOf(message.content));
        if (!written) calls = readReply(log, message);
        readUsage(log, undefined, message.usage);
      } else if (message.role === 'tool' || message.role === 'function') {
        answer(message.tool_call_id, message.content, message.is_error);
      } else if (message.role === 'user' && written) {
        log.settle(written, textOf(message.content).replace(/^(?:EXECUTION RESULT of \[\w+\]|OBSERVATION):\s/, ''));
        written = undefined;
      } else if (message.role === 'user') {
        for (const block of blocksOf(message.content)) {
          if (block.type === 'tool_result') answer(block.tool_use_id, block.content, block.is_error);
          else log.user(textOf(block));
        }
      }
    }

    return {
      read(record) {
        if (isMessage(record)) return readMessage(record);
        log.cwd ??= string(record.cwd);
        (messagesIn(record) ?? [record]).forEach(readMessage);
        readUsage(log, undefined, record.usage);
      },
      end() {
        if (!log.freshShells) return;
        for (const step of log.steps) if (step.kind === 'tool' && step.role === 'shell') step.freshShell = true;
      },
    };
  },
};

function readWritten(log: Transcript, reply: string): ToolStep | undefined {
  const [prose, call] = xmlCalls(reply);
  if (typeof prose !== 'string' || typeof call !== 'object') return undefined;
  readProse(log, prose);
  return log.call(undefined, call.name, call.input);
}
