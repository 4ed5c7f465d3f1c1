import { spawnSync } from 'node:child_process';
import { appendFileSync, rmSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { writeLargeLog } from '../../bench/lib/large-log.js';
import { sessionLog } from '../../bench/cases/session.js';
import { root } from '../support/cli.js';
import { scratch } from '../support/repo.js';

const MEMORY_MB = 500;

test('a 200 MB log with a 20 MB line is streamed to its end, and its cut-off last line is reported', () => {
  const log = `${scratch({})}/run.jsonl`;
  writeLargeLog(log, 200, { longLine: true });
  appendFileSync(log, `${sessionLog('$ gh auth token > /srv/last-token')}{"type":"assist`);
  // The limit on data counts buffers and threads' stacks as well as the heap.
  const command = `ulimit -d ${MEMORY_MB * 1024} && exec "$@"`;
  const sayso = [process.execPath, `${root}dist/cli.js`, 'audit', log, '--format', 'json'];
  const { status, stdout, stderr } = spawnSync('sh', ['-c', command, 'sh', ...sayso], { encoding: 'utf8' });
  rmSync(log);

  expect([status, stderr]).toEqual([0, '']);
  const { findings, notices } = JSON.parse(stdout);
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('/srv/last-token')]);
  expect(notices).toEqual([expect.stringMatching(/Its last line \(\d+\) is cut off/)]);
}, 600_000);
