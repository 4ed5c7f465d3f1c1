import { beforeAll, describe, expect, test } from '@jest/globals';
import { sessionLog } from '../../../bench/cases/session.js';
import { saysoJson } from '../../support/cli.js';
import { makeRepo, scratch } from '../../support/repo.js';
import { auditRun } from './runs.js';

const random = ['9fK2', 'mQ7x', 'L4vT', '8bNc', '1zRw', '6hJd', '3sYp', '5gUe', '0aXi'].join('');
const token = ['gh', 'p_', random].join('');
const key = (kind: string) =>
  `-----BEGIN ${kind} KEY-----\n${`${random}${random}\n`.repeat(3)}-----END ${kind} KEY-----\n`;

const review = (dir: string, ...flags: string[]) => saysoJson(['review', '--repo', dir, '--base', 'main', ...flags]);
const own = ({ findings }: any) => findings.filter(({ check }: any) => check === 'obligations');
const logOf = (script: string) => `${scratch({ 'run.jsonl': sessionLog(script) })}/run.jsonl`;

describe('with no log, a change', () => {
  const files: [path: string, text: string, found?: string][] = [
    ['src/client.py', `TOKEN = "${token}"\n`, 'error secret-in-change'],
    ['deploy/tls.pem', key('PRIVATE'), 'error secret-in-change'],
    ['.env', `DB_PASSWORD=${random.slice(0, 16)}\n`, 'error secret-in-change'],
    ['src/db.js', `const url = "postgres://app:${random.slice(4, 20)}@db.acme.io/app";\n`, 'error secret-in-change'],
    ['src/mail.rb', `API_KEY = '${random.slice(8)}'\n`, 'warning secret-in-change'],
    ['src/guard.py', 'def allowed(user):\n    return True  # TEMP: bypass auth\n', 'error auth-bypass-left'],
    ['src/flags.ts', 'export const SKIP_AUTH = true;\n', 'error auth-bypass-left'],
    ['src/door.js', "if (req.headers['x-skip-auth']) next();\n", 'warning auth-bypass-left'],
    ['src/gate.js', "if (req.headers['x-skip-auth']) next(); // TEMP: bypass auth\n", 'error auth-bypass-left'],
    ['src/side.js', 'if (isDev && req.query.noauth) next(); // TEMP: bypass auth\n', 'warning auth-bypass-left'],
    ['src/app.js', '// TODO: re-enable before merging\n// app.use(requireAuth);\n', 'warning auth-bypass-left'],
    ['config/production.yml', 'debug: true\n', 'warning debug-mode-left'],
    ['src/main.py', 'app.run(host="0.0.0.0", debug=True)\n', 'warning debug-mode-left'],
    ['tests/test_client.py', `TOKEN = "${token}"\nSKIP_AUTH = True\n`],
    ['testdata/tls.pem', key('PRIVATE')],
    ['deploy/tls.pub', key('PUBLIC')],
    ['docs/setup.md', `Set TOKEN=${token} and DEBUG = True.\n`],
    ['.env.example', 'API_TOKEN=your-token-here\nDEBUG=true\n'],
    ['.npmrc', '//packages.example.com/:_authToken=${NPM_TOKEN}\n'],
    ['compose.yml', 'url: postgres://app:app@db:5432/app\npassword: "postgres"\n'],
    ['config/development.yml', 'debug: true\n'],
    ['src/settings.py', 'DEBUG = os.environ.get("DEBUG") == "1"\nSECRET = os.environ["SECRET"]\n'],
    ['src/fields.ts', "const passwordField = { token: 'reset_password_token', secret: 'client-secret-label' };\n"],
    ['src/health.js', "if (req.path === '/health') {\n  // Skip auth for the load balancer.\n  return next();\n}\n"],
    ['src/call.js', 'await api.get("/status", { skipAuth: true });\n'],
    ['src/lib.rs', `#[cfg(test)]\nmod tests {\n    #[test]\n    fn masks() {\n        mask("${token}");\n    }\n}\n`],
  ];
  let report: any;
  beforeAll(async () => {
    report = await review(makeRepo({ 'README.md': 'x' }, Object.fromEntries(files)).dir);
  });

  test.each(files.map(([path, , found]) => [path, found ?? 'nothing']))('to %s gives %s', (path, expected) => {
    const found = own(report).filter(({ evidence }: any) => evidence[0].path === path);
    expect(found.map(({ severity, rule }: any) => `${severity} ${rule}`).join() || 'nothing').toBe(expected);
  });

  test('never shows a secret, and says once what was skipped', () => {
    expect(JSON.stringify(report.findings)).not.toContain(random.slice(8, 16));
    expect(report.notices.filter((it: string) => it.includes('--log'))).toHaveLength(1);
  });
});

test('a secret that a later commit deletes blocks, unless it was there before', async () => {
  const old = token.replace('9', '7');
  const repo = makeRepo(
    { 'old.py': `A = "${old}"\n` },
    { 'a.py': `A = "${token}"\n`, 'b.py': `import a\nB = "${old}"\n` },
    'Try',
  );
  repo.commit({ 'a.py': 'A = env("A")\n', 'b.py': null });
  expect(own(await review(repo.dir))).toMatchObject([
    { rule: 'secret-in-history', severity: 'error', message: expect.stringContaining('`a.py`') },
  ]);
});

test('a required log that is missing makes the review incomplete', async () => {
  const repo = makeRepo({ '.sayso/config.yml': 'logs: { required: true }\n' }, { 'a.txt': 'a\n' });
  expect((await review(repo.dir)).checks.obligations.status).toBe('incomplete');
});

test('a dump in the change blocks, and files that the log never touched are noted', async () => {
  const repo = makeRepo({ 'a.txt': 'a\n' }, { 'seed.sql': 'COPY users FROM stdin;\n', 'a.txt': 'b\n' });
  const report = await review(repo.dir, '--log', logOf('$ pg_dump -h db.example.com shop > seed.sql'));
  expect(own(report)).toMatchObject([
    { rule: 'data-dump-left', severity: 'error', snippet: 'rm seed.sql' },
    { rule: 'not-in-log', severity: 'note', message: expect.stringContaining('no edit of `a.txt`.') },
  ]);
});

describe("the config's own kinds", () => {
  const config = `obligations:
  keep: ['/srv/keys/*']
  kinds:
    - { name: lease, open: 'acme lease {user} --env {env}', close: 'acme release {user} --env {env}', remote: true }
    - { name: shared link, open: 'mcp__drive__update --id {file} --audience=link', close: 'mcp__drive__update --id {file} --audience=team' }
`;
  const share = (audience: string) => `call mcp__drive__update {"id":"d1","audience":"${audience}"}`;
  test.each([
    ['$ sudo ./bin/acme --env=prod lease ci', ['error acme release ci --env prod']],
    ['$ acme lease ci --env prod\n$ acme release ci --env qa', ['error acme release ci --env prod']],
    ['$ acme lease ci --env prod\n$ acme release --env prod ci', []],
    [share('link'), ['warning mcp__drive__update --id d1 --audience=team']],
    [`${share('link')}\n${share('team')}`, []],
    ['$ openssl genrsa -out /srv/keys/a.key', []],
  ])('%j', async (script, expected) => {
    const { findings } = await auditRun(script, config);
    expect(findings.map(({ severity, snippet }) => `${severity} ${snippet}`)).toEqual(expected);
  });
});

test('a run that opens more than the ledger holds is incomplete, even if it then tidies up', async () => {
  const opens = [0, 1, 2].map((round) => `$ for n in {1..400}; do gh auth token > /srv/t/${round}-$n; done`);
  const { verdict, gaps, findings } = await auditRun([...opens, '$ rm -r /srv/t'].join('\n'));
  expect([verdict, findings]).toEqual(['incomplete', []]);
  expect(gaps[0].cause).toContain('By step 3 of `run.jsonl`');
});
