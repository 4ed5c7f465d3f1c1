import { at, field, isObject, object, objects, string, sum, type Json } from '../json.js';
import type { Transcript } from '../steps/transcript.js';
import type { Format } from './format.js';

/** Copilot CLI's `events.jsonl`, and its `--output-format json`. */
export const copilotCli: Format = {
  name: 'copilot-cli',
  agent: 'Copilot',
  recognises: ({ type, data }) => isObject(data) && /^(?:session|user|assistant|tool)\.\w+$/.test(string(type) ?? ''),
  reader(log) {
    /** Each call is first requested and then started. */
    const requested = new Map<string | undefined, number>();
    let cwd: string | undefined;

    function readReply(data: Json): void {
      log.text('reasoning', data.reasoningText);
      log.text('prose', data.content);
      for (const request of objects(data.toolRequests)) {
        const id = string(request.toolCallId);
        log.call(id, request.name, request.arguments, cwd);
        requested.set(id, (requested.get(id) ?? 0) + 1);
      }
      log.spend(undefined, 0, sum(data.outputTokens));
    }

    return {
      read(record) {
        if (record.ephemeral) return;
        const data = object(record.data);
        const id = string(data.toolCallId);
        log.clock(record.timestamp);
        log.subagent = string(record.agentId ?? data.parentToolCallId);
        const caller = log.subagent && log.pending(string(data.parentToolCallId) ?? log.subagent);
        if (caller) log.startedBy.set(log.subagent!, caller);
        switch (record.type) {
          case 'session.start':
            log.session = string(data.sessionId);
            log.cwd = string(at(data, 'context.cwd'));
            return;
          case 'session.context_changed':
            cwd = string(data.cwd);
            return;
          case 'user.message':
            if ((data.source ?? 'user') === 'user') log.user(string(data.content) ?? '');
            return;
          case 'assistant.message':
            return readReply(data);
          case 'tool.execution_start':
            if (requested.get(id)) requested.set(id, requested.get(id)! - 1);
            else log.call(id, data.toolName, data.arguments, cwd);
            return;
          case 'tool.execution_complete':
            return readResult(log, data);
          case 'session.shutdown': {
            const models = objects(Object.values(object(data.modelMetrics))).map(({ usage }) => object(usage));
            const total = (name: string) => sum(...models.map((usage) => usage[name]));
            return log.spendInAll(total('inputTokens'), total('outputTokens'));
          }
        }
      },
    };
  },
};

function readResult(log: Transcript, data: Json): void {
  const error = object(data.error);
  const text = field(object(data.result), 'content') ?? field(error, 'message') ?? '';
  const outcome = error.code === 'denied' || error.code === 'rejected' ? 'refused' : undefined;
  log.result(string(data.toolCallId), text, { failed: data.success === false, outcome });
}
