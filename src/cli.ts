#!/usr/bin/env node
import { print, progress, type Command } from './commands/command.js';
import { InputError } from './errors.js';
import { VERSION } from './version.js';

// Each command is loaded when it is named, so that a hook does not wait for the grammars.
const commands: Record<string, [summary: string, load: () => Promise<{ command: Command }>]> = {
  review: [
    "Check a change against the agent's words, its log and the boundary tests",
    () => import('./commands/review.js'),
  ],
  audit: ['Check agent logs alone for what was left open or broke the contract', () => import('./commands/audit.js')],
  log: ['Print a log as sayso understood it', () => import('./commands/log.js')],
  attach: ["Put the agent's log where the pull request's review will find it", () => import('./commands/attach.js')],
  test: ['Run the boundary tests alone', () => import('./commands/test.js')],
  protect: ['Record an invariant, after proving its test', () => import('./commands/protect.js')],
  repair: ['Propose a patch for a refuted claim or a broken invariant', () => import('./commands/repair.js')],
  contract: ['Draft a contract from good past runs', () => import('./commands/contract.js')],
  hook: ['Hold a running agent to the contract', () => import('./commands/hook.js')],
  init: ['Write the workflow and the config', () => import('./commands/init.js')],
  doctor: ['Explain what is missing or unsafe in the set-up', () => import('./commands/doctor.js')],
  replay: ['Show what the gate would have said of past changes', () => import('./commands/replay.js')],
};

const help = [
  'Usage: sayso COMMAND [flags]',
  '',
  ...Object.entries(commands).map(([name, [summary]]) => `  ${name.padEnd(9)} ${summary}`),
  '',
  '`sayso COMMAND --help` lists the flags. Exit status: 0 pass, 1 fail, 2 incomplete or a usage error.',
].join('\n');

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    progress(help);
    return 2;
  }
  if (['--help', '-h', 'help', '--version'].includes(name)) {
    print(name === '--version' ? VERSION : help);
    return 0;
  }
  if (!Object.hasOwn(commands, name)) throw new InputError(`"${name}" is not a command.`, 'See `sayso --help`.');
  if (name === 'review' || name === 'audit') await import('./commands/startup/engine.js');
  const { command } = await commands[name]![1]();
  return command(args);
}

// A reader that leaves early, as `head` does, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

async function explain(error: unknown): Promise<number> {
  const { mask } = await import('./report/secrets.js');
  const explanation =
    error instanceof InputError
      ? `${error.message}\n  help: ${error.remedy}`
      : `${error instanceof Error ? error.stack : String(error)}\n  help: This is a fault in sayso. Please report it.`;
  progress(mask(`error: ${explanation}`));
  return 2;
}

// Should the work ever be dropped unfinished, that must not read as a pass.
process.exitCode = 2;
void main(process.argv.slice(2))
  .catch(explain)
  .then((status) => (process.exitCode = status));
