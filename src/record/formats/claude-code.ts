import { at, isObject, object, string, textOf, type Json } from '../json.js';
import { blocksOf, outputOf, readReply, readUsage } from '../steps/messages.js';
import type { Ending } from '../steps/outcome.js';
import { tagged } from '../steps/text.js';
import type { Transcript } from '../steps/transcript.js';
import { claudeJob } from '../steps/wrappers.js';
import type { Format } from './format.js';

/** Claude Code's session files, and those of its sub-agents. */
export const claudeCode: Format = {
  name: 'claude-code',
  agent: 'Claude Code',
  recognises: (record) =>
    'uuid' in record && ('parentUuid' in record || 'sessionId' in record) && isObject(record.message),
  reader(log) {
    const seen = new Map<string, unknown>();
    /** Release 1 names no sub-agent: each is the chain of records from one prompt. */
    const chains = new Map<unknown, string>();
    let hasMain = false;
    let tracksCwd = false;

    function subagentOf({ isSidechain, agentId, parentUuid, uuid }: Json): string | undefined {
      if (!isSidechain) return undefined;
      const id = string(agentId) ?? chains.get(parentUuid) ?? string(uuid) ?? 'sub-agent';
      chains.set(uuid, id);
      return id;
    }

    /** A resumed session writes earlier records again. A scrubber may have given many the same id. */
    function isRepeat({ uuid, timestamp }: Json): boolean {
      if (typeof uuid !== 'string' || uuid.includes('REDACTED')) return false;
      const key = seen.has(uuid) && seen.get(uuid) !== timestamp ? `${uuid} ${string(timestamp)}` : uuid;
      return seen.size === seen.set(key, timestamp).size;
    }

    return {
      read(record) {
        if (record.type === 'progress' && at(record, 'data.type') !== 'agent_progress') return;
        if (isRepeat(record)) return;
        const cwd = string(record.cwd);
        log.cwd ??= cwd;
        log.session = string(record.sessionId) ?? log.session;
        log.clock(record.timestamp);
        log.subagent = subagentOf(record);
        if (record.isCompactSummary && log.steps.length === 0) log.lacks('It continues an earlier session.');

        let entry = record;
        if (record.type === 'progress') {
          entry = object(at(record, 'data.message'));
          log.subagent = string(at(record, 'data.agentId')) ?? 'sub-agent';
          const caller = log.pending(string(record.parentToolUseID));
          if (caller) log.startedBy.set(log.subagent, caller);
        }
        hasMain ||= isObject(record.message) && !record.isSidechain;
        // Until `cwd` is seen to follow the shell, the commands themselves are the better guide.
        tracksCwd ||= cwd !== undefined && cwd !== log.cwd;
        log.freshShells = log.subagent !== undefined;
        const outputs = readClaudeEntry(
          log,
          entry,
          tracksCwd ? cwd : undefined,
          /^1\./.test(string(record.version) ?? ''),
        );
        tracksCwd ||= outputs.some((output) => output.slice(-500).includes('Shell cwd was reset to '));
      },
      end() {
        if (!hasMain) log.parentSession = log.session;
      },
    };
  },
};

/** A `user` or `assistant` record, as both the session file and the stream have them. Gives the tools' outputs. */
export function readClaudeEntry(log: Transcript, entry: Json, cwd?: string, givesNoCodes = false): string[] {
  const message = object(entry.message);
  if (entry.type === 'assistant' && message.model !== '<synthetic>') {
    readReply(log, message, cwd);
    readUsage(log, message.id === 'REDACTED' ? undefined : message.id, message.usage);
  }
  if (entry.type === 'attachment' && at(entry, 'attachment.type') === 'queued_command') {
    readUserText(log, textOf(at(entry, 'attachment.prompt')));
  }
  if (entry.type !== 'user' || entry.isCompactSummary) return [];
  const details = object(entry.toolUseResult ?? entry.tool_use_result);
  const outputs: string[] = [];
  for (const block of blocksOf(message.content)) {
    if (block.type === 'tool_result') {
      const output = outputOf(block.content);
      const ending = endingOf(block.is_error === true, details, givesNoCodes);
      const step = log.result(string(block.tool_use_id), output, ending);
      if (step?.delegate && typeof details.agentId === 'string') log.startedBy.set(details.agentId, step);
      outputs.push(output);
    } else if (!entry.isMeta && !entry.isSynthetic) readUserText(log, string(block.text) ?? '');
  }
  return outputs;
}

function endingOf(failed: boolean, details: Json, givesNoCodes: boolean): Ending {
  if (failed) return { failed, withoutCode: givesNoCodes };
  // A status such as grep's 1 is explained instead of flagged.
  return { failed, outcome: details.interrupted || details.returnCodeInterpretation ? 'unknown' : undefined };
}

function readUserText(log: Transcript, text: string): void {
  const job = text.trimStart().startsWith('<task-notification>') && tagged(text, 'task-id');
  if (job) log.follow(job, claudeJob(text));
  else log.user(text);
}
