import type { Evidence, Finding, Gap, Place, Report } from '../report/schema.js';
import { shorten } from '../support/shorten.js';
import { byPlace, whereIs } from './evidence.js';
import { code, fence, paragraphs, prose, urlPath } from './markup.js';
import { excerpt, oneLine } from './printable.js';

export type Linker = (place: Omit<Evidence, 'quote'>) => string;

const MARKS = { error: '❌', warning: '⚠️', note: '💬' };
const MAX_QUOTES = 3;
const MAX_TEXT = 1500;

/** Names a place, as a link to its line where `blobUrl` is known. */
export function linker({ provenance }: Report, blobUrl?: string): Linker {
  return (place) => {
    const { source, path = '', line = 1 } = place;
    const baseCommit = path.startsWith('.sayso/') ? provenance.base : provenance.mergeBase;
    const commit = source === 'code' ? provenance.head : source === 'base' ? baseCommit : undefined;
    if (!blobUrl || !commit || path.startsWith('/')) return plainLink(place);
    const link = `[${code(`${path}:${line}`)}](${blobUrl}/${commit}/${urlPath(path)}#L${line})`;
    return source === 'base' ? `${link}, before the change` : link;
  };
}

const plainLink: Linker = (place) => (place.source === 'body' ? whereIs(place) : code(whereIs(place)));

const text = (untrusted: string) => prose(shorten(untrusted, MAX_TEXT));

/** A finding in full: what the agent said, what the evidence shows, what to do. */
export function renderFinding(finding: Finding, link: Linker, isNew = false): string {
  const { id, severity, rule, said, message, evidence, route = [], remedy, snippet } = finding;
  const shown = byPlace(evidence.filter(({ quote }) => quote !== said)).slice(0, MAX_QUOTES);
  return paragraphs([
    `#### ${MARKS[severity]} ${title(rule)} · ${code(id)}${isNew ? ' · new' : ''}`,
    said && `**The agent said:** “${text(said)}”`,
    `**The evidence shows:** ${text(message)}`,
    shown.map((piece) => quoteItem(piece, link)).join('\n'),
    route.length > 1 && routeGraph(route),
    `**What to do:** ${text(remedy)}`,
    snippet && fence(snippet),
  ]);
}

function quoteItem(evidence: Evidence, link: Linker): string {
  const lines = excerpt(evidence.quote);
  if (lines.length === 1) return `- ${link(evidence)} — ${code(lines[0]!)}`;
  return `- ${link(evidence)}\n${underItem(fence(lines.join('\n'), languageOf(evidence)))}`;
}

const underItem = (block: string) => block.replace(/^/gm, '  ');

/** A finding beside its own line, which it therefore does not quote. */
export function renderInline({ id, severity, rule, said, message, remedy, snippet }: Finding): string {
  return paragraphs([
    `${MARKS[severity]} **${title(rule)}** <sub>${code(id)}</sub>`,
    said && `> ${text(said)}`,
    text(message),
    `**What to do:** ${text(remedy)}`,
    snippet && fence(snippet),
  ]);
}

/** A finding as one item of a list. */
export function renderBriefly({ id, severity, message, evidence, snippet, accepted }: Finding, link: Linker): string {
  const line = `- ${MARKS[severity]} ${text(message)} <sub>${evidence[0] ? link(evidence[0]) : ''} · ${code(id)}</sub>`;
  if (accepted) return `${line}<br>Accepted by ${code(accepted.by)}: ${text(accepted.reason)}`;
  return snippet && severity === 'note' ? `${line}\n${underItem(fence(snippet))}` : line;
}

export function renderGap({ id, check, cause, remedy, accepted }: Gap): string {
  if (accepted)
    return `- ⏳ ${text(cause)} <sub>${code(id)}</sub><br>Accepted by ${code(accepted.by)}: ${text(accepted.reason)}`;
  return paragraphs([
    `#### ⏳ The ${check} check could not finish · ${code(id)}`,
    `${text(cause)} This is not a fault found in the change.`,
    `**What to do:** ${text(remedy)}`,
  ]);
}

export const title = (rule: string): string =>
  rule.replace(/[^a-z\d]+/gi, ' ').replace(/^./, (first) => first.toUpperCase());

const languageOf = ({ source, path = '' }: Evidence) =>
  source === 'code' || source === 'base'
    ? (/\.([a-z]{1,5})$/.exec(path)?.[1]?.replace(/^(mmd|math|stl)$/, '') ?? '')
    : '';

function routeGraph(route: Place[]): string {
  const label = (untrusted: string) =>
    shorten(oneLine(untrusted), 60).replace(/[^\p{L}\p{N} ./_…-]/gu, (character) => `#${character.codePointAt(0)};`);
  const nodes = route
    .slice(0, 12)
    .map(({ name, file, line }, index) => `n${index}["${label(name)}<br>${label(file.split('/').at(-1)!)}:${line}"]`);
  return fence(`flowchart LR\n  ${nodes.join(' -->|no guard| ')}`, 'mermaid');
}
