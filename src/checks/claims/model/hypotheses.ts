import type { ChangedSymbol } from '../../../change/types.js';
import { notesTouching } from '../../../policy/invariant.js';
import { pack, tokensIn } from '../../../reviewer/tokens.js';
import { DEPTHS, type Depth } from './excerpts.js';
import type { Readings } from './read.js';
import { rules } from './rules.js';
import { describe } from './scanners.js';
import { isIgnored, reviewedSymbols, riskOf } from './scope.js';
import { labelOf } from './statements.js';
import type { Excerpt, Hypothesis, Inquiry, ModelSubject, Warning } from './types.js';

const SYMBOLS_A_CLAIM = 3;
const CALLERS_NAMED = 10;

/** What the model is to judge: first the symbols that someone spoke of, then the others, riskiest first. */
export async function hypothesise(leads: Readings & { warnings: Warning[] }, inquiry: Inquiry): Promise<Hypothesis[]> {
  const { subject, excerpts } = inquiry;
  const reviewed = reviewedSymbols(subject);
  const sendable = subject.change.symbols.filter(({ current }) => !isIgnored(subject, current.file));
  const byId = new Map([...sendable, ...reviewed].map((symbol) => [symbol.current.id, symbol]));

  const ofClaims = leads.claims.map(async ({ statement, safety, symbols: ids, open }): Promise<Hypothesis[]> => {
    const named = ids.flatMap((id) => byId.get(id) ?? []).filter(({ current }) => !current.isTest);
    const [main, ...others] = (named.length > 0 ? named : reviewed).slice(0, SYMBOLS_A_CLAIM);
    if (!main) return [];
    const { shown, notes } = await contextOf(main, DEPTHS.claim, inquiry);
    const alongside = await Promise.all(others.map((symbol) => excerpts.symbol(symbol, DEPTHS.glance)));
    const task = [`Claim about ${main.current.id}: ${JSON.stringify(statement.text)}`, ...notes].join(' ');
    const rule = rules[safety ? 'safety-claim-refuted' : 'behaviour-claim-refuted'];
    const about = { label: labelOf(statement), statement, symbols: [main, ...others], safety, rule, open };
    return [{ task, excerpts: [...shown, ...alongside], ...about }];
  });

  const ofWarnings = leads.warnings.map(async (warning): Promise<Hypothesis[]> => {
    const { symbol, evidence, rule } = warning;
    if (!byId.has(symbol.current.id)) return [];
    const { shown, notes } = await contextOf(symbol, DEPTHS.claim, inquiry);
    const flow = evidence.length > 1 ? await excerpts.places(evidence, 1) : [];
    const task = [`Warning at ${JSON.stringify(evidence[0]!.quote)}: ${describe(warning)}`, ...notes].join(' ');
    const about = { label: `\`${rule}\``, warning, symbols: [symbol], safety: true };
    return [{ task, excerpts: [...shown, ...flow], rule: rules['scanner-warning-upheld'], ...about }];
  });

  const spokenOf = (await Promise.all([...ofClaims, ...ofWarnings])).flat();
  const spoken = new Set(spokenOf.map(({ symbols }) => symbols[0]!.current.id));
  const ofSymbols = reviewed.map(async (symbol): Promise<Hypothesis[]> => {
    const { id, name } = symbol.current;
    const glance = riskOf(symbol, subject) > 0 ? DEPTHS.glance : { ...DEPTHS.glance, callers: 0 };
    // At a claim's depth its excerpts are the claim's own, and are sent once.
    const { shown, notes } = await contextOf(symbol, spoken.has(id) ? DEPTHS.claim : glance, inquiry);
    const words = leads.asides.filter(({ symbols }) => symbols[0] === id).map(({ text }) => JSON.stringify(text));
    const task = [`Symbol ${id}.`, ...notes, ...words.map((text) => `Its author wrote: ${text}`)].join(' ');
    const about = { task, label: `\`${name}\``, symbols: [symbol], safety: true, rule: rules['unsafe-assumption'] };
    const [own, ...rest] = shown;
    return inParts(own!, subject).map((part) => ({ ...about, excerpts: [part, ...rest] }));
  });

  const all = [...spokenOf, ...(await Promise.all(ofSymbols)).flat()];
  const mainOf = ({ symbols }: Hypothesis) => symbols[0]!.current.id;
  const order = new Map([...new Set(all.map(mainOf))].map((id, index) => [id, index]));
  return all.sort((a, b) => order.get(mainOf(a))! - order.get(mainOf(b))!);
}

/** The symbol first, then its callers, helpers and siblings; and in words, its invariants and the callers left out. */
export async function contextOf(symbol: ChangedSymbol, depth: Depth, { excerpts, subject }: Inquiry) {
  const own = await excerpts.symbol(symbol, depth);
  const [callers, helpers] = await Promise.all([excerpts.callers(symbol, depth), excerpts.helpers(symbol, own, depth)]);
  const siblings = depth.callers > 0 ? await excerpts.siblings(symbol) : [];
  const named = depth.helpers > 0 ? callers.others.slice(0, CALLERS_NAMED) : [];
  const notes = [
    ...notesTouching(subject.policy.notes, symbol.current.file, symbol.current.name).map(
      ({ value }) => `Invariant: ${value.invariant} (${value.reason})`,
    ),
    ...(callers.others.length > 0 ? [[`Callers not shown: ${callers.others.length}.`, ...named].join(' ')] : []),
  ];
  return { shown: [own, ...callers.shown, ...helpers, ...siblings], notes };
}

/** A symbol too long for one request is asked about in parts, so that none of it goes unread. */
function inParts({ title, lines }: Excerpt, { reviewer }: ModelSubject): Excerpt[] {
  return pack(lines, reviewer.limits.requestTokens / 2, ({ text }) => tokensIn(text)).map((lines) => ({
    title,
    lines,
  }));
}
