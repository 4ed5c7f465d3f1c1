import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { NOTE, note } from '../support/boundary.js';
import { cli } from '../support/cli.js';
import { makeRepo, scratch } from '../support/repo.js';

test.each(['auto', 'off'])(
  "Ctrl-C ends the test and leaves the user's tree as it was (sandbox: %s)",
  async (sandbox) => {
    const repo = makeRepo({
      '.sayso/config.yml': `boundary: { sandbox: ${sandbox} }`,
      [NOTE]: note({ run: 'sh tests/slow.sh', files: ['tests/slow.sh'] }),
      'tests/slow.sh': 'echo scribble > app.txt\nsleep 600\n',
      'app.txt': 'committed',
    });
    repo.write({ 'tests/slow.sh': 'edited', 'app.txt': 'uncommitted' });
    const state = () => [repo.git('status', '--porcelain', '--branch'), repo.git('diff')];
    const [before, temp] = [state(), scratch()];

    const child = spawn(process.execPath, [cli, 'test'], { cwd: repo.dir, env: { ...process.env, TMPDIR: temp } });
    const scribbled = (name: string) => {
      const path = join(temp, name, 'checkout/app.txt');
      return existsSync(path) && readFileSync(path, 'utf8').includes('scribble');
    };
    while (child.exitCode === null && !readdirSync(temp).some(scribbled)) await delay(50);
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
    expect([state(), readdirSync(temp)]).toEqual([before, []]);
  },
);
