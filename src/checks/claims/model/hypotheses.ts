import { roleOf } from '../../../change/roles.js';
import type { ChangedSymbol } from '../../../change/types.js';
import { notesTouching } from '../../../policy/protects.js';
import { pack, tokensIn } from '../../../reviewer/tokens.js';
import { groupBy } from '../../../support/group-by.js';
import { DEPTHS, type Depth } from './excerpts.js';
import { startOf } from './listing.js';
import type { OpenClaim, Readings } from './read.js';
import { rules } from './rules.js';
import { describe } from './scanners.js';
import { citableSymbols, reviewedSymbols, riskOf } from './scope.js';
import { labelOf } from './statements.js';
import type { Hypothesis, Inquiry, Warning } from './types.js';

const SYMBOLS_A_CLAIM = 3;
const CALLERS_NAMED = 10;
/** Of a config file, or of a symbol that a claim only touches on. */
const ASIDE_LINES = 80;

const quoted = (words: string) => JSON.stringify(words.replace(/\s+/g, ' '));
const isClass = ({ current }: ChangedSymbol) => Number(current.kind === 'class');

/** What the model is to judge: first the symbols that someone spoke of, then the others, riskiest first. */
export async function hypothesise(leads: Readings & { warnings: Warning[] }, inquiry: Inquiry): Promise<Hypothesis[]> {
  const { subject } = inquiry;
  const reviewed = reviewedSymbols(subject);
  const byId = new Map([...citableSymbols(subject), ...reviewed].map((symbol) => [symbol.current.id, symbol]));
  const namesakes = groupBy(byId.values(), ({ current }) => current.name);
  const nameOf = ({ current: { id, name, kind } }: ChangedSymbol) =>
    kind === 'hunk' || namesakes.get(name)!.length > 1 ? id : name;
  const ofClaims = leads.claims.flatMap((claim) => {
    // "`Shop.buy`" names the class too, and is about the method.
    const named = claim.symbols.flatMap((id) => byId.get(id) ?? []).sort((a, b) => isClass(a) - isClass(b));
    const symbols = (named.length > 0 ? named : reviewed).slice(0, SYMBOLS_A_CLAIM);
    const title = named[0] ? `Claim about ${nameOf(named[0])}` : 'Claim';
    return symbols.length > 0 ? ofClaim(title, claim, symbols, inquiry) : [];
  });
  const ofWarnings = leads.warnings
    .filter(({ symbol }) => byId.has(symbol.current.id))
    .map((it) => ofWarning(it, inquiry));
  const spokenOf = await Promise.all([...ofClaims, ...ofWarnings]);

  const mainOf = ({ symbols }: Hypothesis) => symbols[0]!.current.id;
  const spoken = new Set(spokenOf.map(mainOf));
  const silent = reviewed.map((symbol) => {
    const glance = riskOf(symbol, subject) > 0 ? DEPTHS.glance : { ...DEPTHS.glance, callers: 0 };
    const asides = leads.asides.filter(({ symbols }) => symbols[0] === symbol.current.id);
    const words = asides.map(({ text }) => quoted(text)).join(' ');
    const task = `Symbol ${nameOf(symbol)}.${words && ` Its author wrote: ${words}`}`;
    // At a claim's depth its excerpts are the claim's own, and are sent once.
    return ofSymbol(task, symbol, spoken.has(symbol.current.id) ? DEPTHS.claim : glance, inquiry);
  });
  return [...groupBy([...spokenOf, ...(await Promise.all(silent)).flat()], mainOf).values()].flat();
}

async function ofClaim(
  title: string,
  claim: OpenClaim,
  symbols: ChangedSymbol[],
  inquiry: Inquiry,
): Promise<Hypothesis> {
  const { statement, safety, open } = claim;
  const [main, ...others] = symbols as [ChangedSymbol, ...ChangedSymbol[]];
  const { own, related, notes } = await contextOf(main, DEPTHS.claim, inquiry);
  const alongside = await Promise.all(others.map((symbol) => inquiry.excerpts.symbol(symbol, DEPTHS.glance)));
  const isSource = roleOf(main.current.file) === 'source';
  return {
    task: [`${title}: ${quoted(statement.text)}`, ...notes].join(' '),
    excerpts: [
      isSource ? own : startOf(own, ASIDE_LINES),
      ...related,
      ...(await inquiry.excerpts.namedIn(statement.text, symbols)),
      ...alongside.map((it) => startOf(it, ASIDE_LINES)),
    ],
    label: labelOf(statement),
    rule: rules[safety ? 'safety-claim-refuted' : 'behaviour-claim-refuted'],
    statement,
    symbols,
    safety,
    open,
  };
}

async function ofWarning(warning: Warning, inquiry: Inquiry): Promise<Hypothesis> {
  const { symbol, evidence, rule } = warning;
  const { own, related, notes } = await contextOf(symbol, DEPTHS.claim, inquiry);
  return {
    task: [`Warning at ${JSON.stringify(evidence[0]!.quote)}: ${describe(warning)}`, ...notes].join(' '),
    excerpts: [own, ...related, ...(await inquiry.excerpts.places(evidence, 1))],
    label: `\`${rule}\``,
    rule: rules['scanner-warning-upheld'],
    warning,
    symbols: [symbol],
    safety: true,
  };
}

/** A symbol too long for one request is asked about in parts, so that none of it goes unread. */
async function ofSymbol(task: string, symbol: ChangedSymbol, depth: Depth, inquiry: Inquiry): Promise<Hypothesis[]> {
  const { own, related, notes } = await contextOf(symbol, depth, inquiry);
  return pack(own.lines, inquiry.subject.reviewer.limits.requestTokens / 2, ({ text }) => tokensIn(text)).map(
    (lines) => ({
      task: [task, ...notes].join(' '),
      excerpts: [{ ...own, lines }, ...related],
      label: `\`${symbol.current.name}\``,
      rule: rules['unsafe-assumption'],
      symbols: [symbol],
      safety: true,
    }),
  );
}

/** The symbol; its callers, helpers and siblings; and in words, its invariants and the callers left out. */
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
  return { own, related: [...callers.shown, ...helpers, ...siblings], notes };
}
