import { Tracer } from '../../src/effects/tracer.js';

export const shellStep = (command: string, output = '', exitCode = 0): any => ({
  ...{ kind: 'tool', role: 'shell', tool: 'Bash', log: 'run', index: 1, input: { command } },
  ...{ command, output, exitCode, outcome: exitCode === 0 ? 'ok' : 'failed' },
});

export const effectsOf = (command: string, output = '', exitCode = 0): any[] =>
  new Tracer('/repo').trace(shellStep(command, output, exitCode));

/** An effect in a few words: `wrote src/a.ts`. */
export function brief(effect: any): string {
  const { kind, program, args, path, from, to, host, manager, hides } = effect;
  const what = kind === 'ran' ? [program, ...args].join(' ') : (path ?? host ?? manager ?? hides ?? `${from} ${to}`);
  return `${kind} ${what}`;
}
