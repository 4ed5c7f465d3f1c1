import { at, idOf, number, object, objects, string, type Json } from '../json.js';
import { readProse, readUsage } from '../steps/messages.js';
import type { Transcript } from '../steps/transcript.js';
import type { Format } from './format.js';

const isEvent = (event: Json) =>
  'source' in event && (('action' in event && 'args' in event) || ('observation' in event && 'extras' in event));

/** Evaluation output nests the events, and older releases paired each action with its observation. */
const eventsOf = (record: Json) => objects([record.history ?? record.trajectory ?? record].flat(2));

const NOT_CALLS = ['message', 'system', 'recall', 'change_agent_state', 'condensation', 'condensation_request', 'null'];

/** OpenHands before release 1: actions, and observations that name their cause. */
export const openHandsV0: Format = {
  name: 'openhands-v0',
  agent: 'OpenHands',
  recognises: (record) => eventsOf(record).some(isEvent),
  isRun: (record) => 'history' in record,
  reader(log) {
    let cwd: string | undefined;
    return {
      read(record) {
        for (const event of eventsOf(record)) {
          log.clock(event.timestamp);
          if ('action' in event) readAction(log, event, cwd);
          else readObservation(log, event);
          cwd = string(at(event, 'extras.metadata.working_dir')) ?? cwd;
          const response = object(at(event, 'tool_call_metadata.model_response'));
          readUsage(log, response.id, response.usage);
        }
      },
    };
  },
};

function readAction(
  log: Transcript,
  { id, action, source, args: given, tool_call_metadata: meta }: Json,
  cwd?: string,
): void {
  const { thought, ...args } = object(given);
  if (action === 'message')
    return source === 'user' ? log.user(string(args.content) ?? '') : readProse(log, string(args.content) ?? '');
  if (NOT_CALLS.includes(string(action) ?? '')) return;
  if (action === 'think') return void log.call(idOf(id), action, { thought });
  readProse(log, string(thought) ?? '');
  if (action === 'call_tool_mcp') return void log.call(idOf(id), args.name, args.arguments);
  // Its editor's `command` tells creating from replacing. Early releases left that to the observation.
  const name = action === 'edit' && args.command ? 'str_replace_editor' : action;
  const step = log.call(idOf(id), name, args, cwd);
  step.tool = string(at(meta, 'function_name')) ?? step.tool;
}

function readObservation(log: Transcript, { cause, observation, content, extras: given }: Json): void {
  const step = observation === 'null' ? undefined : log.pending(idOf(cause));
  if (!step) return;
  const extras = object(given);
  const [file] = step.files ?? [];
  if (file && extras.prev_exist === false) Object.assign(file, { action: 'write', added: string(extras.new_content) });
  const exitCode = number(at(extras, 'metadata.exit_code') ?? extras.exit_code);
  log.settle(step, string(content) ?? '', {
    bare: true,
    exitCode,
    failed: observation === 'error' || undefined,
    outcome: observation === 'user_rejected' ? 'refused' : exitCode === -1 ? 'running' : undefined,
  });
}
