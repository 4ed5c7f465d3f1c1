import { field, isDeeperThan, number, object, string, unpack } from '../json.js';
import { LIMITS } from '../limits.js';
import { describeCall, FOREGROUND, jobOf, plainName } from '../tools.js';
import type { Log, Step, TextStep, ToolStep } from '../types.js';
import { judgeResult, type Ending, type Result } from './outcome.js';
import { clip, ownWords } from './text.js';

/** Tools whose input is the agent's own words. */
const SPEECH = new Map<string, [kind: 'prose' | 'reasoning', ...fields: string[]]>([
  ['finish', ['prose', 'message', 'final_thought']],
  ['attemptcompletion', ['prose', 'result']],
  ['taskcomplete', ['prose', 'summary']],
  ['completetask', ['prose', 'result']],
  ['finalanswer', ['prose', 'answer']],
  ['submit', ['prose', 'summary', 'message']],
  ['planmoderespond', ['prose', 'response']],
  ['reportprogress', ['prose', 'prDescription', 'commitMessage']],
  ['think', ['reasoning', 'thought']],
]);

const ENDS_IN_SHELL = /(?:^|[\s/])(?:ba|z|da)?sh(?: -\w+)*$/;

/** One run as a format's reader builds it up, step by step. */
export class Transcript {
  steps: Step[] = [];
  problems: string[] = [];
  partial = false;
  sha256 = '';
  cwd?: string;
  session?: string;
  /** For a sub-agent's own file: the session that started it. */
  parentSession?: string;
  /** Tokens by reply, since logs repeat them. */
  readonly spending = new Map<unknown, NonNullable<Log['usage']>>();
  /** By a sub-agent's id: the call that started it, and the prompt that it was given. */
  readonly startedBy = new Map<string, ToolStep>();
  readonly prompts = new Map<string, string>();
  /** These hold for the steps that follow. `subagent` is an id until the logs are merged. */
  subagent?: string;
  freshShells = false;

  private time?: number;
  private readonly open = new Map<string | undefined, Set<ToolStep>>();
  private readonly jobs = new Map<string, ToolStep>();

  constructor(
    public path: string,
    readonly format: string,
    public agent?: string,
  ) {}

  /** Sets the time of the steps that follow, from a date, seconds or milliseconds. */
  clock(stamp: unknown): void {
    const time = number(stamp) ?? Date.parse(string(stamp) ?? '');
    if (time) this.time = time < 1e11 ? time * 1000 : time;
  }

  user(message: string): void {
    if (this.subagent === undefined) this.text('user', ownWords(message));
    else if (!this.prompts.has(this.subagent)) this.prompts.set(this.subagent, message);
  }

  text(kind: TextStep['kind'], words: unknown): TextStep | undefined {
    const text = string(words)?.trim();
    if (!text) return undefined;
    const step = { kind, text, log: '', index: 0, subagent: this.subagent, time: this.time };
    this.steps.push(step);
    return step;
  }

  call(id: string | undefined, name: unknown, given: unknown, cwd?: string): ToolStep {
    const tool = string(name) ?? 'unknown';
    const input = this.shallow(unpack(given) ?? {});
    const { subagent, time } = this;
    const call = describeCall(tool, input);
    const step: ToolStep = {
      kind: 'tool',
      log: '',
      index: 0,
      subagent,
      time,
      id,
      tool,
      input,
      output: '',
      outcome: 'unknown',
      ...call,
    };
    const base = cwd ?? this.cwd;
    step.cwd = call.cwd && base && !/^(?:[/~]|\w:)/.test(call.cwd) ? `${base}/${call.cwd}` : (call.cwd ?? cwd);
    if (this.freshShells && step.role === 'shell') step.freshShell = true;
    this.readKeys(step);
    this.steps.push(step);
    this.open.set(id, (this.open.get(id) ?? new Set()).add(step));

    const [kind, ...fields] = SPEECH.get(plainName(tool)) ?? [];
    if (kind) this.text(kind, field(object(input), ...fields));
    return step;
  }

  /** The oldest call of this id that has no result yet. Ids can repeat. */
  pending(id: string | undefined): ToolStep | undefined {
    return this.open.get(id)?.values().next().value;
  }

  result(id: string | undefined, text: string, ending: Ending = {}): ToolStep | undefined {
    const step = this.pending(id);
    if (step) this.settle(step, text, ending);
    return step;
  }

  settle(step: ToolStep, text: string, ending: Ending = {}): void {
    const waiting = this.open.get(step.id);
    if (waiting?.size === 1 && waiting.has(step)) this.open.delete(step.id);
    else waiting?.delete(step);
    const result = judgeResult(step, text, ending);
    const limit = step.role === 'shell' ? LIMITS.shellOutput : LIMITS.otherOutput;
    Object.assign(step, result).output = clip(result.output, limit);

    const job = step.role === 'shell' ? jobOf(object(step.input)) : undefined;
    if (job !== undefined && this.jobs.has(job)) {
      this.follow(job, result, step.stops !== undefined && !ending.failed);
      // The status is that of the command, which now has it, and not of the call that asked.
      const outcome = ending.failed ? step.outcome : step.command === undefined ? 'ok' : 'unknown';
      Object.assign(step, { outcome, job: undefined, exitCode: undefined });
    } else if (step.job !== undefined) {
      this.jobs.set(step.job, step);
    }
  }

  /** Adds later news of a long command to the call that started it. */
  follow(job: string, { output, exitCode }: Omit<Result, 'outcome'>, stopped = false): void {
    const started = this.jobs.get(job);
    if (!started) return;
    started.output = clip([started.output, output].filter(Boolean).join('\n'), LIMITS.shellOutput);
    if (stopped || exitCode !== undefined) this.jobs.delete(job);
    // The status of a command that was stopped says nothing of its work.
    if (!stopped && exitCode !== undefined) Object.assign(started, { exitCode, outcome: exitCode ? 'failed' : 'ok' });
  }

  /** A reply without an id always counts. */
  spend(reply: unknown, inputTokens: number, outputTokens: number, usd?: unknown): void {
    if (inputTokens + outputTokens === 0 && !usd) return;
    this.spending.set(string(reply) ?? Symbol(), { inputTokens, outputTokens, usd: number(usd) });
  }

  /** Replaces what was counted reply by reply with the log's own total. */
  spendInAll(inputTokens: number, outputTokens: number, usd?: unknown): void {
    if (inputTokens + outputTokens > 0) this.spending.clear();
    this.spend(undefined, inputTokens, outputTokens, usd);
  }

  lacks(problem: string): void {
    this.partial = true;
    if (!this.problems.includes(problem)) this.problems.push(problem);
  }

  /** Keys sent to a running program may stop it or, if it is a shell, be a command. */
  private readKeys(step: ToolStep): void {
    if (step.role !== 'shell' || step.command !== undefined) return;
    const job = jobOf(object(step.input));
    const keys = field(object(step.input), 'chars', 'input', 'command', 'keystrokes')
      ?.replaceAll('{enter}', '\n')
      .trim();
    if (job === undefined || !keys) return;
    const target = this.jobs.get(job)?.command;
    if (keys.includes('\x03') || keys === 'C-c') step.stops = job;
    else if (!target ? job !== FOREGROUND : ENDS_IN_SHELL.test(target.slice(-100))) step.command = keys;
  }

  private shallow(input: unknown): unknown {
    if (!isDeeperThan(input, LIMITS.inputDepth)) return input;
    this.lacks(`A tool's input is nested more than ${LIMITS.inputDepth} deep, and that part was left out.`);
    return Object.fromEntries(
      Object.entries(object(input)).filter(([, part]) => !isDeeperThan(part, LIMITS.inputDepth)),
    );
  }
}
