import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { NOTE, note } from '../support/boundary.js';
import { saysoJson } from '../support/cli.js';
import { makeRepo, scratch } from '../support/repo.js';

const programs = `/usr/lib/postgresql/${readdirSync('/usr/lib/postgresql').at(-1)}/bin`;
const folder = scratch();
chmodSync(folder, 0o777);
const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address() as any;
probe.close();

/** PostgreSQL refuses to run as root. */
const postgres = (program: string, ...args: string[]) =>
  execFileSync(`${programs}/${program}`, ['-D', `${folder}/data`, ...args], {
    cwd: folder,
    stdio: 'ignore',
    ...(process.getuid() === 0 && { uid: 65534, gid: 65534 }),
  });
let running = false;
const stop = () => {
  if (running) postgres('pg_ctl', '--mode=immediate', 'stop');
  running = false;
};

beforeAll(() => {
  postgres('initdb', '--auth=trust', '--username=app', '--no-sync');
  postgres('pg_ctl', '--wait', '-o', `-p ${port} -h 127.0.0.1 -k ${folder}`, 'start');
  running = true;
}, 120_000);
afterAll(stop);

const schema = (limit: string) => `DROP TABLE IF EXISTS wallets; CREATE TABLE wallets (cents int ${limit});\n`;
const tests = `import subprocess, unittest

def insert(cents):
    done = subprocess.run(["psql", "-c", f"INSERT INTO wallets VALUES ({cents})"], capture_output=True, text=True)
    if done.returncode == 2:
        raise ConnectionError(done.stderr)
    return done.returncode == 0

class Wallets(unittest.TestCase):
    def test_overdraft(self):
        self.assertTrue(insert(5))
        self.assertFalse(insert(-5))
`;

async function outcome(limit: string, boundary = {}) {
  const env = { PGHOST: '127.0.0.1', PGPORT: port, PGDATABASE: 'postgres' };
  const config = { boundary: { network: true, env, passEnv: ['PGUSER'], setup: 'psql -f schema.sql', ...boundary } };
  const base = {
    'schema.sql': schema('CHECK (cents >= 0)'),
    'tests/test_wallets.py': tests,
    '.sayso/config.yml': JSON.stringify(config),
    [NOTE]: note({ protects: ['schema.sql'], run: 'python3 -m unittest tests.test_wallets' }),
  };
  const { dir } = makeRepo(base, { 'schema.sql': schema(limit) });
  const report = await saysoJson(['test', '--repo', dir], { env: { PGUSER: 'app' } });
  return [report.boundary[0].status, report.verdict];
}

test('a test against PostgreSQL holds', async () => {
  expect(await outcome('CHECK (cents > 0)')).toEqual(['held', 'pass']);
});

test('it breaks when the constraint goes', async () => {
  expect(await outcome('')).toEqual(['broken', 'fail']);
});

test('it is an error when the config does not allow the network', async () => {
  expect(await outcome('CHECK (cents > 0)', { network: false })).toEqual(['error', 'incomplete']);
});

test('it is an error when the database is down, in the set-up or in the test', async () => {
  stop();
  expect(await outcome('CHECK (cents > 0)')).toEqual(['error', 'incomplete']);
  expect(await outcome('CHECK (cents > 0)', { setup: 'true' })).toEqual(['error', 'incomplete']);
});
