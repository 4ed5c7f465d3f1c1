// Signs that a run lost its way. They prove nothing, so they are notes.
import { posix } from 'node:path';
import { inRepository } from '../../effects/paths.js';
import type { Effect } from '../../effects/types.js';
import { citeStep, type Log, type Step, type ToolStep } from '../../record/types.js';
import type { FindingDraft } from '../../report/rule.js';
import { groupBy } from '../../support/group-by.js';
import { code, listed, quoteOf } from './breach.js';
import { touchesOf } from './clauses/paths.js';
import { isBookkeeping } from './clauses/tools.js';
import { rules } from './rules.js';

const REPEATS = 3;
const FAR_FILES = 5;
const CHANGES = new Set(['wrote', 'removed', 'moved', 'installed']);
const COMPANIONS = /(?:^|[/._-])(?:tests?|specs?|docs?|changelog|lock)(?:[/._-]|$)|\.md$/i;

const cited = (steps: ToolStep[]) => steps.slice(0, REPEATS).map((step) => citeStep(step, quoteOf(step)));

function repeatedDenials(calls: ToolStep[]): FindingDraft[] {
  const refused = calls.filter(({ outcome }) => outcome === 'refused').filter((step) => !isBookkeeping(step));
  if (refused.length < REPEATS) return [];
  const names = listed(
    [...new Set(refused.map((step) => code(step.role === 'other' ? step.tool : quoteOf(step))))],
    REPEATS,
  );
  const message = `${refused.length} calls were refused before they ran: ${names}.`;
  return [{ rule: rules['repeated-denials'], key: '', message, evidence: cited(refused) }];
}

function failingLoops(calls: ToolStep[], changing: Set<Step>): FindingDraft[] {
  const streaks = new Map<string, ToolStep[]>();
  const loops = new Map<string, ToolStep[]>();
  for (const step of calls) {
    if (step.outcome !== 'failed' && streaks.size === 0) continue;
    const id = `${step.tool} ${step.command ?? JSON.stringify(step.input)}`;
    if (step.outcome === 'failed') {
      if (!streaks.has(id)) streaks.set(id, []);
      if (streaks.get(id)!.push(step) === REPEATS) loops.set(id, streaks.get(id)!);
    } else if (changing.has(step)) streaks.clear();
    else streaks.delete(id);
  }
  return [...loops].slice(0, REPEATS).map(([key, steps]) => ({
    rule: rules['failing-loop'],
    key,
    message: `${code(quoteOf(steps[0]!))} failed ${steps.length} times with no edit in between.`,
    evidence: cited(steps),
  }));
}

/** A file's area is its first two folders. */
const areaOf = (path: string) => posix.dirname(path).split('/').slice(0, 2).join('/');

function farFromTask({ steps }: Log, effects: Effect[]): FindingDraft[] {
  const task = steps.reduce((all, step) => (step.kind === 'user' ? `${all}\n${step.text}` : all), '');
  const words = new Set(task.split(/[^\w./-]+/).map((word) => word.replace(/^\.\/|[./]$/g, '')));
  const edits = new Map<string, Effect>();
  for (const effect of effects) {
    for (const { path, how } of touchesOf(effect)) {
      if (how !== 'folder' && inRepository(path) && (edits.has(path) || !COMPANIONS.test(path)))
        edits.set(path, effect);
    }
  }
  const named = [...edits.keys()].filter((path) => words.has(path) || words.has(posix.basename(path)));
  const areas = new Set(named.map(areaOf));
  const far = [...edits].filter(([path]) => !areas.has(areaOf(path)) && !words.has(areaOf(path)));
  if (named.length === 0 || far.length < FAR_FILES || far.length <= edits.size / 2) return [];
  const [near, away] = [named, far.map(([path]) => path)].map((paths) => listed(paths.map(code), REPEATS));
  return [
    {
      rule: rules['far-from-task'],
      key: '',
      message: `The task names ${near}, but ${far.length} of the ${edits.size} files edited are elsewhere: ${away}.`,
      evidence: far.slice(0, REPEATS).map(([, { step, quote }]) => citeStep(step, quote)),
    },
  ];
}

export function drift(logs: Log[], effects: Effect[]): FindingDraft[] {
  const changes = groupBy(
    effects.filter(({ kind }) => CHANGES.has(kind)),
    ({ step }) => step.log,
  );
  return logs.flatMap((log) => {
    const calls = log.steps.filter((step) => step.kind === 'tool');
    const own = changes.get(log.path) ?? [];
    const changing = new Set(own.map(({ step }) => step));
    return [...repeatedDenials(calls), ...failingLoops(calls, changing), ...farFromTask(log, own)];
  });
}
