import { at, field, isObject, number, object, objects, string, sum, type Json } from '../json.js';
import type { Transcript } from '../steps/transcript.js';
import type { Format } from './format.js';

/** `opencode export`, and the events of `opencode run --format json`. */
export const openCode: Format = {
  name: 'opencode',
  agent: 'OpenCode',
  recognises: (record) =>
    ('sessionID' in record && isObject(record.part)) ||
    [record, ...objects(record.messages)].some(({ info, parts }) => isObject(info) && Array.isArray(parts)),
  reader(log) {
    log.freshShells = true;
    return {
      read(record) {
        if (isObject(record.part)) {
          log.session ??= string(record.sessionID);
          log.clock(record.timestamp);
          readPart(log, record.part, 'assistant');
          if (record.part.type === 'step-finish') readTokens(log, record.part);
        } else if ('messages' in record) {
          const { id, parentID, directory } = object(record.info);
          [log.session, log.parentSession, log.cwd] = [string(id), string(parentID), string(directory)];
          if (log.parentSession) log.subagent = log.session;
          for (const message of objects(record.messages)) readMessage(log, message);
        } else readMessage(log, record);
      },
    };
  },
};

function readMessage(log: Transcript, message: Json): void {
  const info = object(message.info);
  log.cwd ??= string(at(info, 'path.cwd'));
  log.clock(at(info, 'time.created'));
  // On a reply, `summary` marks a compaction.
  if (info.summary !== true) for (const part of objects(message.parts)) readPart(log, part, info.role);
  readTokens(log, info);
}

function readPart(log: Transcript, part: Json, role: unknown): void {
  if (part.type === 'reasoning') log.text('reasoning', part.text);
  else if (part.type === 'text' && role === 'assistant') log.text('prose', part.text);
  else if (part.type === 'text' && !part.synthetic) log.user(string(part.text) ?? '');
  if (part.type !== 'tool') return;

  const state = object(part.state);
  const id = string(part.callID);
  const step = log.pending(id) ?? log.call(id, part.tool, state.input);
  const child = string(at(state, 'metadata.sessionId'));
  if (child) log.startedBy.set(child, step);
  if (state.status !== 'completed' && state.status !== 'error') return void (step.outcome = 'running');
  const ending = { bare: true, failed: state.status === 'error', exitCode: number(at(state, 'metadata.exit')) };
  log.settle(step, field(state, 'output', 'error') ?? '', ending);
}

function readTokens(log: Transcript, { id, tokens, cost }: Json): void {
  const { input, output, reasoning, cache } = object(tokens);
  log.spend(id, sum(input, at(cache, 'read'), at(cache, 'write')), sum(output, reasoning), cost);
}
