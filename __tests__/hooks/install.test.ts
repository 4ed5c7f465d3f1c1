import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { AGENT_NAMES, AGENTS } from '../../src/hooks/agents.js';
import { installHooks, isInstalled, uninstallHooks } from '../../src/hooks/install.js';
import { cli, sayso } from '../support/cli.js';
import { makeRepo, scratch } from '../support/repo.js';

const read = (dir: string, path = '.claude/settings.json') => readFileSync(join(dir, path), 'utf8');

test.each(AGENT_NAMES)('%s: installing twice changes nothing, and uninstalling undoes it', (agent) => {
  const dir = scratch();
  expect(installHooks(dir, agent, 'sayso').changed).toBe(true);
  expect(Object.keys(JSON.parse(read(dir, AGENTS[agent].file)).hooks)).toEqual(AGENTS[agent].events);
  expect([installHooks(dir, agent, 'sayso').changed, isInstalled(dir, agent)]).toEqual([false, true]);
  expect([uninstallHooks(dir, agent).changed, isInstalled(dir, agent)]).toEqual([true, false]);
});

test("the user's settings, hooks and comments stay", () => {
  const theirs = '{ "hooks": [{ "type": "command", "command": "other-tool hook claude" }] }';
  const settings = `\ufeff{\r\n\t// Ours.\r\n\t"model": "large",\r\n\t"hooks": { "Stop": [${theirs}] },\r\n}\r\n`;
  const dir = scratch({ '.claude/settings.json': settings });
  installHooks(dir, 'claude', 'node /old/cli.js');
  installHooks(dir, 'claude', 'sayso');
  expect(read(dir).match(/[\w/.-]+ hook claude/g)).toEqual(
    ['other-tool', 'sayso', 'sayso'].map((it) => `${it} hook claude`),
  );
  uninstallHooks(dir, 'claude');
  expect(read(dir)).toMatch(/\/\/ Ours\.\r\n\t"model": "large".*other-tool/s);
  expect(read(dir)).not.toContain('sayso');
});

test.each(['{\n"a": }', '[]', '{ "hooks": { "Stop": {} } }'])(
  'the faulty settings %j are refused and kept',
  (settings) => {
    const dir = scratch({ '.claude/settings.json': settings });
    expect(() => installHooks(dir, 'claude', 'sayso')).toThrow(/^\.claude\/settings\.json:/);
    expect(read(dir)).toBe(settings);
  },
);

test('init installs the hooks of the agents in use, with a contract', async () => {
  const { dir } = makeRepo({ 'CLAUDE.md': 'Be brief.\n' });
  expect((await sayso(['init', '--hooks', '--contract'], { cwd: dir })).status).toBe(0);
  expect(read(dir)).toContain(`${cli} hook claude`);
  expect(isInstalled(dir, 'codex')).toBe(false);
  expect((await sayso(['contract', 'check'], { cwd: dir })).status).toBe(0);
}, 60_000);
