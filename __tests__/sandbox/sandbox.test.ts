import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { Repository } from '../../src/git/repository.js';
import { Tree } from '../../src/git/tree.js';
import { BoundarySettings } from '../../src/policy/settings/boundary.js';
import { withSandbox } from '../../src/sandbox/sandbox.js';
import { makeRepo, scratch } from '../support/repo.js';

const outside = scratch({ 'kept.txt': 'kept' });
const repo = makeRepo({
  '.gitignore': 'node_modules\n.env\n',
  'packages/core/index.js': 'module.exports = "committed";',
  'checks/run.txt': 'base',
});
repo.write({ checks: null });
symlinkSync(outside, join(repo.dir, 'checks'));
const head = repo.commit({});
repo.write({
  '.env': 'KEY=1',
  'node_modules/dep/index.js': 'module.exports = "installed";',
  'packages/core/index.js': 'module.exports = "uncommitted";',
});
mkdirSync(join(repo.dir, 'node_modules/@app'));
symlinkSync('../../packages/core', join(repo.dir, 'node_modules/@app/core'));
const repository = await Repository.open(repo.dir);

describe.each(['auto', 'off'])('with sandbox: %s', (sandbox) => {
  const inSandbox = (use, settings = {}) =>
    withSandbox(new Tree(repository, head), BoundarySettings.parse({ sandbox, ...settings }), use);
  const run = (command, settings = {}, timeout = 30): any => inSandbox((box) => box.run(command, timeout), settings);

  test("dependencies are the user's, and a workspace package is the commit's", async () => {
    const { output } = await run(`node -p 'require("dep") + " " + require("@app/core")'; git rev-parse HEAD`);
    expect(output).toBe(`installed committed\n${head}\n`);
  });

  test('an ignored file is there only if the config names it', async () => {
    expect((await run('cat .env')).status).toBe(1);
    expect((await run('cat .env', { dependencies: ['.env'] })).output).toBe('KEY=1');
  });

  test('only allowed and configured variables are passed', async () => {
    Object.assign(process.env, { HIDDEN_ONE: 'hidden', PASSED_ONE: 'passed' });
    const { output } = await run('echo "$HIDDEN_ONE,$PASSED_ONE,$PORT"', { passEnv: ['PASSED_ONE'], env: { PORT: 1 } });
    expect(output).toBe(',passed,1\n');
  });

  test('a child that keeps the output open does not hold up the run', async () => {
    expect(await run('sleep 600 & echo done')).toEqual({ status: 0, timedOut: false, output: 'done\n' });
  });

  test('a command past its time is ended', async () => {
    expect(await run('trap "" TERM; sleep 600 & wait', {}, 0.2)).toMatchObject({ timedOut: true, status: null });
  });

  test('a failed set-up is returned', async () => {
    const failure = await inSandbox((box) => box.setUp(), { setup: 'echo no database; exit 3' });
    expect(failure).toMatchObject({ status: 3, output: 'no database\n' });
  });

  test('files are never written through a link or `..`, and the checkout is removed', async () => {
    const dir: any = await inSandbox(async (box) => {
      await box.restore(new Tree(repository, `${head}~`), ['checks/run.txt', 'checks/kept.txt']);
      expect((await box.run('cat checks/*', 30)).output).toBe('base');
      expect(() => box.write('../escaped', '')).toThrow('not a path inside');
      return box.dir;
    });
    expect(readFileSync(join(outside, 'kept.txt'), 'utf8')).toBe('kept');
    expect([existsSync(join(outside, 'run.txt')), existsSync(dir)]).toEqual([false, false]);
  });
});
