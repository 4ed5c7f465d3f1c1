import { at, object, objects, parseJson, string, sum, textOf, type Json } from '../json.js';
import { outputOf, readProse } from '../steps/messages.js';
import type { Transcript } from '../steps/transcript.js';
import type { ToolStep } from '../types.js';
import type { Format } from './format.js';

/** The Agent Trajectory Interchange Format. In an array of trajectories, all but the first are sub-agents. */
export const atif: Format = {
  name: 'atif',
  recognises: (record) => /^ATIF/.test(string(record.schema_version) ?? ''),
  reader: (log) => ({
    read(record) {
      const isFirst = log.steps.length === 0;
      if (isFirst) {
        log.agent = string(at(record, 'agent.name'));
        log.session = string(record.session_id);
        log.cwd = string(record.project_path ?? at(record, 'agent.extra.cwd'));
        log.freshShells = /codex|mini-swe|gemini|opencode/i.test(log.agent ?? '');
      }
      log.subagent = isFirst ? undefined : idOf(record);
      readTrajectory(log, record, 0);
      if (record.continued_trajectory_ref) log.lacks('It continues in another file.');
    },
  }),
};

const MAX_DEPTH = 20;

const idOf = (trajectory: Json) => string(trajectory.trajectory_id ?? trajectory.session_id) ?? 'sub-agent';

function readTrajectory(log: Transcript, trajectory: Json, depth: number): void {
  const embedded = new Map(objects(trajectory.subagent_trajectories).map((child) => [idOf(child), child]));
  const readChild = (id: string) => {
    const [child, parent] = [embedded.get(id), log.subagent];
    if (!child) return;
    if (depth === MAX_DEPTH) return log.lacks(`Sub-agents nested more than ${MAX_DEPTH} deep were left out.`);
    embedded.delete(id);
    log.subagent = id;
    readTrajectory(log, child, depth + 1);
    log.subagent = parent;
  };
  const total = object(trajectory.final_metrics);
  const hasTotal = sum(total.total_prompt_tokens, total.total_completion_tokens) > 0;
  if (hasTotal)
    log.spend(undefined, sum(total.total_prompt_tokens), sum(total.total_completion_tokens), total.total_cost_usd);

  for (const step of objects(trajectory.steps)) {
    if (step.is_copied_context) continue;
    log.clock(step.timestamp);
    if (step.source === 'user') log.user(textOf(step.message));
    if (step.source === 'agent') readTurn(log, step).forEach(readChild);
    const { prompt_tokens, completion_tokens, cost_usd } = object(step.metrics);
    if (!hasTotal) log.spend(undefined, sum(prompt_tokens), sum(completion_tokens), cost_usd);
  }
  [...embedded.keys()].forEach(readChild);
}

/** Gives the ids of the sub-agents that the turn started. */
function readTurn(log: Transcript, turn: Json): string[] {
  log.text('reasoning', turn.reasoning_content);
  const calls = readCalls(log, turn);
  return objects(at(turn, 'observation.results')).flatMap((result, index, all) => {
    // Terminus names no call: its one result is the screen after all of them.
    const inOrder = all.length === calls.length ? calls[index] : calls.findLast(({ role }) => role === 'shell');
    const step = result.source_call_id ? log.pending(string(result.source_call_id)) : inOrder;
    if (step)
      log.settle(step, outputOf(result.content), { failed: at(result, 'extra.is_error') === true || undefined });
    const children = objects(result.subagent_trajectory_ref).map(idOf);
    if (step) for (const child of children) log.startedBy.set(child, step);
    return children;
  });
}

function readCalls(log: Transcript, turn: Json): ToolStep[] {
  const message = textOf(turn.message);
  // In Terminus's raw mode the message is JSON that holds the commands.
  const raw = turn.tool_calls
    ? {}
    : object(parseJson(message.slice(message.indexOf('{'), message.lastIndexOf('}') + 1)));
  const typed = objects(raw.commands).filter((command) => 'keystrokes' in command);
  readProse(log, typed.length > 0 ? textOf([raw.analysis, raw.plan]) : message);
  return [
    ...typed.map((command) => log.call(undefined, 'bash_command', command)),
    ...objects(turn.tool_calls).map((call) => log.call(string(call.tool_call_id), call.function_name, call.arguments)),
  ];
}
