import { at, objects, string, textOf, type Json } from '../json.js';
import { outputOf, readReply, readUsage } from '../steps/messages.js';
import type { ToolStep } from '../types.js';
import type { Format } from './format.js';

/** mini-swe-agent's `.traj.json`, with commands in fences or as tool calls. */
export const miniSweAgent: Format = {
  name: 'mini-swe-agent',
  agent: 'mini-swe-agent',
  recognises: (record) =>
    /^mini-swe-agent/.test(string(record.trajectory_format) ?? '') ||
    objects(record.messages ?? record.trajectory).some(isFencedResult) ||
    (record.role === 'system' && /exactly ONE bash code block/.test(textOf(record.content))),
  isRun: (record) => !('role' in record),
  reader(log) {
    log.freshShells = true;
    let fenced: ToolStep | undefined;
    let hasReplied = false;
    return {
      read(record) {
        log.cwd ??= string(at(record, 'info.config.environment.cwd')) || undefined;
        for (const message of objects(record.messages ?? record.trajectory ?? [record])) {
          const text = textOf(message.content);
          log.clock(at(message, 'extra.timestamp'));
          if (message.role === 'tool') log.result(string(message.tool_call_id), outputOf(message.content));
          else if (message.role === 'user' && fenced) log.settle(fenced, text);
          // Later messages in the user's role are the harness's complaints.
          else if (message.role === 'user' && !hasReplied) log.user(text);
          fenced = undefined;
          if (message.role !== 'assistant') continue;

          hasReplied = true;
          const { prose, commands } =
            objects(message.tool_calls).length > 0 ? { prose: text, commands: [] } : split(text);
          const reasoning =
            message.reasoning_content ?? at(objects(at(message, 'extra.response.choices'))[0], 'message.reasoning');
          readReply(log, { ...message, reasoning, content: prose.replace(/^\s*THOUGHT:/, '') });
          // A reply with any other number of commands is rejected, and none of them runs.
          if (commands.length === 1) fenced = log.call(undefined, 'bash', { command: commands[0] });
          readUsage(log, undefined, at(message, 'extra.response.usage'));
        }
        log.spend(undefined, 0, 0, at(record, 'info.model_stats.instance_cost'));
      },
    };
  },
};

const isFencedResult = ({ role, content }: Json) => role === 'user' && textOf(content).startsWith('<returncode>');

function split(reply: string): { prose: string; commands: string[] } {
  const commands: string[] = [];
  let prose = '';
  let from = 0;
  for (const { 0: fence, index } of reply.matchAll(/```(?:bash|mswea_bash_command)[ \t\r]*\n/g)) {
    if (index < from) continue;
    const end = reply.indexOf('\n```', index + fence.length - 1);
    if (end < 0) break;
    prose += reply.slice(from, index);
    commands.push(reply.slice(index + fence.length, end).trim());
    from = end + '\n```'.length;
  }
  return { prose: prose + reply.slice(from), commands };
}
