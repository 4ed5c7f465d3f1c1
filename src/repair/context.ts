import { groupBy } from '../support/group-by.js';
import type { CodeSymbol } from '../change/types.js';
import type { Subject } from '../checks/subject.js';
import type { Section } from '../reviewer/types.js';
import { callersOf, symbolIn } from './symbols.js';
import type { Reviewed, Target } from './types.js';

/** In characters. Longer files, and all files past the total, are shown by the parts that matter. */
const WHOLE_FILE = 8000;
const WHOLE_FILES = 40_000;
const DESCRIPTION = 4000;
const OPENING_LINES = 30;
const NEARBY_LINES = 5;
const MAX_TESTS = 3;

interface Part {
  file: string;
  startLine: number;
  endLine: number;
}

/** Takes out what differs from run to run, so that the same failure is the same request and its answer is cached. */
export const steady = (output: string): string =>
  output
    .replace(/(file:\/\/)?(\/[\w.-]{1,100}){0,12}\/sayso-run-\w+\/(checkout\/?)?/g, '')
    .replace(/(?<=duration_ms:? )[\d.]+|\b\d{1,9}\.\d{1,9}(?= ?m?s\b)|(?<=\()\d{1,9}(?= ?ms\))/g, 'N')
    .replace(/\b0x[\da-f]{8,}/g, '0x…');

/** What the model is told: the decision log's entries, the code with all its callers, and the change's own tests. */
export async function contextFor(targets: Target[], reviewed: Reviewed): Promise<Section[]> {
  const { subject } = reviewed;
  const { change, record } = subject;
  const aim = record.body || record.commits.map(({ message }) => message).join('\n');
  const ids = [...new Set(targets.map(({ finding }) => finding.symbol))];
  const originals = await Promise.all(ids.map((id) => symbolIn(change.base, id)));
  const parts = await Promise.all(targets.map((target) => partsFor(target, subject)));
  const tests = change.files
    .filter(({ role, content, status }) => role === 'test' && content === 'text' && status !== 'removed')
    .slice(0, MAX_TESTS)
    .flatMap(({ path, hunks }) => hunks.map(({ newStart, added }) => around(path, newStart, added.length)));
  const sections: Section[] = [
    ['How the description starts', aim.slice(0, DESCRIPTION)],
    ...targets.map((target, index): Section => [`Finding ${index + 1}`, entryOf(target, reviewed)]),
    ...originals.flatMap((symbol): Section[] => (symbol ? [[`Before the change: ${symbol.id}`, symbol.text]] : [])),
    ...(await show([...parts.flat(), ...tests], subject)),
  ];
  return sections.filter(([, text]) => text !== '');
}

function entryOf({ finding, claim, note }: Target, { report }: Reviewed): string {
  const cited = finding.evidence.find(({ source }) => source === 'test')?.path;
  const test = report.boundary.find(({ id }) => id === cited) ?? report.runs.find(({ name }) => name === cited);
  const fields = {
    Found: steady(finding.message),
    'Refuted claim': finding.said ?? claim?.text,
    'Input boundary': claim?.inputBoundary,
    Flaw: claim?.suspectedFlaw === finding.message ? undefined : claim?.suspectedFlaw,
    Invariant: note?.value.invariant,
    Reason: note?.value.reason,
    Symbol: finding.symbol,
    Route: finding.route?.map(({ name }) => name).join(' -> '),
    Evidence: finding.evidence
      .filter(({ source }) => source === 'code')
      .map(({ path, line, quote }) => `\n${path}:${line}: ${quote}`)
      .join(''),
    Probe: claim?.probe?.source,
    'Test output': test && `\n${steady(test.output)}`,
  };
  return Object.entries(fields)
    .flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []))
    .join('\n');
}

const around = (file: string, line: number, lines = 0): Part => ({
  file,
  startLine: line - NEARBY_LINES,
  endLine: line + lines + NEARBY_LINES,
});

async function partsFor({ finding, claim, note }: Target, { change }: Subject): Promise<Part[]> {
  const { head } = change;
  const symbol = await symbolIn(head, finding.symbol);
  const callers = await callersOf(head, symbol);
  const names = `${finding.message} ${claim?.text ?? ''}`.match(/(?<=`)[\w$.]+(?=`)/g) ?? [];
  const named = await Promise.all(
    [...new Set([...names, ...(note?.value.protects ?? [])])].map((it) => head.definitions(it)),
  );
  // With no symbol to blame, the cause may be anywhere in the change.
  const changed = symbol ? [] : change.symbols.map(({ after }) => after);
  const isCode = (it?: CodeSymbol): it is CodeSymbol => it !== undefined && !it.isTest;
  return [
    ...[symbol, ...changed, ...named.filter(({ length }) => length <= 2).flat()].filter(isCode),
    ...callers.map(({ within, file, line }) => within ?? around(file, line)),
    ...(finding.route ?? []).map(({ file, line }) => around(file, line)),
    ...finding.evidence.flatMap(({ source, path, line }) =>
      source === 'code' && path ? [around(path, line ?? 1)] : [],
    ),
    ...(note?.value.files ?? []).map((file) => around(file, 1, 100)),
  ];
}

async function show(parts: Part[], { range }: Subject): Promise<Section[]> {
  const sections: Section[] = [];
  let room = WHOLE_FILES;
  for (const [file, wanted] of groupBy(parts, (part) => part.file)) {
    const text = (await range.head.read(file)) ?? '';
    const isWhole = text.length <= Math.min(WHOLE_FILE, room);
    if (isWhole) room -= text.length;
    const isShown = (line: number) =>
      isWhole || line <= OPENING_LINES || wanted.some(({ startLine, endLine }) => line >= startLine && line <= endLine);
    const lines = text.split(/\r?\n/).flatMap((line, at) => (isShown(at + 1) ? [line] : isShown(at) ? ['⋮'] : []));
    sections.push([`${isWhole ? 'The file' : 'Parts of'} ${file}`, lines.join('\n')]);
  }
  return sections;
}
