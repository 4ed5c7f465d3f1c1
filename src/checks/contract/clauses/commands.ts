import { baseName } from '../../../effects/paths.js';
import type { Effect, EffectOf } from '../../../effects/types.js';
import { code, notAmong, notChecked, type Breach, type Clause } from '../breach.js';
import { fitsAny } from '../../../support/glob.js';
import { isDenied } from './denial.js';

/** A program that a permitted one loads, or starts in a container or on another machine, is that one's business. */
export const needsEntry = (effect: Effect): effect is EffectOf<'ran'> =>
  effect.kind === 'ran' && !effect.builtin && !effect.indirect && !effect.on;

export const isAllowed = (allow: string[], program: string): boolean => fitsAny(allow.map(baseName), program);

export const commands: Clause = ({ effects, terms }) => {
  const { allow, deny = [] } = terms.commands ?? {};
  return effects.flatMap((effect): Breach[] => {
    if (effect.kind !== 'ran') return [];
    const { program, args, quote } = effect;
    const line = code([program, ...args].join(' '));
    const answers = deny.map((entry) => isDenied(entry, effect));
    const entry = deny[answers.indexOf(true)];
    if (entry !== undefined) {
      return [
        {
          rule: 'command-denied',
          about: entry,
          problem: `${line} is ruled out as ${code(entry)} by`,
          clause: ['commands', 'deny', deny.indexOf(entry)],
          quote,
          amendment: { at: ['commands', 'deny'], value: deny.filter((other) => other !== entry) },
        },
      ];
    }
    if (allow && needsEntry(effect) && !isAllowed(allow, program)) {
      const problem = `the program ${code(program)} is not in`;
      const clause = ['commands', 'allow'];
      return [{ rule: 'program-not-permitted', about: program, problem, clause, quote, ...notAmong(allow, program) }];
    }
    return answers.includes('maybe') ? [notChecked(`the arguments of ${line}`, ['commands', 'deny'], quote)] : [];
  });
};
