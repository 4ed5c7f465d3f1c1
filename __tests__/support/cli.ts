import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { gitEnv, scratch } from './repo.js';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const cli = `${root}dist/cli.js`;

/** An empty cache folder, but for the compiled code that all runs share. */
function caches(): string {
  const [compiled, folder] = [`${root}node_modules/.cache/sayso-code`, scratch()];
  mkdirSync(compiled, { recursive: true });
  symlinkSync(compiled, `${folder}/sayso-code`);
  return folder;
}

/** Runs the built CLI with none of this machine's keys, certificates, caches or git settings. */
export async function sayso(args: string[], { cwd = root, env = {}, input = '' } = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(OPENAI|GITHUB|GH|INPUT|NODE_EXTRA)_|^CI$/.test(name),
  );
  const child = spawn(process.execPath, [cli, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...gitEnv, NO_COLOR: '1', XDG_CACHE_HOME: caches(), ...env },
  });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}

/** Runs a command with `--format json` and gives its report. */
export async function saysoJson(args: string[], options = {}) {
  const { stdout, stderr } = await sayso([...args, '--format', 'json'], options);
  if (!stdout) throw new Error(`sayso printed no report:\n${stderr}`);
  return JSON.parse(stdout);
}
