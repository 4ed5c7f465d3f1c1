import { at, object, objects, string, sum, type Json } from '../json.js';
import { functionOutput } from '../steps/messages.js';
import type { Format } from './format.js';

/** Qwen Code also puts notifications, scheduled prompts and other agents' messages in the user's role. */
const isPersons = ({ type, subtype, provenance = 'real_user' }: Json) =>
  type === 'user' && provenance === 'real_user' && subtype !== 'notification';

/** Claude Code's envelope around Gemini's parts. */
export const qwenCode: Format = {
  name: 'qwen-code',
  agent: 'Qwen Code',
  recognises: (record) => 'uuid' in record && Array.isArray(at(record, 'message.parts')),
  reader: (log) => ({
    read(record) {
      log.cwd ??= string(record.cwd);
      log.session ??= string(record.sessionId);
      log.clock(record.timestamp);
      log.subagent = record.isSidechain ? (string(record.agentId) ?? 'sub-agent') : undefined;
      if (record.type === 'system') return;
      for (const part of objects(at(record, 'message.parts'))) {
        if (part.functionCall) {
          const { id, name, args } = object(part.functionCall);
          log.call(string(id ?? name), name, args);
        } else if (part.functionResponse) {
          const { id, name } = object(part.functionResponse);
          const { text, failed } = functionOutput(part);
          const cancelled = at(record, 'toolCallResult.status') === 'cancelled';
          log.result(string(id ?? name), text, { failed: failed || cancelled });
        } else if (record.type === 'assistant') log.text(part.thought ? 'reasoning' : 'prose', part.text);
        else if (isPersons(record)) log.user(string(part.text) ?? '');
      }
      const { promptTokenCount, candidatesTokenCount, thoughtsTokenCount } = object(record.usageMetadata);
      log.spend(record.uuid, sum(promptTokenCount), sum(candidatesTokenCount, thoughtsTokenCount));
    },
  }),
};
