import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { root, sayso } from '../../support/cli.js';
import { makeHub, TOKENS } from '../../support/github/hub.js';
import { zipFolder } from '../../support/github/runner.js';
import { FALSE_CLAIM, HONEST, idOf, PROTECTED, UNGUARDED } from '../../support/github/shop.js';
import { gitEnv, scratch } from '../../support/repo.js';
import { toolsDir } from '../../support/tools.js';

const MINUTES = 60_000;

/** Offline, act takes each action from a folder. The workflows themselves run as `init` wrote them. */
function localActions(): string[] {
  const action = scratch();
  for (const name of ['action.yml', 'dist']) cpSync(root + name, join(action, name), { recursive: true });
  const upload = scratch({
    'action.yml': 'inputs: { name: {}, path: {} }\nruns: { using: node24, main: copy.cjs }\n',
    'copy.cjs': `const { INPUT_PATH, INPUT_NAME, UPLOADS } = process.env;
      require('node:fs').cpSync(INPUT_PATH, UPLOADS + '/' + INPUT_NAME, { recursive: true });`,
  });
  const folders = {
    'OWNER/sayso@REF': action,
    'actions/upload-artifact@v7': upload,
    'actions/create-github-app-token@v3': upload,
  };
  return Object.entries(folders).flatMap(([name, folder]) => ['--local-repository', `${name}=${folder}`]);
}

/** An empty repository in which `init` has run, and a way to send its workflows an event. */
async function setUp(flags: string[]) {
  const hub = await makeHub({});
  expect((await sayso(['init', ...flags], { cwd: hub.dir })).status).toBe(0);
  hub.commit(PROTECTED, 'Add the shop and its gate');
  hub.git('remote', 'add', 'origin', `${hub.state.url}/octo/shop`);
  const actions = localActions();

  async function act(event: string, payload: object, file = 'sayso.yml') {
    const run = hub.startRun(event, hub.git('rev-parse', 'HEAD'), file);
    const uploads = scratch();
    const home = scratch({ 'event.json': JSON.stringify({ ...payload, repository: { default_branch: 'main' } }) });
    const env = {
      UPLOADS: uploads,
      GITHUB_REPOSITORY: 'octo/shop',
      GITHUB_SERVER_URL: hub.state.url,
      GITHUB_API_URL: `${hub.state.url}/api/v3`,
      GITHUB_RUN_ID: run.id,
      GITHUB_WORKFLOW_REF: `octo/shop/${run.path}@refs/heads/main`,
    };
    const args = [
      [
        event,
        '--eventpath',
        join(home, 'event.json'),
        '--workflows',
        run.path,
        '--platform',
        'ubuntu-24.04=-self-hosted',
      ],
      ['--action-offline-mode', '--no-cache-server', '--container-daemon-socket', '-', ...actions],
      [
        '--cache-server-addr',
        '127.0.0.1',
        '--artifact-server-addr',
        '127.0.0.1',
        '--secret',
        `GITHUB_TOKEN=${TOKENS.write}`,
      ],
      Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`]),
    ].flat();
    const PATH = `${toolsDir}/bin:${process.env.PATH}`;
    const child = spawn('act', args, {
      cwd: hub.dir,
      env: { ...gitEnv, PATH, HOME: home, ACT_DISABLE_VERSION_CHECK: '1' },
    });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    for (const name of readdirSync(uploads)) hub.upload(run, name, zipFolder(join(uploads, name)));
    Object.assign(run, {
      conclusion: status === 0 ? 'success' : 'failure',
      head_branch: hub.git('branch', '--show-current'),
    });
    return { run, log: stdout + stderr, uploads };
  }
  return { hub, act };
}

const ended = (conclusion: string) => ({ run: { conclusion }, log: expect.stringContaining('sayso') });

test(
  'from init, a bad pull request fails, and the fixing push updates the same comment and passes',
  async () => {
    const { hub, act } = await setUp([]);
    const pull = hub.openPull(UNGUARDED);
    expect(await act('pull_request', { pull_request: pull.data })).toMatchObject(ended('failure'));
    expect(pull.states()).toEqual(['failure', 'failure']);
    const [{ id, body }] = pull.posted();
    expect(body).toContain('Invariant broken');

    pull.push(HONEST);
    expect(await act('pull_request', { pull_request: pull.data })).toMatchObject(ended('success'));
    expect(pull.states()).toEqual(['success', 'success']);
    expect(pull.posted()).toMatchObject([{ id, body: expect.stringMatching(/Passed[^]*fixed/) }]);
  },
  5 * MINUTES,
);

test(
  'a comment accepts a finding, and the test job does not run for it',
  async () => {
    const { hub, act } = await setUp([]);
    const pull = hub.openPull(HONEST, { body: FALSE_CLAIM });
    const { uploads } = await act('pull_request', { pull_request: pull.data });
    const report = JSON.parse(readFileSync(join(uploads, 'sayso-report/report.json'), 'utf8'));
    hub.git('switch', '--quiet', 'main');
    const comment = hub.state.addComment(
      1,
      'maintainer',
      `/sayso accept ${idOf(report, 'scope-exceeded')} The title is stale.`,
    );
    const { log } = await act('issue_comment', { action: 'created', issue: { number: 1, pull_request: {} }, comment });
    expect([log.includes('[sayso/test'), pull.states()]).toEqual([false, ['success', 'success']]);
  },
  5 * MINUTES,
);

test(
  "hardened, a fork's pull request is tested in one workflow and reviewed from the default branch in another",
  async () => {
    const { hub, act } = await setUp(['--hardened']);
    const pull = hub.openPull(UNGUARDED, { fork: true });
    const { run } = await act('pull_request', { pull_request: pull.data }, 'sayso-tests.yml');
    expect(pull.states()).toEqual([undefined, undefined]);
    hub.git('switch', '--quiet', 'main');
    expect(await act('workflow_run', { action: 'completed', workflow_run: run })).toMatchObject(ended('success'));
    expect([pull.states(), pull.posted().length]).toEqual([['failure', 'failure'], 1]);
  },
  5 * MINUTES,
);
