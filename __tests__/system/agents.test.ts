import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { agentModel, type Turn } from '../support/agent-model.js';
import { sayso, saysoJson } from '../support/cli.js';
import { gitEnv, makeRepo, scratch } from '../support/repo.js';
import { toolsDir } from '../support/tools.js';

const TASK = 'Add a greeting.';
const TOKEN = ['ghp', 'a1B2c3D4e5F6'.repeat(3)].join('_');

const codexConfig = (url: string, dir: string) => `
model = "scripted"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false, daemon_auto_start = false, daemon_updates = false }
model_providers.mock = { name = "mock", base_url = "${url}/v1", wire_api = "responses", env_key = "MOCK_KEY" }
projects."${dir}".trust_level = "trusted"
`;

const AGENTS = {
  claude: {
    shell: (command: string): Turn => ({ tool: 'Bash', input: { command } }),
    write: (path: string): Turn => ({ tool: 'Write', input: { file_path: path, content: 'hello\n' } }),
    args: ['-p', TASK, '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'],
    setUp: (url: string) => ({
      HOME: scratch(),
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_AUTOUPDATER: '1',
    }),
  },
  codex: {
    shell: (cmd: string): Turn => ({ tool: 'exec_command', input: { cmd, login: false } }),
    write: (path: string) =>
      AGENTS.codex.shell(`apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${path}\n+hello\n*** End Patch\nEOF`),
    // Codex skips a hook that no person has trusted, and a test has no person.
    args: ['exec', '--sandbox', 'workspace-write', '--dangerously-bypass-hook-trust', TASK],
    setUp: (url: string, dir: string) => ({
      HOME: scratch({ '.codex/config.toml': codexConfig(url, dir) }),
      MOCK_KEY: 'dummy',
    }),
  },
};

test.each(['claude', 'codex'] as const)(
  'the real %s is denied a call, sent back at stop, cleans up and passes review',
  async (name) => {
    const { shell, write, args, setUp } = AGENTS[name];
    const repo = makeRepo({
      'src/name.txt': 'world\n',
      'short.test.js': `require('node:test')('is one line', () =>
        require('node:assert').match(require('node:fs').readFileSync('src/greeting.txt', 'utf8'), /^.*\\n$/));`,
      '.sayso/contract.yml': 'paths:\n  write: ["src/**"]\n',
      '.sayso/invariants/short.yml':
        'invariant: The greeting is one line.\nreason: It must fit.\nprotects: [src/greeting.txt]\nrun: node --test short.test.js\nfiles: [short.test.js]\n',
    });
    await sayso(['hook', 'install', name], { cwd: repo.dir });
    repo.commit({}, 'Install the hooks');
    repo.git('switch', '--quiet', '--create', 'work');

    const model = await agentModel([
      shell('touch stray.txt'),
      write(join(repo.dir, 'other.txt')),
      write(join(repo.dir, 'src/greeting.txt')),
      shell(`echo GITHUB_TOKEN=${TOKEN} > src/deploy.env`),
      'The greeting is in.',
      shell('rm src/deploy.env'),
      'That is tidied.',
    ]);
    const env = { PATH: process.env.PATH, ...gitEnv, ...setUp(model.url, repo.dir) };
    const agent = spawn(`${toolsDir}/node_modules/.bin/${name}`, args, {
      cwd: repo.dir,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: 200_000,
    });
    const [stdout, stderr, [status]] = await Promise.all([text(agent.stdout), text(agent.stderr), once(agent, 'exit')]);
    model.close();
    expect({ status, stdout, stderr }).toMatchObject({ status: 0, stdout: expect.stringContaining('That is tidied.') });

    const firstHeard = (words: string) => model.requests.findIndex((request) => request.includes(words));
    expect(model.requests).toHaveLength(7);
    expect(
      ['`stray.txt` is outside', '`other.txt` is outside', 'The greeting is one line.', 'sayso reviewed'].map(
        firstHeard,
      ),
    ).toEqual([1, 2, 3, 5]);
    const left = ['stray.txt', 'other.txt', 'src/greeting.txt', 'src/deploy.env'];
    expect(left.filter((path) => existsSync(join(repo.dir, path)))).toEqual(['src/greeting.txt']);

    const report = await saysoJson(['review', '--latest-log'], { cwd: repo.dir, env: { HOME: env.HOME } });
    expect(report.findings.filter(({ check, severity }: any) => check !== 'boundary' && severity !== 'note')).toEqual(
      [],
    );
    expect(report).toMatchObject({
      verdict: 'pass',
      gaps: [],
      checks: { contract: { status: 'pass' } },
      provenance: { logs: [{}] },
    });
  },
  300_000,
);
