import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gitIn } from './git.js';

const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** A repository that is removed on exit, with the contract committed if there is one. */
export function repositoryWith(contract) {
  const dir = mkdtempSync(join(tmpdir(), 'sayso-bench-'));
  process.on('exit', () => rmSync(dir, { recursive: true, force: true }));
  mkdirSync(join(dir, '.sayso'));
  if (contract) writeFileSync(join(dir, '.sayso/contract.yml'), contract);
  const git = gitIn(dir);
  git('init', '--quiet', '--initial-branch=main');
  git('add', '--all');
  git('commit', '--quiet', '--allow-empty', '--no-gpg-sign', '--message', 'Base');
  return dir;
}

/** Starts the built hook, as Claude Code does before a tool, and says whether it denied the call. */
export function isDenied(event, flags = []) {
  const input = JSON.stringify({ hook_event_name: 'PreToolUse', ...event });
  const env = { ...process.env, CLAUDE_PROJECT_DIR: event.cwd };
  const answer = execFileSync(process.execPath, [cli, 'hook', 'claude', ...flags], { input, env, encoding: 'utf8' });
  // A hook that denies because it is broken must not pass for one that works.
  if (answer.includes('could not check')) throw new Error(answer);
  return answer.includes('"permissionDecision":"deny"');
}
