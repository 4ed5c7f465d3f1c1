import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { renderers } from '../support/renderers.js';
import { HOSTILE, makeFinding, makeReport, reportFullOf } from '../support/report.js';

const hostileText = fc
  .array(fc.constantFrom(...HOSTILE), { minLength: 1, maxLength: 8 })
  .map((parts) => parts.join(''));
const forAll = (check: (text: string) => void) => fc.assert(fc.property(hostileText, check), { seed: 2, numRuns: 100 });

test.each(Object.keys(renderers))('%s holds no workflow command or terminal escape', (format) =>
  forAll((text) => {
    const output = renderers[format](reportFullOf(text));
    expect(output).not.toMatch(/##\[|^\s*::|\r/m);
    expect(output).not.toContain('\x1b');
  }),
);

test('JSON gives hostile text back unchanged', () =>
  forAll((text) => expect(JSON.parse(renderers.json(reportFullOf(text)))).toEqual(reportFullOf(text))));

test('hostile text adds no element or attribute to the page', () => {
  const skeleton = (text: string) =>
    renderers
      .html(reportFullOf(`x${text}`))
      .replace(/<\/?code>/g, '')
      .match(/<[^>]*>/g);
  forAll((text) => expect(skeleton(text)).toEqual(skeleton('plain')));
});

test('the terminal report reads like a compiler', () => {
  expect(renderers.text(makeReport({ findings: [makeFinding({ said: 'It is safe.' })] }))).toBe(
    [
      'error[guard-removed]: `pay` lost its check.',
      '    --> src/pay.py:3',
      '   3 | def pay(order):',
      '     = the agent said: "It is safe."',
      '     = help: Put it back.',
      '',
      'Blocked: 1 error',
      'no claims · contract kept',
    ].join('\n'),
  );
});

test('SARIF gives every result a file, and the id as its fingerprint', () => {
  const inLog = makeFinding({ id: 'log1', evidence: [{ source: 'log', path: 'run.jsonl', step: 4, quote: 'ssh' }] });
  const spaced = makeFinding({ evidence: [{ source: 'code', path: 'págos/web hook.py', line: 7, quote: 'x' }] });
  const { results } = JSON.parse(renderers.sarif(makeReport({ findings: [inLog, spaced] }))).runs[0];
  expect(results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri)).toEqual([
    '.sayso/config.yml',
    'p%C3%A1gos/web%20hook.py',
  ]);
  expect(results[0].partialFingerprints).toEqual({ primaryLocationLineHash: 'log1' });
});
