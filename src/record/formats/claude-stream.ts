import { isObject, object, objects, string, sum, type Json } from '../json.js';
import { readUsage } from '../steps/messages.js';
import type { Transcript } from '../steps/transcript.js';
import type { ToolStep } from '../types.js';
import { readClaudeEntry } from './claude-code.js';
import type { Format } from './format.js';

/** `claude -p --output-format stream-json`, and claude-code-action's execution file. */
export const claudeStream: Format = {
  name: 'claude-stream',
  agent: 'Claude Code',
  recognises: (record) =>
    record.type === 'system'
      ? record.subtype === 'init' && 'tools' in record
      : record.type === 'result'
        ? 'total_cost_usd' in record
        : record.type === 'assistant' && isObject(record.message),
  reader(log) {
    let result: Json | undefined;
    let ended = false;
    const denied = new Set<unknown>();
    return {
      read(record) {
        log.cwd ??= string(record.cwd);
        log.session ??= string(record.session_id);
        log.clock(record.timestamp);
        log.subagent = string(record.parent_tool_use_id);
        log.freshShells = log.subagent !== undefined;
        const caller = log.subagent && log.pending(log.subagent);
        if (caller) log.startedBy.set(log.subagent!, caller);
        readClaudeEntry(log, record);
        if (record.type === 'assistant') ended = false;
        if (record.type !== 'result') return;
        [result, ended] = [record, true];
        for (const denial of objects(record.permission_denials)) denied.add(denial.tool_use_id);
        const closing = string(record.result)?.trim();
        const last = log.steps.findLast((step) => step.kind === 'prose' && !step.subagent);
        if (!record.is_error && (last?.kind !== 'prose' || !closing?.endsWith(last.text))) log.text('prose', closing);
      },
      end() {
        const wasDenied = (step: ToolStep) => step.id !== undefined && denied.has(step.id) && !step.exitCode;
        for (const step of log.steps)
          if (step.kind === 'tool' && step.outcome !== 'ok' && wasDenied(step)) step.outcome = 'refused';
        if (result) readTotals(log, result);
        if (!ended) log.lacks('It has no closing result, so the run or the file was cut short.');
        else if (log.cwd === undefined && log.steps.length <= 1) log.lacks('It holds only the result of the run.');
      },
    };
  },
};

/** `usage` leaves out the sub-agents, which `modelUsage` counts. */
function readTotals(log: Transcript, result: Json): void {
  const models = objects(Object.values(object(result.modelUsage)));
  if (models.length > 0 || isObject(result.usage)) log.spending.clear();
  if (models.length === 0) readUsage(log, undefined, result.usage);
  for (const { inputTokens, cacheReadInputTokens, cacheCreationInputTokens, outputTokens } of models) {
    log.spend(undefined, sum(inputTokens, cacheReadInputTokens, cacheCreationInputTokens), sum(outputTokens));
  }
  log.spend(undefined, 0, 0, result.total_cost_usd ?? result.cost_usd);
}
