import { at, number, object, string, sum, textOf, unpack, objects, type Json } from '../json.js';
import { outputOf } from '../steps/messages.js';
import { tagged } from '../steps/text.js';
import type { Transcript } from '../steps/transcript.js';
import type { Format } from './format.js';

const ITEMS = ['function_call', 'custom_tool_call', 'local_shell_call'];

/** Codex's session files. The oldest have bare items, as the Responses API gives them. */
export const codexRollout: Format = {
  name: 'codex-rollout',
  agent: 'Codex',
  recognises: (record) =>
    'payload' in record
      ? ['session_meta', 'response_item', 'turn_context'].includes(string(record.type) ?? '')
      : record.record_type === 'state' ||
        ('instructions' in record && 'id' in record && 'timestamp' in record) ||
        (ITEMS.includes(string(record.type) ?? '') && 'call_id' in record) ||
        (record.type === 'message' &&
          ['input_text', 'output_text'].includes(string(objects(record.content)[0]?.type) ?? '')),
  reader(log) {
    let cwd: string | undefined;
    /** Statuses from events, which may come before or after the call's output. */
    const exitCodes = new Map<string | undefined, number>();
    log.freshShells = true;

    function readEvent(event: Json): void {
      const id = string(event.call_id);
      const exitCode = event.type === 'exec_command_end' ? number(event.exit_code) : undefined;
      if (exitCode !== undefined && event.status !== 'declined' && id !== 'REDACTED') exitCodes.set(id, exitCode);
      const total = object(at(event, 'info.total_token_usage'));
      log.spendInAll(sum(total.input_tokens), sum(total.output_tokens));
    }

    function readItem(item: Json): void {
      const id = string(item.call_id);
      const type = string(item.type) ?? '';
      if (type === 'message' && item.role === 'assistant') log.text('prose', textOf(item.content));
      else if (type === 'message' && item.role === 'user') {
        for (const text of [item.content].flat().map(textOf)) {
          if (text.startsWith('<environment_context>')) cwd = tagged(text, 'cwd') ?? cwd;
          log.user(text);
        }
      } else if (type === 'reasoning') log.text('reasoning', textOf(item.summary) || textOf(item.content));
      else if (type === 'local_shell_call') log.call(id, 'local_shell', item.action, cwd);
      else if (ITEMS.includes(type)) log.call(id, qualified(item), item.arguments ?? item.input, cwd);
      else if (type === 'web_search_call') log.settle(log.call(undefined, 'web_search', item.action), '');
      else if (type.endsWith('_call_output')) {
        const output = outputOf(item.output);
        const step = log.result(id, output);
        const started = step?.delegate && string(at(unpack(output), 'agent_id'));
        if (started) log.startedBy.set(started, step);
      }
    }

    return {
      read(record) {
        const payload = object(record.payload);
        log.clock(record.timestamp);
        if (record.type === 'session_meta') identify(log, payload);
        if (record.type === 'session_meta' || record.type === 'turn_context') cwd = string(payload.cwd) ?? cwd;
        else if (record.type === 'event_msg') readEvent(payload);
        else if (record.type === 'compacted' && log.steps.length === 0) log.lacks('It continues an earlier session.');
        else if ('instructions' in record) identify(log, record);
        else readItem(record.type === 'response_item' ? payload : record);
        log.cwd ??= cwd;
      },
      end() {
        for (const step of log.steps) {
          if (step.kind !== 'tool' || step.command === undefined || step.exitCode !== undefined) continue;
          const exitCode = exitCodes.get(step.id) ?? -1;
          if (exitCode >= 0 && step.outcome !== 'refused')
            Object.assign(step, { exitCode, outcome: exitCode ? 'failed' : 'ok' });
        }
      },
    };
  },
};

/** A forked session repeats its parent's header after its own. */
function identify(log: Transcript, header: Json): void {
  if (log.session) return;
  log.session = string(header.id);
  log.parentSession = string(at(header, 'source.subagent.thread_spawn.parent_thread_id'));
  if (log.parentSession) log.subagent = log.session;
}

/** Newer releases keep an MCP server's name apart from its tool's. */
function qualified({ name, namespace }: Json): unknown {
  const server = string(namespace)?.replace(/__$/, '');
  return server?.startsWith('mcp__') ? `${server}__${string(name)}` : name;
}
