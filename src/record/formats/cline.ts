import { at, string, sum, textOf, type Json } from '../json.js';
import { blocksOf, readProse, readReply } from '../steps/messages.js';
import type { Transcript } from '../steps/transcript.js';
import { xmlCalls } from '../steps/xml-calls.js';
import type { ToolStep } from '../types.js';
import type { Format } from './format.js';

const RESULT = /^\[(\w{1,60})\b[^]*?\] Result:\s*/;
const WORKING_FOLDER = /^# Current (?:Working|Workspace) Directory \((.+)\) Files/m;

/** `api_conversation_history.json`, of Cline and Roo Code. */
export const cline: Format = {
  name: 'cline',
  agent: 'Cline',
  recognises: ({ role, content }) => role === 'user' && textOf(content).includes('<environment_details>'),
  reader(log) {
    let waiting: ToolStep[] = [];
    return {
      read(message) {
        log.clock(message.ts);
        if (message.role === 'user') readAnswers(log, message, waiting);
        if (message.role !== 'assistant' || message.isSummary) return;
        const blocks = blocksOf(message.content);
        const isNative = blocks.some(({ type }) => type === 'tool_use');
        waiting = blocks.flatMap((block) =>
          block.type === 'text' && !isNative ? readXml(log, textOf(block)) : readReply(log, { content: [block] }),
        );
        const tokens = (name: string) => at(message, `metrics.tokens.${name}`);
        log.spend(
          undefined,
          sum(tokens('prompt'), tokens('cached')),
          sum(tokens('completion')),
          at(message, 'metrics.cost'),
        );
      },
    };
  },
};

function readXml(log: Transcript, reply: string): ToolStep[] {
  return xmlCalls(reply).flatMap((part) => {
    if (typeof part !== 'string') return log.call(undefined, part.name, part.input);
    readProse(log, part);
    return [];
  });
}

/** A result may be plain text, and is then matched by its tool's name and its order. */
function readAnswers(log: Transcript, message: Json, waiting: ToolStep[]): void {
  const blocks = blocksOf(message.content);
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index]!;
    const text = textOf(block.type === 'tool_result' ? block.content : block);
    log.cwd ??= WORKING_FOLDER.exec(text)?.[1];
    const [heading = '', tool] = RESULT.exec(text) ?? [];
    const id = string(block.tool_use_id);
    const position = waiting.findIndex((step) => (id === undefined ? step.tool === tool : step.id === id));
    const [step] = position < 0 ? [] : waiting.splice(position, 1);
    if (!step) {
      if (/<(?:task|feedback|user_message)>/.test(text)) log.user(text);
      continue;
    }
    // Older releases put the heading and the result in blocks of their own.
    const output = text.slice(heading.length) || (heading && textOf(blocks[++index]));
    log.settle(step, output, { failed: block.is_error === true || undefined });
    if (/<(?:feedback|user_message)>/.test(output) && step.role === 'other')
      log.user(output.slice(output.search(/<(?:feedback|user_message)>/)));
  }
}
