import type { BoundaryResult, Claim, Finding, Repair, Report, ReportedSymbol } from '../report/schema.js';
import { blocks } from '../report/verdict.js';
import { count } from '../support/count.js';
import { shorten } from '../support/shorten.js';
import { renderBrief } from './brief.js';
import { linker, renderBriefly, renderFinding, renderGap, type Linker } from './finding.js';
import { coverage, headline, warns } from './headline.js';
import { code, fence, folded, paragraphs, prose } from './markup.js';

export interface CommentOptions {
  /** `https://HOST/OWNER/REPO/blob`, for links to lines. */
  blobUrl?: string;
  runUrl?: string;
  /** The errors and warnings of the last push, to say what is new and what was fixed. */
  previous?: Pick<Finding, 'id' | 'message'>[];
  /** In bytes. Default: none. */
  limit?: number;
  /** Says how a maintainer accepts a finding. */
  acceptHint?: boolean;
}

/** Room for the headings, the footer and the line that counts what was left out. */
const FRAME_BYTES = 1500;
const MAX_IN_FULL = { error: 20, warning: 5, gap: 5 };
const MARKS = { pass: '✅', fail: '❌', incomplete: '⏳' };

/** The pull request's comment. Parts take their room in order of importance, so blockers are the last to be cut. */
export function renderComment(report: Report, options: CommentOptions = {}): string {
  const { findings, gaps, claims, boundary, symbols, notices } = report;
  const { previous, runUrl } = options;
  const link = linker(report, options.blobUrl);
  const room = new Room((options.limit ?? Infinity) - FRAME_BYTES);
  const [errors, warnings] = [findings.filter(blocks), findings.filter(warns)];
  const isNew = ({ id }: Finding) => previous?.every((old) => old.id !== id) ?? false;
  const shown = (list: Finding[], most: number) => {
    const inFull = list.slice(0, most).map((finding) => renderFinding(finding, link, isNew(finding)));
    const briefly = list.map((finding) => renderBriefly(finding, link));
    const fitted = room.takeFirst(inFull);
    return paragraphs([...fitted, room.take(briefly.slice(fitted.length)).join('\n')]);
  };
  const list = (heading: string, items: string[]) => {
    const fitted = room.take(items);
    return fitted.length > 0 && `**${heading}**\n\n${fitted.join('\n')}`;
  };
  const fixed = previous?.filter(({ id }) => findings.every((finding) => finding.id !== id)) ?? [];
  const added = [...errors, ...warnings].filter(isNew).length;

  // A flood of one kind must not push out the others, so the first gaps and the brief have their room kept.
  const open = gaps.filter(({ accepted }) => !accepted).map(renderGap);
  const firstGaps = room.take(open.slice(0, MAX_IN_FULL.gap));
  const [brief] =
    errors.length > 0 ? room.take([folded('A brief for the agent, ready to paste', fence(renderBrief(report)))]) : [];
  const blocking = shown(errors, MAX_IN_FULL.error);
  const unfinished = [...firstGaps, ...room.take(open.slice(MAX_IN_FULL.gap))];
  const repairs = room.take(report.repairs.map(renderRepair));
  const warning = shown(warnings, MAX_IN_FULL.warning);
  const accepted = list('Accepted', [
    ...findings.filter((finding) => finding.accepted).map((finding) => renderBriefly(finding, link)),
    ...gaps.filter((gap) => gap.accepted).map(renderGap),
  ]);
  const notes = findings.filter(({ severity, accepted }) => severity === 'note' && !accepted);
  const claimsThatAre = (verdict: Claim['verdict']) =>
    claims.filter((claim) => claim.verdict === verdict).map((claim) => claimItem(claim, link));
  const details = paragraphs([
    list(
      'Fixed since the last push',
      fixed.map(({ message }) => `- ${prose(shorten(message, 300))}`),
    ),
    list(
      'Not checked',
      notices.map((notice) => `- ${prose(shorten(notice, 1000))}`),
    ),
    list(
      'Notes',
      notes.map((note) => renderBriefly(note, link)),
    ),
    list('Boundary tests', [
      ...boundary.map(boundaryItem),
      ...(report.isolation ? [`- Isolation: ${prose(shorten(report.isolation, 300))}`] : []),
    ]),
    list('Confirmed claims', claimsThatAre('confirmed')),
    list('Unverified claims', claimsThatAre('unverified')),
    list(
      'Changed code',
      symbols.map((symbol) => symbolItem(symbol, link)),
    ),
    `<sub>${provenanceLine(report, runUrl)}</sub>`,
  ]);

  const sinceLastPush = [added > 0 && `${added} new`, fixed.length > 0 && `${fixed.length} fixed`].filter(Boolean);
  const summary = [
    ...coverage(report),
    ...(sinceLastPush.length > 0 ? [`since the last push: ${sinceLastPush.join(', ')}`] : []),
  ];
  return paragraphs([
    `### ${MARKS[report.verdict]} sayso · ${headline(report)}`,
    summary.join(' · '),
    blocking,
    ...unfinished,
    ...repairs,
    warning,
    accepted,
    room.leftOut > 0 &&
      `${count(room.leftOut, 'item')} did not fit here. The whole report is ${runUrl ? `with [the run](${runUrl})` : 'in the JSON output'}.`,
    options.acceptHint &&
      report.verdict !== 'pass' &&
      '<sub>To merge in spite of an item, a maintainer comments `/sayso accept ID reason`.</sub>',
    folded('Details', details),
    brief,
  ]);
}

/** Hands out the comment's bytes, and counts what found no room. */
class Room {
  leftOut = 0;

  constructor(private bytes: number) {}

  /** The leading items that fit. */
  takeFirst(items: string[]): string[] {
    const end = items.findIndex((item) => {
      const size = Buffer.byteLength(item) + 2;
      if (size > this.bytes) return true;
      this.bytes -= size;
      return false;
    });
    return end < 0 ? items : items.slice(0, end);
  }

  take(items: string[]): string[] {
    const fitted = this.takeFirst(items);
    this.leftOut += items.length - fitted.length;
    return fitted;
  }
}

function claimItem({ text, reason, evidence: [proof], by }: Claim, link: Linker): string {
  const basis = [prose(shorten(reason, 400)), proof && link(proof), by !== 'rules' && `by the ${by}`].filter(Boolean);
  return `- ${prose(shorten(text, 300))}<br><sub>${basis.join(' · ')}</sub>`;
}

function boundaryItem({ id, status, invariant, proposed }: BoundaryResult): string {
  const mark = { held: '✅', broken: '❌', error: '⏳' }[status];
  return `- ${mark} ${code(id)} ${status}${proposed ? ', and binds once merged' : ''}: ${prose(shorten(invariant, 300))}`;
}

function symbolItem({ file, name, kind, change, was, startLine, callers }: ReportedSymbol, link: Linker): string {
  const place = link({ source: change === 'removed' ? 'base' : 'code', path: file, line: startLine });
  if (kind === 'hunk') return `- Lines ${change} · ${place}`;
  const facts = [
    `${change}${was ? ` from ${code(was)}` : ''}`,
    place,
    callers.length > 0 && count(callers.length, 'caller'),
  ];
  return `- ${code(name)} ${facts.filter(Boolean).join(' · ')}`;
}

function renderRepair({ finding, outcome, detail, patch, protect }: Repair): string {
  const heading = {
    repaired: 'A repair that passed the gate',
    fallback: "Fallback: the base branch's version",
    none: 'No repair passed the gate',
  };
  return paragraphs([
    `#### 🔧 ${heading[outcome]} · ${code(finding)}`,
    prose(shorten(detail, 1500)),
    patch && fence(patch, 'diff'),
    protect && `To keep it fixed:\n${fence(protect)}`,
  ]);
}

function provenanceLine({ provenance: { sayso, head, mergeBase, model }, agents }: Report, runUrl?: string): string {
  return [
    `sayso ${sayso}`,
    head && mergeBase && code(`${mergeBase.slice(0, 7)}..${head.slice(0, 7)}`),
    agents.length > 0 && `written with ${prose(agents.join(', '))}`,
    model ? `reviewer ${code(model)}` : 'no model',
    runUrl && `[run](${runUrl})`,
  ]
    .filter(Boolean)
    .join(' · ');
}
