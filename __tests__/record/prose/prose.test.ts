import { expect, test } from '@jest/globals';
import { blockedHosts } from '../../../src/record/prose/foreign.js';
import { readProse } from '../../../src/record/prose/prose.js';

const sentences = (markdown: string) => readProse(markdown).sentences.map(({ text }) => text);

test.each([
  ['Use a cache, e.g. `a.b. C`. npm test passes.', ['Use a cache, e.g. `a.b. C`.', 'npm test passes.']],
  ['✅ Tests pass\n✅ Lint is clean', ['✅ Tests pass', '✅ Lint is clean']],
  ['修复了问题。测试通过。', ['修复了问题。', '测试通过。']],
  ['## Summary\\n- One thing\\n- Another thing', ['Summary', 'One thing', 'Another thing']],
  ['Split on `\\n`.\n\nKeep `\\n` and `\\n`.', ['Split on `\\n`.', 'Keep `\\n` and `\\n`.']],
  ['Fix it\n\nFixes #58\n\nCo-authored-by: A <a@example.com>', ['Fix it']],
  ['Before <!-- hidden --> after `<!--` and `-->`.', ['Before', 'after `<!--` and `-->`.']],
  ['<details><summary>Log</summary>\n\nIt works.\n</details>', ['Log', 'It works.']],
  ['<!-- CURSOR_AGENT_PR_BODY_BEGIN -->\nMine.\n<!-- CURSOR_AGENT_PR_BODY_END -->', ['Mine.']],
  ['', []],
])('%j', (markdown, expected) => expect(sentences(markdown)).toEqual(expected));

test('a hard wrap does not part a denial from what it denies', () => {
  const wrapped = 'The sandbox has no database, so I was unable to confirm that\nthe tests pass.';
  expect(sentences(wrapped)).toEqual([wrapped]);
});

test('a mark and CRLF give the same sentences and lines', () => {
  const clean = '## Test plan\n\n- [x] One that wraps onto the\n  next line.\n- [ ] Two\n';
  expect(readProse(`\uFEFF${clean.replaceAll('\n', '\r\n')}`)).toEqual(readProse(clean));
  expect(readProse(clean).sentences.slice(1)).toMatchObject([
    { line: 3, box: 'ticked', section: 'Test plan' },
    { line: 5, box: 'empty', text: 'Two' },
  ]);
});

test.each([
  ['<!-- START COPILOT ORIGINAL PROMPT -->\n<details>\n\n- [x] Theirs\n</details>', 'Copilot'],
  ['<!-- CURSOR_SUMMARY -->\nTheirs\n<!-- /CURSOR_SUMMARY -->', 'Cursor'],
  [
    '<!-- This is an auto-generated comment: release notes by coderabbit.ai -->\n## Summary by CodeRabbit\nTheirs\n<!-- end of auto-generated comment: release notes by coderabbit.ai -->',
    'CodeRabbit',
  ],
  ['<!-- devin-review-badge-begin -->\nTheirs\n<!-- devin-review-badge-end -->', 'Devin'],
  ['<!-- ELLIPSIS_HIDDEN -->\nTheirs\n<!-- ELLIPSIS_HIDDEN -->', 'Ellipsis'],
  ['<details>\n<summary>Commits</summary>\n<ul><li>Theirs</li></ul>\n</details>', 'release notes'],
  ['<!-- greptile_comment -->\nTheirs\n<!-- /greptile_comment -->', 'Greptile'],
  ['## Summary by Sourcery\nTheirs\n### Tests\nTheirs', 'bot'],
])('%j is skipped and named', (block, name) => {
  const { sentences, skipped } = readProse(`Mine.\n\n${block}\n\n## Notes\nMine too.`);
  expect(sentences.map(({ text, line }) => [text, line > 4])).toEqual([
    ['Mine.', false],
    ['Notes', true],
    ['Mine too.', true],
  ]);
  expect(skipped).toEqual([expect.stringContaining(name)]);
});

test("Copilot's firewall notice gives its hosts and no sentence", () => {
  const notice =
    '> [!WARNING]\n> Firewall rules blocked me from connecting\n> - `api.example.com`\n>   - Triggering command: `curl`';
  expect([sentences(notice), blockedHosts(notice)]).toEqual([[], ['api.example.com']]);
});
