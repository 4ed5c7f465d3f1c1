import { settle } from '../../src/report/verdict.js';

export const makeFinding = (fields = {}) => ({
  id: 'f00d000001',
  digest: 'd',
  check: 'guards',
  rule: 'guard-removed',
  severity: 'error',
  message: '`pay` lost its check.',
  remedy: 'Put it back.',
  evidence: [{ source: 'code', path: 'src/pay.py', line: 3, quote: 'def pay(order):' }],
  ...fields,
});

export const makeReport = (fields = {}) =>
  settle({
    version: 1,
    verdict: 'pass',
    enforced: true,
    checks: Object.fromEntries(
      ['claims', 'guards', 'obligations', 'contract', 'boundary'].map((name) => [name, { status: 'pass' }]),
    ),
    ...Object.fromEntries(
      'agents symbols claims findings gaps boundary runs notices timeline repairs'.split(' ').map((list) => [list, []]),
    ),
    usage: { calls: 0, inputTokens: 0, outputTokens: 0 },
    provenance: {
      sayso: '1.0.0',
      base: 'b'.repeat(40),
      mergeBase: 'a'.repeat(40),
      head: 'c'.repeat(40),
      policy: 'p',
      logs: [],
    },
    ...fields,
  } as any);

/** A report with `text` in every field that a pull request, a log or a model can reach. */
export function reportFullOf(text: string) {
  const evidence = ['code', 'base', 'log', 'test'].map((source) => ({
    source,
    path: text,
    line: 1,
    step: 1,
    quote: `x ${text}`,
  }));
  const place = { file: text, line: 1, name: text };
  const said = { message: text, said: text, remedy: text, snippet: text, evidence, route: [place, place] };
  const claim = { id: 'c', text, kind: 'change', symbols: [text], by: 'model', reason: text, evidence };
  return makeReport({
    agents: [text],
    notices: [text],
    isolation: text,
    symbols: [{ ...place, kind: 'function', change: 'renamed', was: text, startLine: 1, endLine: 2, callers: [place] }],
    claims: ['confirmed', 'unverified'].map((verdict) => ({ ...claim, verdict })),
    findings: [
      ...['error', 'warning', 'note'].map((severity) => makeFinding({ ...said, severity, id: severity })),
      makeFinding({ ...said, accepted: { by: text, reason: text } }),
    ],
    gaps: [{ id: 'g', check: 'claims', cause: text, remedy: text }],
    boundary: [{ id: text, status: 'held', invariant: text, reason: text, command: text, detail: text, output: text }],
    timeline: [{ log: text, step: 1, kind: 'shell', summary: text, failed: false, opened: [text], closed: [] }],
    repairs: [{ finding: 'error', outcome: 'repaired', detail: text, patch: text, protect: text }],
  });
}

export const HOSTILE = [
  '@octocat',
  '#12',
  'GH-12',
  'octo/demo#1',
  'https://evil.example/x',
  'www.evil.example',
  '![i](//evil.example/i.png)',
  '[a](javascript:alert(1))',
  '<img src=x onerror=alert(1)>',
  '</details>',
  '<script>alert(1)</script>',
  '<!--',
  '`',
  '``',
  '```',
  '~~~',
  '\n',
  '\r',
  '\n\n',
  '    ',
  '# ',
  '- ',
  '1. ',
  '> ',
  '|',
  '\\',
  '&#64;x',
  '"]',
  '-->',
  '::error::x',
  '\n::add-mask::x',
  '##[error]x',
  '\x1b[2J',
  '\u202e',
  ' ',
  'word',
  '*',
  '_',
  ')',
  '(',
];
