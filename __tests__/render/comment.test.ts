import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { renderComment } from '../../src/render/comment.js';
import { renderInline } from '../../src/render/finding.js';
import { HOSTILE, makeFinding, makeReport, reportFullOf } from '../support/report.js';

const blobUrl = 'https://github.example/octo/demo/blob';
const markdown = new MarkdownIt({ html: true, linkify: true });
const hostileText = fc
  .array(fc.constantFrom(...HOSTILE), { minLength: 1, maxLength: 8 })
  .map((parts) => parts.join(''));

test('a clean pull request shows three lines', () => {
  const comment = renderComment(makeReport({ notices: ['No log.'] }));
  expect(comment.slice(0, comment.indexOf('</summary>')).split('\n').filter(Boolean)).toEqual([
    '### ✅ sayso · Passed',
    'no claims · contract kept',
    '<details><summary>Details',
  ]);
});

test('a blocker gives the words, the evidence with a link to its line, and the remedy, in that order', () => {
  const comment = renderComment(makeReport({ findings: [makeFinding({ said: 'It is safe.' })] }), { blobUrl });
  expect(comment).toMatch(
    /The agent said:\*\* “It is safe\.”[^]*evidence shows[^]*\/c{40}\/src\/pay\.py#L3[^]*What to do:\*\* Put it back/,
  );
  expect(comment).toMatch(/A brief for the agent[^]*<\/details>$/);
});

test('a review that could not finish reads differently from one that found a fault', () => {
  const comment = renderComment(
    makeReport({ gaps: [{ id: 'g', check: 'claims', cause: 'The model is down.', remedy: 'Retry.' }] }),
  );
  expect(comment).toContain('⏳ sayso · Could not finish');
  expect(comment).not.toMatch(/❌|Blocked/);
});

test('it says what is new and what was fixed since the last push', () => {
  const findings = [makeFinding({ id: 'stays' }), makeFinding({ id: 'fresh' })];
  const previous = [
    { id: 'stays', message: 'Stays.' },
    { id: 'gone', message: 'The tunnel is open.' },
  ];
  const comment = renderComment(makeReport({ findings }), { previous });
  expect(comment).toContain('since the last push: 1 new, 1 fixed');
  expect(comment.match(/`\w+` · new/g)).toEqual(['`fresh` · new']);
  expect(comment).toMatch(/Fixed since the last push\*\*\n\n- The tunnel is open/);
});

test('a long report fits the limit with its blockers first, and counts what was left out', () => {
  const many = (severity: string, length: number) =>
    Array.from({ length }, (_, n) =>
      makeFinding({ id: `${severity}${n}`, severity, message: `${severity}-${n} ${'é'.repeat(200)}` }),
    );
  const report = makeReport({ findings: [...many('error', 100), ...many('warning', 400)] });
  const comment = renderComment(report, { limit: 65_536, blobUrl, runUrl: 'https://github.example/run' });
  expect(Buffer.byteLength(comment)).toBeLessThanOrEqual(65_536);
  const shown = (severity: string) => new Set(comment.match(new RegExp(`${severity}-\\d+`, 'g'))).size;
  expect(shown('error')).toBe(100);
  expect(Number(/(\d+) items did not fit/.exec(comment)![1])).toBeGreaterThanOrEqual(400 - shown('warning'));
});

test('a flood of errors and gaps leaves room for both, and for the brief at the end', () => {
  const findings = Array.from({ length: 500 }, (_, n) => makeFinding({ id: `error${n}`, message: 'é'.repeat(900) }));
  const gaps = findings.map((_, n) => ({ id: `gap${n}`, check: 'claims', cause: 'x'.repeat(900), remedy: 'Wait.' }));
  const comment = renderComment(makeReport({ findings, gaps }), { limit: 65_536 });
  expect(Buffer.byteLength(comment)).toBeLessThanOrEqual(65_536);
  expect(comment).toMatch(
    /`error9`[^]*`gap4`[^]*did not fit[^]*A brief for the agent[^]*There are 49\d more[^]*<\/details>$/,
  );
});

test('hostile text makes no mention, reference, link, image or tag', () => {
  const tags = (page: string) =>
    page.match(/<\/?(?:details|summary|sub|br|h\d|a|img|script|blockquote|table|ol|em|hr)\b/g);
  const harmless = tags(markdown.render(renderComment(reportFullOf('plain'), { blobUrl })));
  fc.assert(
    fc.property(hostileText, (text) => {
      const report = reportFullOf(`x${text}`);
      const page = markdown.render(renderComment(report, { blobUrl }));
      expect(tags(page)).toEqual(harmless);
      const inline = markdown.render(
        renderInline(makeFinding({ said: text, message: text, remedy: text, snippet: text })),
      );
      const live = (page + inline)
        .replace(/<code[^]*?<\/code>/g, '')
        .replace(/href="https:\/\/github\.example\/[^"]*"/g, '');
      expect(live.replace(/&amp;#64;/g, '')).not.toMatch(/@\w|#\d|GH-\d|href="|<img|<script|<!--/);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('names in the graph of an unguarded path cannot leave their labels', () => {
  const route = [
    { file: 'a.py', line: 1, name: 'x"]-->y; click n0 "https://evil.example' },
    { file: 'b.py', line: 2, name: 'pay' },
  ];
  const [, graph] = /```mermaid\n([^]*?)\n```/.exec(renderComment(makeReport({ findings: [makeFinding({ route })] })))!;
  expect(graph.replace(/"[^"]*"/g, '""')).toBe('flowchart LR\n  n0[""] -->|no guard| n1[""]');
});
