import type { Evidence, Finding, Gap, Repair, Report } from '../report/schema.js';
import { count } from '../support/count.js';
import { shorten } from '../support/shorten.js';
import { byPlace, whereIs } from './evidence.js';
import { coverage, headline } from './headline.js';
import { excerpt, oneLine, printable } from './printable.js';

const COLOURS = { error: '1;31', warning: '1;33', note: '1;36', pass: '1;32', strong: '1', frame: '34', faint: '2' };
type Paint = (style: keyof typeof COLOURS, text: string) => string;

const MAX_NOTES = 10;

/** The terminal report, in the manner of a compiler's errors. The verdict comes last, where the eye rests. */
export function renderText(report: Report, { colour = false } = {}): string {
  const paint: Paint = (style, text) => (colour ? `\x1b[${COLOURS[style]}m${text}\x1b[0m` : text);
  const notes = report.findings.filter(({ severity }) => severity === 'note');
  const style = ({ pass: 'pass', fail: 'error', incomplete: 'warning' } as const)[report.verdict];
  const context = [
    ...report.claims
      .filter(({ verdict }) => verdict === 'confirmed')
      .map(({ text }) => `${paint('pass', 'confirmed')}: ${shorten(oneLine(text), 160)}`),
    ...report.boundary
      .filter(({ status }) => status === 'held')
      .map(({ id, invariant }) => `${paint('pass', 'held')}[${oneLine(id)}]: ${oneLine(invariant)}`),
    ...notes
      .slice(0, MAX_NOTES)
      .flatMap(({ rule, message, snippet }) => [
        `${paint('note', `note[${rule}]`)}: ${oneLine(message)}`,
        ...gutter(snippet ? printable(snippet).split('\n') : [], paint),
      ]),
    ...(notes.length > MAX_NOTES ? [`${count(notes.length - MAX_NOTES, 'more note')}: see --format json.`] : []),
    ...[...report.notices, ...(report.isolation ? [`Isolation of the tests: ${report.isolation}`] : [])].map((notice) =>
      paint('faint', `info: ${oneLine(notice)}`),
    ),
  ];
  return [
    ...report.findings.filter(({ severity }) => severity !== 'note').map((finding) => findingLines(finding, paint)),
    ...report.gaps.map((gap) => gapLines(gap, paint)),
    ...report.repairs.map((repair) => repairLines(repair, paint)),
    context,
    [paint(style, headline(report)), ...[coverage(report).join(' · ')].filter(Boolean)],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function findingLines(finding: Finding, paint: Paint): string[] {
  const { severity, rule, message, evidence, said, route, remedy, snippet, accepted } = finding;
  return [
    `${paint(severity, `${severity}[${rule}]`)}${paint('strong', `: ${oneLine(message)}`)}`,
    ...byPlace(evidence)
      .slice(0, 4)
      .flatMap((piece) => quoteLines(piece, paint)),
    ...aside('the agent said', said && `"${shorten(said, 400)}"`, paint),
    ...aside(
      'unguarded path',
      route && route.length > 1 ? route.map(({ name }) => name).join(' → ') : undefined,
      paint,
    ),
    ...aside('accepted', accepted && `by ${accepted.by}: ${accepted.reason}`, paint),
    ...aside('help', remedy, paint),
    ...gutter(snippet ? printable(snippet).split('\n') : [], paint),
  ];
}

const gapLines = ({ check, cause, remedy }: Gap, paint: Paint) => [
  `${paint('warning', `incomplete[${check}]`)}${paint('strong', `: ${oneLine(cause)}`)}`,
  ...aside('help', remedy, paint),
];

const repairLines = ({ outcome, detail, patch, protect }: Repair, paint: Paint) => [
  `${paint(outcome === 'none' ? 'warning' : 'pass', `repair[${outcome}]`)}: ${oneLine(detail)}`,
  ...gutter(patch ? printable(patch).trimEnd().split('\n') : [], paint),
  ...aside('keep it fixed', protect, paint),
];

const quoteLines = (evidence: Evidence, paint: Paint) => [
  `${paint('frame', '    -->')} ${oneLine(whereIs(evidence))}`,
  ...gutter(excerpt(evidence.quote), paint, evidence.line),
];

const gutter = (lines: string[], paint: Paint, first?: number) =>
  lines.map((line, index) => `${paint('frame', `${String(first ? first + index : '').padStart(4)} |`)} ${line}`);

const aside = (label: string, text: string | undefined, paint: Paint) =>
  text ? [`${paint('frame', '     =')} ${paint('strong', label)}: ${oneLine(text)}`] : [];
