import { groupBy } from '../../support/group-by.js';
import { field, object } from '../json.js';
import type { Transcript } from '../steps/transcript.js';
import type { Log, Step } from '../types.js';

/** Makes one record of several files: sub-agents inside their parents, nothing twice, earliest first. */
export function mergeLogs(transcripts: Transcript[]): Log[] {
  const distinct = transcripts.length > 1 ? withoutRepeats(transcripts) : transcripts;
  const runs = adoptSubagents(distinct);
  const start = (log: Transcript) => log.steps.find((step) => step.time)?.time;
  if (runs.every(start)) runs.sort((a, b) => start(a)! - start(b)!);

  const taken = new Set<string>();
  return runs.map((log) => {
    let path = log.path;
    for (let copy = 2; taken.has(path); copy++) path = `${log.path}#${copy}`;
    taken.add(path);
    return finish(log, path);
  });
}

/** The steps of all logs. Runs that overlap in time are interleaved. */
export function stepsOf(logs: Log[]): Step[] {
  return logs.length === 1 ? logs[0]!.steps : inTimeOrder(logs.map(({ steps }) => steps));
}

/** Each list keeps its own order, even where its clock went back. */
function inTimeOrder(lists: Step[][]): Step[] {
  if (!lists.every((steps) => steps.length === 0 || steps.some((step) => step.time))) return lists.flat();
  const timed = lists.flatMap((steps) => {
    let time = steps.find((step) => step.time)?.time ?? 0;
    return steps.map((step) => ({ step, time: (time = Math.max(time, step.time ?? 0)) }));
  });
  return timed.sort((a, b) => a.time - b.time).map(({ step }) => step);
}

/** A session is often supplied twice, or at two lengths, and a resumed one repeats its past. The longest copy wins. */
function withoutRepeats(logs: Transcript[]): Transcript[] {
  const known = new Map<string, Step>();
  const replies = new Set<unknown>();
  const emptied = new Set<Transcript>();
  for (const log of logs.toSorted((a, b) => b.steps.length - a.steps.length)) {
    const counts = new Map<string, number>();
    const fresh = log.steps.filter((step) => {
      const keys = identities(log, step).map((key) => `${counts.set(key, (counts.get(key) ?? 0) + 1).get(key)} ${key}`);
      const twin = keys.map((key) => known.get(key)).find(Boolean);
      if (!twin) keys.forEach((key) => known.set(key, step));
      else if (isUnanswered(twin) && !isUnanswered(step)) Object.assign(twin, step);
      return !twin;
    });
    if (fresh.length < log.steps.length) {
      if (fresh.length === 0) emptied.add(log);
      for (const reply of log.spending.keys()) if (replies.has(reply)) log.spending.delete(reply);
    }
    for (const reply of log.spending.keys()) replies.add(reply);
    log.steps = fresh;
  }
  return logs.filter((log) => !emptied.has(log));
}

const isUnanswered = (step: Step) => step.kind === 'tool' && step.outcome === 'unknown' && step.output === '';

/** The same command may truly run twice, so a step is a repeat only if its time, its call's id or its file agrees too. */
function identities({ session, sha256, path }: Transcript, step: Step): string[] {
  const content = step.kind === 'tool' ? `${step.id} ${step.tool} ${JSON.stringify(step.input)}` : step.text;
  const brief = `${step.kind} ${content.length} ${content.slice(0, 200)} ${content.slice(-100)}`;
  const named = session && (step.kind !== 'tool' || step.id) && `${session} ${step.kind === 'tool' || step.subagent}`;
  const file = `${sha256} ${/#\d+$/.exec(path)?.[0]}`;
  return [step.time, named, file].filter(Boolean).map((scope) => `${scope} ${brief}`);
}

function adoptSubagents(logs: Transcript[]): Transcript[] {
  const sessions = new Map<string | undefined, Transcript>();
  for (const log of logs) if (log.session && log.session !== log.parentSession) sessions.set(log.session, log);
  const rootOf = (log: Transcript) => {
    const line = new Set([log]);
    for (const member of line) line.add(sessions.get(member.parentSession) ?? member);
    const root = [...line].at(-1)!;
    return sessions.has(root.parentSession) ? log : root;
  };
  const families = new Map(logs.filter((log) => rootOf(log) === log).map((root) => [root, [root]]));
  for (const log of logs) if (!families.has(log)) families.get(rootOf(log))!.push(log);

  for (const [root, family] of families) {
    if (family.length > 1) root.steps = inTimeOrder(family.map(({ steps }) => steps));
    for (const child of family.slice(1)) {
      child.spending.forEach((usage, reply) => root.spending.set(reply, usage));
      child.startedBy.forEach((call, id) => root.startedBy.set(id, call));
      child.prompts.forEach((prompt, id) => root.prompts.set(id, prompt));
      child.problems.forEach((problem) => root.lacks(`${child.path}: ${problem}`));
    }
    if (root.parentSession) root.lacks("It is a sub-agent's log, without the session that started it.");
  }
  return [...families.keys()];
}

/** Gives each sub-agent's steps its name, and notes on the call that started it that they are here. */
function nameSubagents({ steps, startedBy, prompts }: Transcript): void {
  const calls = steps.filter((step) => step.kind === 'tool').filter(({ delegate }) => delegate);
  const byPrompt = groupBy(calls, ({ input }) => field(object(input), 'prompt', 'message')?.trim() ?? '');
  for (const [id, prompt] of prompts) {
    const call = startedBy.get(id) ?? byPrompt.get(prompt.trim())?.shift();
    if (call) startedBy.set(id, call);
  }
  for (const step of steps) {
    const delegate = step.subagent === undefined ? undefined : startedBy.get(step.subagent)?.delegate;
    if (!delegate) continue;
    delegate.recorded = true;
    step.subagent = delegate.name;
  }
}

function finish(log: Transcript, path: string): Log {
  const { format, agent, cwd, steps, problems, partial, sha256 } = log;
  nameSubagents(log);
  steps.forEach((step, index) => {
    step.log = path;
    step.index = index + 1;
  });
  const closing = steps.findLast((step) => !step.subagent && (step.kind === 'prose' || isWork(step)));
  if (closing?.kind === 'prose') closing.final = true;
  return { path, format, agent, cwd, steps, usage: totalUsage([...log.spending.values()]), problems, partial, sha256 };
}

const isWork = (step: Step) =>
  step.kind === 'tool' && step.role !== 'other' && !step.command?.includes('COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT');

export function totalUsage(parts: Log['usage'][]): Log['usage'] {
  return parts.reduce((all, part) => {
    if (!all || !part) return all ?? part;
    return {
      inputTokens: all.inputTokens + part.inputTokens,
      outputTokens: all.outputTokens + part.outputTokens,
      usd: (all.usd ?? part.usd) === undefined ? undefined : (all.usd ?? 0) + (part.usd ?? 0),
    };
  }, undefined);
}
