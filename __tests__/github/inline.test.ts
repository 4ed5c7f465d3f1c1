import { expect, test } from '@jest/globals';
import { changedFiles } from '../../src/change/map.js';
import { resolveRange } from '../../src/git/range.js';
import { Repository } from '../../src/git/repository.js';
import { syncInline } from '../../src/github/conversation/inline.js';
import { voiceOf } from '../../src/github/conversation/thread.js';
import { makeHub, TOKENS } from '../support/github/hub.js';
import { makeFinding, makeReport } from '../support/report.js';

const lines = Array.from({ length: 40 }, (_, index) => `line ${index + 1}\n`).join('');
const at = (id: string, line: number, source = 'code', rest = {}) =>
  makeFinding({
    id,
    message: `The finding ${id}.`,
    evidence: [{ source, path: 'a.txt', line, quote: 'line' }],
    ...rest,
  });

/** Line 2 is rewritten and line 30 removed. */
async function setUp(token?: string) {
  const hub = await makeHub({ 'a.txt': lines });
  const { head } = hub.openPull({ 'a.txt': lines.replace('line 2\n', 'line two\n').replace('line 30\n', '') }).data;
  const files = await changedFiles(await resolveRange(await Repository.open(hub.dir), 'main', head.sha));
  const voice = await voiceOf(hub.connect(token), 1, 'job');
  const sync = (findings: any[], gaps: any[] = []) =>
    syncInline(voice, makeReport({ findings, gaps, provenance: { head: head.sha } }), files);
  return { files, sync, posted: hub.state.reviewComments };
}

test('errors and warnings on changed lines appear there once', async () => {
  const { sync, posted } = await setUp();
  const findings = [
    at('added', 2),
    at('removed', 30, 'base'),
    at('untouched', 15),
    at('note', 2, 'code', { severity: 'note' }),
  ];
  await sync(findings);
  await sync(findings);
  expect(posted).toMatchObject([
    { line: 2, side: 'RIGHT', body: expect.stringContaining('The finding added.') },
    { line: 30, side: 'LEFT' },
  ]);
});

test('a line that GitHub refuses does not take the others with it', async () => {
  const { sync, posted, files } = await setUp();
  files[0].hunks[0].added.push({ line: 15, text: 'line' });
  await sync([at('refused', 15), at('added', 2)]);
  expect(posted).toMatchObject([{ line: 2 }]);
});

test('a fixed or accepted finding is resolved, but not one that an unfinished review missed', async () => {
  const { sync, posted } = await setUp(TOKENS.app);
  await sync([at('stays', 2), at('accepted', 2), at('fixed', 2)]);
  const now = [at('stays', 2), at('accepted', 2, 'code', { accepted: { by: 'maintainer', reason: 'known' } })];
  await sync(now, [{ id: 'gap', check: 'claims', cause: 'The model is down.', remedy: 'Wait.' }]);
  expect(posted.map(({ resolved }) => resolved)).toEqual([false, true, false]);
  await sync(now);
  expect(posted.map(({ resolved }) => resolved)).toEqual([false, true, true]);
});

test('a token that cannot resolve threads marks the comment as fixed, and a finding that returns is shown anew', async () => {
  const { sync, posted } = await setUp();
  await sync([at('fixed', 2)]);
  await sync([]);
  expect(posted).toMatchObject([{ resolved: false, body: expect.stringContaining('✅ Fixed as of') }]);
  await sync([at('fixed', 2)]);
  expect(posted).toHaveLength(2);
});
