import { at, field, number, object, string, sum, textOf, type Json } from '../json.js';
import type { Transcript } from '../steps/transcript.js';
import { shellWords } from '../steps/words.js';
import type { ToolStep } from '../types.js';
import type { Format } from './format.js';

/** `codex exec --json` */
export const codexExec: Format = {
  name: 'codex-exec',
  agent: 'Codex',
  recognises: ({ type, item }) => type === 'thread.started' || (/^item\.\w+$/.test(string(type) ?? '') && !!item),
  reader(log) {
    const started = new Map<unknown, ToolStep>();
    return {
      read(record) {
        log.session ??= string(record.thread_id);
        // Each turn reports the thread's total so far.
        if (record.type === 'turn.completed')
          log.spendInAll(sum(at(record, 'usage.input_tokens')), sum(at(record, 'usage.output_tokens')));
        const item = object(record.item);
        const isDone = record.type === 'item.completed';
        if (isDone && item.type === 'agent_message') log.text('prose', item.text);
        if (isDone && item.type === 'reasoning') log.text('reasoning', item.text);
        const step = started.get(item.id) ?? call(log, item);
        if (!step) return;
        if (!isDone) return void started.set(item.id, Object.assign(step, { outcome: 'running' }));
        started.delete(item.id);
        const output =
          field(item, 'aggregated_output') ?? string(at(item, 'error.message')) ?? textOf(at(item, 'result.content'));
        const outcome = item.status === 'declined' ? 'refused' : item.status === 'in_progress' ? 'running' : undefined;
        const exitCode = outcome ? undefined : number(item.exit_code);
        log.settle(step, output, { bare: true, failed: item.status === 'failed', exitCode, outcome });
      },
    };
  },
};

function call(log: Transcript, item: Json): ToolStep | undefined {
  const id = string(item.id);
  switch (item.type) {
    case 'command_execution': {
      const line = string(item.command) ?? '';
      const words = /^\S*sh -l?c /.test(line) ? shellWords(line) : [];
      return log.call(id, item.type, { command: words.length === 3 ? words[2] : line });
    }
    case 'file_change':
      return log.call(id, item.type, { changes: item.changes });
    case 'web_search':
      return log.call(id, item.type, { query: item.query, action: item.action });
    case 'mcp_tool_call':
      return log.call(id, `mcp__${string(item.server)}__${string(item.tool)}`, item.arguments);
    case 'collab_tool_call':
      return log.call(id, item.tool, { prompt: item.prompt });
    default:
      return undefined;
  }
}
