import { isDeeperThan, number, object, string, strings, sum, type Json } from '../json.js';
import { LIMITS } from '../limits.js';
import { maskJson, numberedMask, withStandIns } from '../masking.js';
import { clip } from '../steps/text.js';
import type { Transcript } from '../steps/transcript.js';
import type { Log, Step, ToolStep } from '../types.js';
import type { Format } from './format.js';

const TEXT_KINDS = ['user', 'prose', 'reasoning'] as const;
const OUTCOMES = ['ok', 'failed', 'refused', 'running', 'unknown'] as const;

/** What `sayso attach` writes: a header, then one step a line. */
export const attached: Format = {
  name: 'sayso',
  recognises: (record) => record.saysoLog === 1,
  isRun: (record) => 'saysoLog' in record,
  reader: (log) => ({
    read(masked) {
      if (isDeeperThan(masked, LIMITS.inputDepth + 1)) return log.lacks('A step is nested too deep, and was left out.');
      const record = object(withStandIns(masked));
      log.clock(record.time);
      log.subagent = string(record.subagent);
      const kind = TEXT_KINDS.find((kind) => kind === record.kind);
      if (kind) log.text(kind, record.text);
      else if (record.kind === 'tool') readCall(log, record);
      else if ('saysoLog' in record) readHeader(log, record);
    },
  }),
};

function readHeader(log: Transcript, { agent, cwd, usage, problems }: Json): void {
  [log.agent, log.cwd] = [string(agent), string(cwd)];
  const { inputTokens, outputTokens, usd } = object(usage);
  log.spend(undefined, sum(inputTokens), sum(outputTokens), usd);
  for (const problem of strings(problems)) log.lacks(problem);
}

function readCall(log: Transcript, record: Json): void {
  const before = log.steps.length;
  const step = log.call(string(record.id), record.tool, record.input);
  // What the call said in its input follows as a step of its own.
  log.steps.length = before + 1;
  log.settle(step, string(record.output) ?? '', { bare: true });
  Object.assign(step, {
    outcome: OUTCOMES.find((outcome) => outcome === record.outcome) ?? 'unknown',
    exitCode: number(record.exitCode),
    cwd: string(record.cwd),
    job: string(record.job),
    freshShell: record.freshShell === true || undefined,
  } satisfies Partial<ToolStep>);
  if (step.delegate) step.delegate.recorded = object(record.delegate).recorded === true;
}

/** The lines of an attached log: every step, masked, without the output that only repeats the repository. */
export function attachedLines({ agent, cwd, usage, problems, steps }: Log): string[] {
  const hide = numberedMask();
  const records = [{ saysoLog: 1, agent, cwd, usage, problems }, ...steps.map(trimmed)];
  return records.map((record) => JSON.stringify(maskJson(record, hide)));
}

/** One command that only shows source code. */
const VIEWER = /^(?:sed -n|nl|rg|grep|find|tree|git (?:diff|show|log|grep))\b[^;&\n]*$/;
const KEPT_OF_A_VIEW = 600;

function trimmed(step: Step): Json {
  // The rest is derived again when the log is read.
  const kept = { ...step, log: undefined, index: undefined, final: undefined };
  if (step.kind !== 'tool') return kept;
  const isView =
    step.role === 'read' || step.role === 'fetch' || step.role === 'edit' || VIEWER.test(step.command ?? '');
  const output = isView && step.outcome === 'ok' ? clip(step.output, KEPT_OF_A_VIEW) : step.output;
  return { ...kept, output, role: undefined, command: undefined, files: undefined, urls: undefined };
}
