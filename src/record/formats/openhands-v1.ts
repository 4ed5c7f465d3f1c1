import { at, number, object, objects, string, textOf, type Json } from '../json.js';
import { readProse } from '../steps/messages.js';
import type { Transcript } from '../steps/transcript.js';
import type { Format } from './format.js';

const eventsOf = (record: Json) => objects(record.history ?? record.events ?? record.items ?? [record]);

/** OpenHands from release 1 on, and its SDK. */
export const openHandsV1: Format = {
  name: 'openhands-v1',
  agent: 'OpenHands',
  recognises: (record) =>
    eventsOf(record).some(
      ({ kind, source }) => source && /^(?:Action|Observation|Message)Event$/.test(string(kind) ?? ''),
    ),
  isRun: (record) => 'history' in record,
  reader(log) {
    let cwd: string | undefined;
    return {
      read(record) {
        for (const event of eventsOf(record)) {
          log.clock(event.timestamp);
          readEvent(log, event, cwd);
          cwd = string(at(event, 'observation.metadata.working_dir')) ?? cwd;
        }
      },
    };
  },
};

function readEvent(log: Transcript, event: Json, cwd: string | undefined): void {
  const id = string(event.tool_call_id);
  switch (event.kind) {
    case 'MessageEvent': {
      const text = textOf(at(event, 'llm_message.content'));
      log.text('reasoning', at(event, 'llm_message.reasoning_content'));
      if (event.source === 'agent') readProse(log, text);
      else if (event.source === 'user') log.user(text);
      return;
    }
    case 'ActionEvent': {
      const thought = textOf(event.thought);
      if (!thought.startsWith('<think>')) log.text('reasoning', event.reasoning_content);
      readProse(log, thought);
      log.call(id, event.tool_name, at(event, 'action.data') ?? event.action ?? at(event, 'tool_call.arguments'), cwd);
      return;
    }
    case 'ObservationEvent': {
      const { content, output, exit_code, is_error } = object(event.observation);
      const exitCode = number(exit_code);
      const failed = is_error === true;
      const wasRefused = failed && exitCode === undefined && log.pending(id)?.role === 'shell';
      const outcome = wasRefused ? 'refused' : exitCode === -1 ? 'running' : undefined;
      log.result(id, textOf(content ?? output), { bare: true, failed, exitCode, outcome });
      return;
    }
    case 'UserRejectObservation':
    case 'AgentErrorEvent':
      log.result(id, string(event.rejection_reason ?? event.error) ?? '', { bare: true, outcome: 'refused' });
  }
}
