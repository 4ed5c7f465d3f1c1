import { expect, test } from '@jest/globals';
import { nameAgents } from '../../src/record/agents.js';
import { describeCall } from '../../src/record/tools.js';

const patch = '*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n-x\n+y\n*** Delete File: c\n*** End Patch';
const patched = {
  role: 'edit',
  files: [
    { action: 'edit', path: 'a', removed: 'x', added: 'y' },
    { action: 'move', path: 'a', to: 'b' },
    { action: 'delete', path: 'c' },
  ],
};

test.each([
  ['shell', { command: ['bash', '-lc', 'ls | wc'], workdir: '/w' }, { role: 'shell', command: 'ls | wc', cwd: '/w' }],
  ['shell', { command: ['rm', "it's here"] }, { command: `rm 'it'\\''s here'` }],
  ['bash', '{"command": "ls"}', { command: 'ls' }],
  ['apply_patch', patch, patched],
  ['shell', { command: ['apply_patch', patch] }, patched],
  ['Bash', { command: `apply_patch <<'EOF'\n${patch}\nEOF\n` }, patched],
  ['Bash', { command: `apply_patch <<'EOF'\n${patch}\nEOF\nrm -r /data` }, { role: 'shell' }],
  ['str_replace_editor', { command: 'view', path: 'a' }, { role: 'read', files: [{ action: 'read', path: 'a' }] }],
  ['file_editor', { command: 'create', path: 'a', file_text: 'x' }, { files: [{ action: 'write', added: 'x' }] }],
  [
    'MultiEdit',
    { file_path: 'a', edits: [{ old_string: 'x', new_string: 'y' }] },
    { files: [{ removed: 'x', added: 'y' }] },
  ],
  [
    'replace_in_file',
    { path: 'a', diff: '------- SEARCH\nx\n=======\ny\n+++++++ REPLACE' },
    { files: [{ removed: 'x', added: 'y' }] },
  ],
  ['web_fetch', { prompt: 'Read https://example.com/a, please' }, { role: 'fetch', urls: ['https://example.com/a'] }],
  ['Agent', { subagent_type: 'Explore' }, { role: 'agent', delegate: { name: 'Explore' } }],
  ['KillShell', { shell_id: 'b1' }, { role: 'shell', stops: 'b1' }],
  ['mcp__db__run', { command: 'drop' }, { role: 'other' }],
  ['constructor', null, { role: 'other' }],
])('%s %j', (name, input, call) => expect(describeCall(name, input)).toMatchObject(call));

const by = (trailer) => ({ commits: [{ author: 'test <test@example.com>', message: `Fix\n\n${trailer}` }] });

test.each([
  [{ author: 'copilot-swe-agent[bot]' }, ['Copilot']],
  [{ branch: 'codex/fix', body: 'Generated with [Claude Code](x)' }, ['Claude Code', 'Codex']],
  [by('co-authored-by: Any Model <noreply@anthropic.com>'), ['Claude Code']],
  [by('Amp-Thread-ID: T-1'), ['Amp']],
  [{ commits: [{ author: 'test (aider) <test@example.com>', message: 'Fix' }] }, ['Aider']],
  [{ branch: 'cursor-position', body: '<!-- CURSOR_SUMMARY --> app.devin.ai/review/1' }, []],
  [by('Co-authored-by: Copilot <175728472+Copilot@users.noreply.github.com>'), []],
  [by('Co-authored-by: gemini-code-assist[bot] <bot@example.com>'), []],
])('the marks %j name %j', (signed, agents) => expect(nameAgents(signed)).toEqual(agents));
