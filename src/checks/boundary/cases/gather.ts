import { outputLines } from '../../../effects/runners/output.js';
import { readTestOutput } from '../../../effects/runners/summaries.js';
import { printedCases } from './printed.js';
import type { TestCase } from './types.js';

const SUCCESS = /\b(ok|pass(ed)?|succe(ss|eded))\b/i;
const NOTHING_RAN = /(?<!\b0 )\bskip|\b(no tests|0 (tests|passed))\b/i;

/** The best evidence that a run gives: its reports, or else the cases that it printed, or else signs that it ended well. */
export function gatherCases(output: string, reported: TestCase[], checkpoints: TestCase[] = []): TestCase[] {
  const named = reported.length > 0 ? reported : printedCases(output);
  // A script that reaches its end vouches for nothing if what it started ran no test.
  if (named.length > 0) return named.some(({ outcome }) => outcome === 'passed') ? [...named, ...checkpoints] : named;
  const lines = outputLines(output, '');
  const { success, empty } = readTestOutput(lines);
  const last = lines.at(-1)?.text ?? '';
  if (empty || (!success && NOTHING_RAN.test(last))) return [];
  // JavaScript reaches the end of its file before its asynchronous checks do, so its last line counts too.
  if (checkpoints.some(({ name }) => !/\.[cm]?[jt]s /.test(name))) return checkpoints;
  const closing = (success?.text ?? (SUCCESS.test(last) ? last : ''))?.replace(/\d[\d.]*/g, 'N');
  return closing ? [...checkpoints, { name: `prints "${closing}"`, outcome: 'passed', witness: true }] : checkpoints;
}
