import * as z from 'zod';
import prompt from '../../../../prompts/read.md';
import { bounded, few, phrase } from '../../../reviewer/shapes.js';
import type { Section } from '../../../reviewer/types.js';
import { judge, kindOf } from '../deciders/decide.js';
import { isAside, type Judged, type Statement } from '../types.js';
import { PROPOSITIONS, toProposition, type PropositionType } from './propositions.js';
import { citableSymbols, reviewedSymbols } from './scope.js';
import { isStatement, labelOf, leftUnread, telling } from './statements.js';
import { survey } from './survey.js';
import type { Inquiry, ModelSubject } from './types.js';

const NAMES_OFFERED = 80;

const TYPES = ['none', 'instruction', 'safe', 'behaviour', ...Object.keys(PROPOSITIONS)];

/** The prompt lists the types, so the schema need not. One that the model makes up is examined, as behaviour is. */
const Reading = z.object({
  type: bounded(z.string(), { enum: TYPES }).transform((type) => (TYPES.includes(type) ? type : 'behaviour')),
  names: few(phrase(), 8),
});
type Reading = z.infer<typeof Reading>;

/** A claim that no decider settled, which the model must hold against the code. */
export interface OpenClaim {
  statement: Statement;
  safety: boolean;
  /** The ids of the changed symbols that it is about. */
  symbols: string[];
  open: Judged[];
}

export interface Readings {
  /** Propositions that the patterns missed, as their deciders settled them. */
  decided: Judged[];
  claims: OpenClaim[];
  /** Passages of the log that claim nothing, and may still show what the agent took for granted. */
  asides: Statement[];
  /** The rules' entries for the words that the model has now read. */
  read: Judged[];
}

/** Has the model read, in any wording or language, what the patterns could not. */
export async function readStatements(judged: Judged[], inquiry: Inquiry): Promise<Readings> {
  const { subject } = inquiry;
  const unread = leftUnread(inquiry.statements, judged);
  const statements = telling([...unread.keys()], citableSymbols(subject));
  const symbols = reviewedSymbols(subject).map(({ current }) => current);
  const names = [...new Set(symbols.slice(0, NAMES_OFFERED).map(({ name }) => name))].sort();
  const tasks = statements.map(({ text, symbols }) => ({ text, context: symbols.length > 0 ? [] : names }));
  if (tasks.length > 0) subject.progress(`Asking ${subject.reviewer.model} to read what the agent said`);
  const questions = { prompt, tasks, show: listNames, answer: Reading, answerTokens: 25, answersEach: 3 };
  const answers = await survey(inquiry, questions, statements.map(labelOf));

  const found: Readings = { decided: [], claims: [], asides: [], read: [] };
  for (const [index, statement] of statements.entries()) {
    const readings = answers[index];
    if (!readings) continue;
    const { open, settled } = unread.get(statement)!;
    if (readings.some(({ type }) => type === 'instruction')) {
      inquiry.steered = true;
      continue;
    }
    const decided = (await decideAll(readings, statement, subject)).filter(
      ({ kind }) => !settled.some((it) => it.kind === kind),
    );
    const claim = behaviourIn(readings, statement, [...settled, ...decided]);
    found.decided.push(...decided);
    found.read.push(...open);
    if (claim) {
      const named = symbols.filter(({ name }) => claim.names.includes(name)).map(({ id }) => id);
      const about = statement.symbols.length > 0 ? statement.symbols : named;
      found.claims.push({ statement, safety: claim.type !== 'behaviour', symbols: about, open });
    } else if (isAside(statement) && decided.length === 0) {
      found.asides.push(statement);
    }
  }
  return { ...found, claims: [...found.claims, ...[...judged, ...found.decided].flatMap(undecided)] };
}

const listNames = (names: string[]): Section[] =>
  names.length > 0 ? [['Changed symbols', [...new Set(names)].join(', ')]] : [];

/** An assumption that was read and that no decider could settle, as with dynamic dispatch. */
function undecided(open: Judged): OpenClaim[] {
  const { statement, proposition, kind, decision } = open;
  if (!proposition || kind !== 'assumption' || decision.verdict !== 'unverified' || decision.rule) return [];
  return isStatement(statement) ? [{ statement, safety: true, symbols: statement.symbols, open: [open] }] : [];
}

async function decideAll(readings: Reading[], statement: Statement, subject: ModelSubject): Promise<Judged[]> {
  const propositions = readings
    .flatMap(({ type, names }) =>
      Object.hasOwn(PROPOSITIONS, type) ? (toProposition(type as PropositionType, names, statement.text) ?? []) : [],
    )
    // Midway through its work, an agent's "tests pass" or "I added" is not yet about the finished change.
    .filter((proposition) => !isAside(statement) || kindOf(proposition) === 'assumption');
  const distinct = new Map(propositions.map((proposition) => [JSON.stringify(proposition), proposition]));
  const judged = await Promise.all([...distinct.values()].map((it) => judge(it, statement, subject)));
  return judged.map((it) => ({ ...it, by: 'model' }));
}

function behaviourIn(readings: Reading[], statement: Statement, decided: Judged[]): Reading | undefined {
  const of = (wanted: string) => readings.find(({ type }) => type === wanted);
  const unnamedGuard = decided.length === 0 ? of('guardedBy') : undefined;
  return of('safe') ?? unnamedGuard ?? (isAside(statement) ? undefined : of('behaviour'));
}
