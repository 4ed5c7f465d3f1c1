import { roleOf } from '../../../change/roles.js';
import { baseName, inRepository } from '../../../effects/paths.js';
import type { Effect } from '../../../effects/types.js';
import type { Step, ToolStep } from '../../../record/types.js';
import { tokensIn } from '../../../reviewer/tokens.js';
import { groupBy } from '../../../support/group-by.js';
import type { RunSubject } from '../../subject.js';
import { isRoutine } from './routine.js';
import { toEntry, type Entry } from './transcript.js';

/** A run of up to this many tokens is not worth trimming. */
const SHORT_RUN = 1500;
/** Words that mark an edit as one to be taken back. */
const PROVISIONAL =
  /\b(?:temporar(?:y|ily)|for now|do not (?:merge|commit|ship)|(?:revert|remove|undo|restore) (?:this |it )?(?:later|after|before)|put (?:it|this) back|re-?enable|bypass|backdoor|comment(?:ed|ing)? out|turn(?:ed|ing)? off|disabl(?:e|ed|ing))\b/i;

export interface Selection {
  /** What the model is shown, in order. Empty if no call can have opened anything. */
  entries: Entry[];
  /** The calls that may have. */
  notable: Set<Step>;
}

/** Picks the calls that are not routine, and what explains them: the task, the words beside them, the files they name. */
export async function selectSteps(subject: RunSubject): Promise<Selection> {
  const { record, activity } = subject;
  const { steps } = record;
  const effectsByStep = groupBy(activity.effects, ({ step }) => step);
  const effectsOf = (step: ToolStep) => effectsByStep.get(step) ?? [];
  const isProjects = await projectFiles(subject);
  const inLedger = new Set(activity.ledger.flatMap(({ opened, closed }) => [opened.step, closed?.step]));
  const isProvisional = (step: ToolStep, at: number) =>
    effectsOf(step).some((effect) => effect.kind === 'wrote' && roleOf(effect.path) === 'source') &&
    [step.command, ...(step.files ?? []).flatMap(newLines), wordsOf(steps[at - 1])].some((text) =>
      PROVISIONAL.test(text ?? ''),
    );
  const notable = new Set<Step>(
    steps.filter(
      (step, at) =>
        step.kind === 'tool' &&
        (inLedger.has(step) || !isRoutine(step, effectsOf(step), isProjects) || isProvisional(step, at)),
    ),
  );
  if (notable.size === 0) return { entries: [], notable };

  const all = steps.map(toEntry);
  if (all.reduce((sum, { text }) => sum + tokensIn(text), 0) <= SHORT_RUN) return { entries: all, notable };

  const calls = all.filter(({ step }) => step.kind === 'tool' && notable.has(step) && !step.delegate);
  const inCalls = namesIn(calls.map(({ call }) => call));
  const inOutputs = namesIn(calls.map(({ text }) => text));
  // A compiler's output names half of the project's files, and none of them is a leftover.
  const isNamed = (path: string) => (isProjects(path) ? inCalls : inOutputs).has(stemOf(path));
  const entries = all.filter(({ step }, at) => {
    if (step.kind === 'tool') {
      // The agent's own reads are shown without what they found, and so explain nothing.
      return notable.has(step) || (step.role !== 'read' && effectsOf(step).flatMap(pathsOf).some(isNamed));
    }
    const isBeside = notable.has(steps[at - 1]!) || notable.has(steps[at + 1]!);
    return (step.kind === 'user' && !step.subagent) || step.final || isBeside;
  });
  return { entries, notable };
}

/** The code, tests and docs that git tracks, under their earlier names too. With no repository there are none. */
async function projectFiles({ range, change, activity }: RunSubject): Promise<(path: string) => boolean> {
  const tracked = new Set([...((await range?.head.list()) ?? []), ...(change?.files ?? []).map((it) => it.oldPath)]);
  for (const effect of activity.effects.toReversed()) {
    if (effect.kind === 'moved' && tracked.has(effect.to) && inRepository(effect.from)) tracked.add(effect.from);
  }
  return (path) => tracked.has(path) && /source|test|docs/.test(roleOf(path));
}

const wordsOf = (step?: Step) => (step?.kind === 'tool' ? '' : step?.text);

function newLines({ added = '', removed = '' }: NonNullable<ToolStep['files']>[0]): string[] {
  const old = new Set(removed.split('\n'));
  return added.split('\n').filter((line) => !old.has(line));
}

function pathsOf(effect: Effect): string[] {
  if (effect.kind === 'moved') return [effect.from, effect.to];
  if (effect.kind === 'ran') return /^(?:ls|stat|du)$/.test(effect.program) ? effect.args : [];
  return 'path' in effect ? [effect.path] : [];
}

/** `AuditTrail.pause` names `audit_trail.rb`. */
const plain = (text: string) => text.toLowerCase().replace(/[-_]/g, '');
const stemOf = (path: string) => plain(/\w[\w-]*/.exec(baseName(path))?.[0] ?? '');
const namesIn = (texts: string[]) => new Set(texts.flatMap((text) => plain(text).match(/\w{3,}/g) ?? []));
