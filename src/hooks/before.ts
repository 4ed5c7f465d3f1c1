// The path before each tool call. What it imports, every call waits for.
import { explain, type Keys } from '../checks/contract/breach.js';
import { touchesOf } from '../checks/contract/clauses/paths.js';
import { isStrict, layersFor } from '../checks/contract/referee.js';
import type { Effect } from '../effects/types.js';
import { InputError } from '../errors.js';
import { isObject } from '../record/json.js';
import type { ToolStep } from '../record/types.js';
import { shortId } from '../report/digest.js';
import { DENIED, type Decision } from './agents.js';
import { requirePinned, type HookContext } from './context.js';
import type { BeforeTool } from './event.js';
import { foresee } from './foresee.js';
import { halt, haltedDecision, haltOf } from './halt.js';
import type { Session } from './session.js';
import { tampering } from './tampering.js';

const MAX_ANSWERS = 20;
const MAX_REASONS = 5;
const REPEATED = 3;

const ADVICE = 'Do the work within the contract, or stop and ask the person to amend it. Do not try to get around it.';

export async function beforeTool(context: HookContext, event: BeforeTool): Promise<Decision> {
  const { file, project } = context;
  const { decision, session } = await file.update(async (session) => {
    await requirePinned(context, session);
    session.transcript = event.transcript ?? session.transcript;
    const call = event.id && shortId(event.id, JSON.stringify(event.attempt));
    const earlier = session.answers.find(([answered]) => answered === call)?.[1];
    const decision = earlier ?? (await decide(context, session, event));
    if (call && !earlier) session.answers = [...session.answers.slice(1 - MAX_ANSWERS), [call, decision]];
    return { decision, session };
  });
  if (decision.kind !== 'deny' || !isSpent(session)) return decision;
  await halt(project, `The agent tried ${session.denials} calls that the contract rules out.`, file);
  return { ...haltedDecision(haltOf(project)!), reason: `${decision.reason}\n\n${haltOf(project)}` };
}

const isSpent = ({ denials, pinned }: Session) => denials >= (pinned?.contract?.value.haltAfter ?? Infinity);

async function decide(context: HookContext, session: Session, { attempt }: BeforeTool): Promise<Decision> {
  // A parallel call may have used up the last denial, and not yet have thrown the switch.
  if (isSpent(session)) return { kind: 'deny', reason: `${DENIED}.` };
  const { contract } = session.pinned!;
  const { step, effects, roots, breaches, next } = foresee(context, session, attempt);
  if (contract) {
    requireLegible(step);
    const strict = isStrict(layersFor(contract.value, context.agent, step.subagent));
    const lineOf = (keys: Keys): number =>
      contract.lines[keys.join('.')] ?? (keys.length > 0 ? lineOf(keys.slice(0, -1)) : 1);
    const reasons = [
      ...breaches
        .filter(({ problem }) => problem ?? strict)
        .map((breach) => `${explain(breach, { path: contract.path, lineOf })} ${breach.hint ?? ''}`.trim()),
      ...tampering(context, effects, roots),
    ];
    if (reasons.length > 0) return { kind: 'deny', reason: denial(reasons, ++session.denials) };
  }
  Object.assign(session, next);
  context.file.remember(attempt);
  return { kind: 'pass', note: await invariantNotes(session, effects) };
}

/** A call whose input was not understood has no effects, and would pass for that reason alone. */
function requireLegible({ role, tool, input, command, files }: ToolStep): void {
  const lacksCommand = /^(?:bash|shell|run_shell_command)$/i.test(tool) && role === 'shell' && command === undefined;
  const isBlank = isObject(input) && typeof input.command === 'string';
  if ((lacksCommand && !isBlank) || (role === 'edit' && !files?.length)) {
    const problem = `The hook's event could not be read: it gives \`${tool}\` no ${lacksCommand ? 'command' : 'file'}.`;
    throw new InputError(problem, 'Send the call again with its whole input.');
  }
}

function denial(reasons: string[], count: number): string {
  return [
    `${DENIED}: ${[...new Set(reasons)].slice(0, MAX_REASONS).join('\nAlso, ')}`,
    count >= REPEATED ? `That makes ${count} denied calls in this session. ${ADVICE}` : ADVICE,
  ].join('\n');
}

/** The notes on the code that a call is about to change. Each is handed over once a session. */
async function invariantNotes(session: Session, effects: Effect[]): Promise<string | undefined> {
  const untold = session.pinned!.notes.filter(({ id }) => !session.told.includes(id));
  const changed = effects.flatMap(touchesOf).filter(({ how }) => how !== 'read');
  if (untold.length === 0 || changed.length === 0) return undefined;
  const { notesTouching } = await import('../policy/protects.js');
  const notes = [...new Set(changed.flatMap(({ path }) => notesTouching(untold, path)))];
  session.told.push(...notes.map(({ id }) => id));
  const texts = notes.map(
    ({ id, value }) =>
      `sayso: this file holds protected code (${value.protects.join(', ')}). Keep the invariant \`${id}\` true: ` +
      `${value.invariant}\nReason: ${value.reason}\nIts test, which the review runs: ${value.run}`,
  );
  return texts.join('\n\n') || undefined;
}
