import { resolve } from 'node:path';
import { code } from '../checks/contract/breach.js';
import { judgeTouch, touchesOf } from '../checks/contract/clauses/paths.js';
import type { Roots } from '../effects/paths.js';
import type { Effect } from '../effects/types.js';
import { AGENTS } from './agents.js';
import type { HookContext } from './context.js';

const SETTINGS = Object.values(AGENTS).flatMap(({ file, otherFiles }) => [file, ...otherFiles]);

/** Why a call may not run, if it would change the contract, the hooks' settings or what they remember. */
export function tampering({ project, contractPath }: HookContext, effects: Effect[], roots: Roots): string[] {
  const deny = [
    '.sayso/contract.{yml,yaml}',
    project.store,
    ...SETTINGS,
    ...(contractPath ? [resolve(contractPath)] : []),
  ];
  const edits = effects
    .flatMap(touchesOf)
    .filter((touch) => touch.how !== 'read' && judgeTouch(touch, { deny }, roots).some(({ problem }) => problem))
    .map(({ path }) => `only a person may change ${code(path)}, since the contract or its hooks depend on it.`);
  const liftsIt = effects.some(
    (effect) => effect.kind === 'ran' && !effect.builtin && managesHooks([effect.program, ...effect.args]),
  );
  return liftsIt ? [...edits, 'only a person may install, remove or resume the hooks.'] : edits;
}

function managesHooks(words: string[]): boolean {
  const [program = '', command, ...rest] = words[0]!.includes('node')
    ? words.slice(1).filter((word) => !word.startsWith('-'))
    : words;
  return (
    /(sayso|cli\.js)$/.test(program) && command === 'hook' && rest.some((word) => /^(resume|(un)?install)$/.test(word))
  );
}
