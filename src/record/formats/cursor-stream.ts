import { at, field, number, object, string, strings, sum, type Json } from '../json.js';
import { outputOf } from '../steps/messages.js';
import type { Transcript } from '../steps/transcript.js';
import { readClaudeEntry } from './claude-code.js';
import type { Format } from './format.js';

/** `cursor-agent -p --output-format stream-json`. It opens as Claude Code's stream does, but lists no tools. */
export const cursorStream: Format = {
  name: 'cursor-stream',
  agent: 'Cursor',
  recognises: (record) =>
    (record.type === 'system' && record.subtype === 'init' && !('tools' in record)) ||
    (record.type === 'tool_call' && 'tool_call' in record),
  reader(log) {
    let thought = '';
    return {
      read(record) {
        log.cwd ??= string(record.cwd);
        log.session ??= string(record.session_id);
        log.clock(record.timestamp_ms);
        if (record.type === 'thinking' && record.subtype === 'delta')
          return void (thought += string(record.text) ?? '');
        log.text('reasoning', thought);
        thought = '';
        if (record.type === 'tool_call') readCall(log, record);
        else readClaudeEntry(log, record);
        const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = object(record.usage);
        log.spend(undefined, sum(inputTokens, cacheReadTokens, cacheWriteTokens), sum(outputTokens));
      },
    };
  },
};

function readCall(log: Transcript, record: Json): void {
  const [key = '', given] =
    Object.entries(object(record.tool_call)).find(([key]) => /ToolCall$|^function$/.test(key)) ?? [];
  const call = object(given);
  const id = string(record.call_id);
  const isDone = record.subtype === 'completed';
  const step = (isDone && log.pending(id)) || log.call(id, ...nameAndInput(key.replace(/ToolCall$/, ''), call));
  if (!isDone) return;
  const [verdict, details] = Object.entries(object(call.result)).find(([, value]) => typeof value === 'object') ?? [];
  const result = object(details);
  const text =
    strings([result.stdout, result.stderr]).join('') || field(result, 'content', 'message', 'error', 'reason');
  const refused = verdict === 'rejected' || verdict === 'permissionDenied';
  log.settle(step, text ?? (step.role === 'shell' ? '' : outputOf(result)), {
    bare: true,
    failed: verdict !== 'success',
    exitCode: number(result.exitCode),
    outcome: refused ? 'refused' : at(call, 'result.isBackground') ? 'running' : undefined,
  });
}

function nameAndInput(kind: string, call: Json): [name: unknown, input: unknown] {
  const args = object(call.args);
  if (kind === 'mcp') return [`mcp__${string(args.providerIdentifier)}__${field(args, 'toolName', 'name')}`, args.args];
  return kind === 'function' ? [call.name, call.arguments] : [kind, args];
}
