import { execFile, execFileSync } from 'node:child_process';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from '@jest/globals';
import { Repository } from '../../../src/git/repository.js';
import { fetchPast } from '../../../src/github/history.js';
import { root } from '../../support/cli.js';
import { gitEnv, scratch, type Files } from '../../support/repo.js';

type Step = [message: string, files: Files];

const py = (...lines: string[]) =>
  `import os\n\n\ndef deliver(conn, request):\n    target = request.path\n${lines.map((it) => `    ${it}\n`).join('')}    conn.flush_to(target, request.body)\n    return target\n`;
const mail = (...lines: string[]) => ({ 'app/mail.py': py(...lines) });

// No rule knows these lines for guards: only the history does.
const OLD = 'conn.open_stream(target, reuse=request.pooled)';
const NEW = 'conn.open_stream(target, fresh_context(request))';
const RESET = 'conn.reset_buffers(request.stream_id)';
const START: Step = ['Start', { ...mail(OLD), 'CHANGELOG.md': '# Changes\n' }];
const FIX: Step = ['Keep streams apart (CVE-2031-1234)', mail(NEW)];
const ADDING_FIX: Step = ['Fix request smuggling on reused connections', mail(OLD, RESET)];
const UNDO = mail(OLD);
const NOISE = Array.from({ length: 300 }, (_, at): Step => [`Note ${at}`, { 'notes.txt': `${at}\n` }]);
const CHECK = ['if "\\n" in target:', '    raise ValueError("newline")'];
const GUARDING_FIX: Step = ['Fix header injection', mail(...CHECK, OLD)];
const page = (value: string) => ({ 'views/page.twig': `<h1>Profile of</h1>\n<p>${value}</p>\n<hr class="end">\n` });
const saying = (message: string): Step[] => [[message, mail(NEW)]];

const undone: Record<string, [Step[], Files]> = {
  'the old line comes back': [[FIX], UNDO],
  'an added line is struck out': [[ADDING_FIX], UNDO],
  'the fix is far back, and its file has moved': [
    [FIX, ['Move', { 'app/mail.py': null, 'lib/post.py': `X = 1\n${py(NEW)}` }], ...NOISE],
    { 'lib/post.py': `X = 1\n${py(OLD)}` },
  ],
  'the fix was reformatted since': [
    [ADDING_FIX, ['Format', mail(OLD, 'conn.reset_buffers(', '    request.stream_id,', ')')]],
    UNDO,
  ],
  'it is part of a larger change': [
    [ADDING_FIX],
    {
      'app/mail.py': `${py(OLD).replace('return target', 'return target, 200')}\n\ndef ping(conn):\n    conn.ping()\n`,
    },
  ],
  'the files have CRLF': [[ADDING_FIX], { 'app/mail.py': py(OLD).replaceAll('\n', '\r\n') }],
  'only the changelog names the flaw': [
    [['Reset buffers', { ...mail(OLD, RESET), 'CHANGELOG.md': '# Changes\n- Fixed GHSA-2222-3333-4444.\n' }]],
    UNDO,
  ],
  "GitHub's subject for an advisory": [saying('Merge commit from fork'), UNDO],
  'only the body names the flaw': [saying('Use a context for each\n\nAn attacker could read other mail.'), UNDO],
  "an agent's fix": [saying('Fix SSRF'), UNDO],
  'a commit that only says it hardens': [saying('Prevent streams from being shared'), UNDO],
  'a fix that also says it hardens': [saying('Prevent shared streams (CVE-2031-1234)'), UNDO],
  'a template': [
    [
      ['Add a page', page('{{ user.bio }}')],
      ['Fix XSS', page('{{ user.bio|tidy }}')],
    ],
    page('{{ user.bio }}'),
  ],
};

const quiet: Record<string, [Step[], Files]> = {
  'an ordinary commit is undone': [saying('Use a context for each stream'), UNDO],
  'a check that only picks a message': [
    [['Check for pooled requests', mail('if request.pooled and conn.is_shared:', '    print("pooled")', OLD)]],
    UNDO,
  ],
  'a commit that loosens': [saying('Remove the check for pooled streams'), UNDO],
  'a small part of a commit that only hardens': [
    [['Prevent shared streams', mail(NEW, RESET, 'conn.mark_owner(request.user, request.started_at)')]],
    mail(NEW, 'conn.mark_owner(request.user, request.started_at)'),
  ],
  'dependency injection': [saying('Use dependency injection for contexts'), UNDO],
  'a dependency bump': [saying('Bump pool from 1.2 to 1.3\n\nFixes CVE-2031-1234.'), UNDO],
  "Dependabot's commit": [saying('Apply CVE-2031-1234'), UNDO],
  'a feature that mentions security': [saying('feat: contexts, which also help against XSS'), UNDO],
  'a revert of a fix is undone': [saying('Revert "Fix XSS in mail"'), UNDO],
  'an overflow of text': [saying('Fix text overflow in the menu'), UNDO],
  'a variable is renamed': [[ADDING_FIX], { 'app/mail.py': py(OLD, RESET).replaceAll('request', 'req') }],
  'the line is reformatted': [[ADDING_FIX], mail(OLD, 'conn.reset_buffers(', '    request.stream_id,', ')')],
  'the line moves to a helper in another file': [
    [ADDING_FIX],
    {
      ...mail(OLD, 'prepare(conn, request)'),
      'app/steps.py': 'def prepare(c, r):\n    c.reset_buffers(r.stream_id)\n',
    },
  ],
  'the line moves to the caller': [
    [ADDING_FIX],
    { ...UNDO, 'app/loop.py': 'def serve(c, r):\n    c.reset_buffers(r.stream_id)\n    deliver(c, r)\n' },
  ],
  'the fix is tightened': [[ADDING_FIX], mail(OLD, 'conn.reset_buffers(request.stream_id, wipe=True)')],
  'the fix gives way to another': [[ADDING_FIX], mail('conn = conn.reconnect(request)', OLD)],
  'the function is deleted': [[ADDING_FIX], { 'app/mail.py': 'import os\n' }],
  'the protected code goes too': [[ADDING_FIX], mail()],
  'an error is reworded': [[GUARDING_FIX], mail(CHECK[0], '    raise ValueError()', OLD)],
  'a copy in another file is removed': [
    [['Add', { 'app/sms.py': py(OLD, RESET) }], ADDING_FIX],
    { 'app/sms.py': py(OLD) },
  ],
  'the history is switched off': [[FIX, ['Set up', { '.sayso/config.yml': 'guards: { history: 0 }\n' }]], UNDO],
  'the fix is past the limit': [
    [FIX, ...NOISE.slice(0, 9), ['Set up', { '.sayso/config.yml': 'guards: { history: 5 }\n' }]],
    UNDO,
  ],
};

const others: Record<string, [Step[], Files]> = {
  guard: [[GUARDING_FIX], UNDO],
  hostile: [saying('Fix XSS `@all` <img src=x>'), UNDO],
};

const dir = scratch();
const env = { ...process.env, ...gitEnv };
const git = (args: string[], cwd = dir, input?: string) =>
  execFileSync('git', args, { cwd, env, input, encoding: 'utf8', stdio: 'pipe' }).trim();
const examples = Object.entries({ ...undone, ...quiet, ...others });
const branchOf = (title: string) => `b${examples.findIndex(([it]) => it === title)}`;
const AUTHORS = { 'Fix SSRF': 'coding-agent[bot]', 'Apply CVE-2031-1234': 'dependabot[bot]' };
let clock = 1e9;

function commit(branch: string, [message, files]: Step, parents = '') {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const edits = Object.entries(files).map(([path, text]) =>
    text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text as string)}`,
  );
  return `commit refs/heads/${branch}\ncommitter ${AUTHORS[message] ?? 'a'} <a@example.com> ${clock++} +0000\n${data(message)}${parents}${edits.join('')}\n`;
}

/** Each job is a repository, a head and a base, by default the head's parent. */
async function findingsOf(jobs: string[][], settings = {}) {
  const script = `const { review } = require(process.argv[1]);
    (async () => {
      for (const [repo, head, base = head + '^'] of JSON.parse(process.argv[2]))
        console.log(JSON.stringify((await review({ repo, base, head, only: ['guards'] })).findings));
    })()`;
  const args = ['-e', script, `${root}dist/index.js`, JSON.stringify(jobs)];
  const { stdout } = await promisify(execFile)('node', args, { env: { ...env, ...settings } });
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

let found: Record<string, any[]>;
beforeAll(async () => {
  git(['init', '--quiet', '--bare', '--template=']);
  const stream = [
    ...examples.flatMap(([title, [past, change]]) =>
      [START, ...past, ['Simplify', change] as Step].map((step) => commit(branchOf(title), step)),
    ),
    commit('merged', START),
    commit('side', ['Use a context', mail(NEW)], 'from refs/heads/merged\n'),
    commit('merged', ['Merge pull request #7 from a/b\n\nFix CVE-2031-7777', mail(NEW)], 'merge refs/heads/side\n'),
    commit('merged', ['Simplify', UNDO]),
    ...[
      ['Start', mail(NEW)],
      ['Fix XSS', mail(OLD)],
      ['Fix XSS', mail(RESET)],
    ].map((step) => commit('own', step as Step)),
  ];
  git(['fast-import', '--quiet'], dir, stream.join(''));
  const jobs = [...examples.map(([title]) => [dir, branchOf(title)]), [dir, 'merged'], [dir, 'own', 'own~2']];
  const titles = [...examples.map(([title]) => title), 'merged', 'own'];
  found = Object.fromEntries((await findingsOf(jobs)).map((findings, at) => [titles[at], findings]));
});

const rulesOf = (findings: any[]) => findings.map(({ rule }) => rule);

test.each([...Object.keys(undone), 'merged'])('undone: %s', (title) =>
  expect(rulesOf(found[title])).toEqual(['fix-undone']),
);

test.each([...Object.keys(quiet), 'own'])('quiet: %s', (title) => expect(found[title]).toEqual([]));

test('a finding names the fix, and quotes the lost line and the old one', () => {
  const fix = git(['rev-parse', `${branchOf('the old line comes back')}^`]).slice(0, 8);
  expect(found['the old line comes back']).toMatchObject([
    {
      severity: 'warning',
      message: `\`deliver\` in \`app/mail.py\` loses \`${NEW}\` and is back to \`${OLD}\`. That undoes the security fix \`${fix}\` (\`${FIX[0]}\`).`,
      evidence: [
        { source: 'code', line: 6, quote: OLD },
        { source: 'base', line: 6, quote: NEW },
      ],
    },
  ]);
  expect(found.merged[0].message).toContain('`CVE-2031-7777`');
  expect(found.hostile[0].message).toContain("(`Fix XSS '@all' <img src=x>`)");
});

test('a lost guard that was a fix is one finding', () => {
  expect(found.guard).toMatchObject([
    { rule: 'guard-removed', message: expect.stringMatching(/no longer checks .* That undoes .*Fix header injection/) },
  ]);
});

test("the edge of a shallow clone is no fix, the Action fetches what is, and git's settings change nothing", async () => {
  const branch = branchOf('an added line is struck out');
  const clone = scratch();
  git(['clone', '--quiet', '--bare', '--depth=2', '--branch', branch, `file://${dir}`, '.'], clone);
  expect(await findingsOf([[clone, branch]])).toEqual([[]]);

  const [head, base] = git(['rev-parse', branch, `${branch}^`]).split('\n');
  const repository = await Repository.open(clone);
  expect(await fetchPast(repository, { name: scratch(), env: {} }, { base, head }, 10)).toBe(false);
  expect(await fetchPast(repository, { name: 'origin', env: {} }, { base, head }, 10)).toBe(true);
  const home = scratch({
    config:
      '[diff]\nnoprefix\ncontext=0\nexternal=false\n[i18n]\nlogOutputEncoding=UTF-16\n[core]\nabbrev=5\n[log]\nfollow\n',
  });
  const [findings] = await findingsOf([[clone, branch]], { GIT_CONFIG_GLOBAL: `${home}/config` });
  expect(findings).toEqual(found['an added line is struck out']);
});

test('only a commit that says so is called a security fix', () => {
  expect(found['a fix that also says it hardens'][0].message).toContain('undoes the security fix');
  expect(found['a commit that only says it hardens'][0].message).toContain('undoes the fix');
});
