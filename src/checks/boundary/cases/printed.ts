import type { TestCase } from './types.js';

const LINE_LENGTH = 1000;
/** How far below a failure its cause is looked for. */
const DETAIL_LINES = 30;

const OUTCOMES: Record<string, TestCase['outcome']> = {
  ...Object.fromEntries(['ok', 'PASS', 'pass', 'OK', '✔', '✓'].map((mark) => [mark, 'passed'])),
  ...Object.fromEntries(['not ok', 'FAIL', 'fail', 'FAILED', '✖', '✕'].map((mark) => [mark, 'failed'])),
  ...Object.fromEntries(['SKIP', 'skip', 'SKIPPED', 'ignored', '﹣', '○'].map((mark) => [mark, 'skipped'])),
};

/** The line with which each runner ends a case. @maxInput 1000, cut in `printedCases`. */
const CASE_LINES = [
  /^(?<mark>ok|not ok)(?= \d| - )(?: (?<number>\d+))?(?: -)? ?(?<name>.*)$/, // TAP: node:test, Bats, scripts
  /^--- (?<mark>PASS|FAIL|SKIP): (?<name>\S+) \(/, // go test
  /^test (?<name>.+) \.\.\. (?<mark>ok|FAILED|ignored)\b/, // cargo test
  /^\[ +(?<mark>OK|FAILED|SKIPPED) +\] (?<name>\S+) \(/, // GoogleTest
];

/** Of node:test's spec reporter and verbose Jest. Programs print such marks too, so they count only with a summary. */
const MARKED_LINE = /^(?<mark>[✔✓✖✕﹣○]) (?<name>.+)$/;

/** The cases that a run printed, for a runner that writes no report. */
export function printedCases(output: string): TestCase[] {
  const lines = output.split('\n').map((line) => plain(line.slice(0, LINE_LENGTH)).trim());
  const forms = /^(ℹ tests|Tests:) +\d/m.test(output) ? [...CASE_LINES, MARKED_LINE] : CASE_LINES;
  const suites = new Set(lines.flatMap((line, at) => suiteName(line, lines[at + 1]) ?? []));
  return lines.flatMap((line, at): TestCase[] => {
    const { mark = '', number, name: title = '' } = forms.map((form) => form.exec(line)).find(Boolean)?.groups ?? {};
    const name = title
      .replace(/ ?(?<!\\)# (skip|todo).*/i, '')
      .replace(/ \([\d.]+ ?m?s\)$/, '')
      .replace(/\\([#\\])/g, '$1');
    if (!mark || suites.has(name) || name === 'failing tests:') return [];
    const details = lines.slice(at + 1, at + DETAIL_LINES);
    const block = details[0] === '---' ? details.slice(0, details.indexOf('...')) : [];
    const outcome = /(?<!\\)# (skip|todo)/i.test(title) ? 'skipped' : OUTCOMES[mark]!;
    if (block.includes("type: 'suite'")) return [];
    // Node reports a file as a test of its own when no test in it ran.
    if (/^\S+\.[cm]?[jt]sx?$|^\/.*\.[cm]?[jt]sx?$/.test(name)) {
      return [{ name, outcome: 'unrun', message: outcome === 'passed' ? 'it ended before any test ran' : undefined }];
    }
    const message = outcome === 'failed' ? errorIn(block) : undefined;
    return [{ name: name || `test ${number}`, outcome, message }];
  });
}

/** `go test -json` wraps each line. @maxInput 1000, cut in `printedCases`. */
const plain = (line: string) => /^\{"Time":.*"Output":"\s*(--- .*)\\n"/.exec(line)?.[1] ?? line;

/** A group is announced by `▶`, or in TAP by a subtest that starts with another. */
function suiteName(line: string, next = ''): string | undefined {
  if (line.startsWith('▶ ')) return line.slice(2).replace(/ \([\d.]+ms\)$/, '');
  return line.startsWith('# Subtest: ') && next.startsWith('# Subtest: ') ? line.slice(11) : undefined;
}

function errorIn(block: string[]): string | undefined {
  const at = block.findIndex((line) => line.startsWith('error: '));
  if (at < 0) return undefined;
  const kind = block.find((line) => line.startsWith('name: '))?.slice(7, -1);
  const text = /^error: [|>]/.test(block[at]!) ? block[at + 1] : block[at]!.slice(8, -1);
  return [kind, text].filter(Boolean).join(': ');
}
