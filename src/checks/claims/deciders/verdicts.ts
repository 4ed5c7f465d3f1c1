import type { ChangedFile, CodeSymbol, Use } from '../../../change/types.js';
import type { Evidence, Place } from '../../../report/schema.js';
import type { Subject } from '../../subject.js';
import { rules } from '../rules.js';
import type { Decision, Proposition, PropositionOf, Statement } from '../types.js';

export type Decider<Type extends Proposition['type']> = (
  proposition: PropositionOf<Type>,
  statement: Statement,
  subject: Subject,
) => Decision | Promise<Decision>;

const SHOWN = 5;
const QUOTE_LENGTH = 300;

export const unverified = (reason: string, evidence: Evidence[] = []): Decision => ({
  verdict: 'unverified',
  reason,
  evidence,
});

/** With no evidence it rests on an absence, and `decide` quotes the claim itself. */
export const confirmed = (reason: string, evidence: Evidence[] = []): Decision => ({
  verdict: 'confirmed',
  reason,
  evidence: evidence.slice(0, SHOWN),
});

export const refuted = (
  rule: keyof typeof rules,
  reason: string,
  evidence: Evidence[],
  symbol?: CodeSymbol,
  route?: Place[],
): Decision => ({
  verdict: 'refuted',
  rule: rules[rule],
  reason,
  evidence: evidence.slice(0, SHOWN),
  symbol: symbol?.id,
  route,
});

export type Side = 'code' | 'base';

export const citeLine = (source: Side, path: string, { line, text }: { line: number; text: string }): Evidence => ({
  source,
  path,
  line,
  quote: text.trim().slice(0, QUOTE_LENGTH),
});

export const citeSymbol = ({ file, startLine, signature, text }: CodeSymbol, source: Side = 'code'): Evidence =>
  citeLine(source, file, { line: startLine, text: signature || text.trim().split('\n', 1)[0]! });

/** A refutation whose evidence is the definition as it stands. */
export const refutedBy = (symbol: CodeSymbol, rule: keyof typeof rules, reason: string): Decision =>
  refuted(rule, reason, [citeSymbol(symbol)], symbol);

export const citeUse = ({ file, line, quote }: Use): Evidence => citeLine('code', file, { line, text: quote });

/** For an absence nothing can be quoted but the claim itself. */
export const citeStatement = ({ origin, text }: Statement): Evidence => ({ ...origin, quote: text });

/** The file's first changed line. */
export function citeFile({ path, oldPath, hunks }: ChangedFile): Evidence[] {
  const first = (side: 'added' | 'removed') => hunks.flatMap((hunk) => hunk[side]).find(({ text }) => text.trim());
  const [added, removed] = [first('added'), first('removed')];
  return added ? [citeLine('code', path, added)] : removed ? [citeLine('base', oldPath, removed)] : [];
}

/** "`a`, `b` and 3 more" */
export function listed(names: string[]): string {
  const quoted = [...new Set(names)].map((name) => `\`${name}\``);
  const shown = quoted.length > 3 ? [...quoted.slice(0, 2), `${quoted.length - 2} more`] : quoted;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : (shown[0] ?? '');
}

/** Top-level code goes by its file. */
const nameOf = ({ name, file }: Pick<Place, 'name' | 'file'>) => (name.startsWith('(') ? file : name);

export const describeUse = (place: Place): string =>
  nameOf(place) === place.file
    ? `\`${place.file}:${place.line}\``
    : `\`${place.name}\` (\`${place.file}:${place.line}\`)`;

export const placeOf = (it: Use | CodeSymbol): Place => ({
  file: it.file,
  line: 'line' in it ? it.line : it.startLine,
  name: nameOf(it),
});

/** A claim about several things is as true as the least true of them. */
export const worstOf = (decisions: Decision[]): Decision | undefined =>
  (['refuted', 'unverified', 'confirmed'] as const).flatMap((verdict) =>
    decisions.filter((it) => it.verdict === verdict),
  )[0];
