import { isObject, object, string, textOf } from '../json.js';
import { blocksOf, readReply } from '../steps/messages.js';
import type { Format } from './format.js';

/** Cursor's transcript has no results, so how each call ended is unknown. */
export const cursorTranscript: Format = {
  name: 'cursor-transcript',
  agent: 'Cursor',
  recognises: (record) => (record.role === 'user' || record.role === 'assistant') && isObject(record.message),
  reader: (log) => ({
    read({ role, message }) {
      const { content } = object(message);
      if (role === 'user') log.user(textOf(content));
      if (role !== 'assistant') return;
      // `[REDACTED]` stands for reasoning.
      const blocks = blocksOf(content).map((block) => ({
        ...block,
        text: string(block.text)?.replaceAll('[REDACTED]', ''),
      }));
      readReply(log, { content: blocks });
    },
  }),
};
