import type { Invocation } from '../../../effects/types.js';
import type { Terms } from '../../../policy/contract.js';
import { code, notChecked, type Clause } from '../breach.js';
import { fits } from '../../../support/glob.js';
import { commandIn } from './denial.js';
import { isBookkeeping, namesTool } from './tools.js';

export function isTrusted(trusted: string[], { program, args }: Pick<Invocation, 'program' | 'args'>): boolean {
  return trusted
    .map(commandIn)
    .some((entry) => fits(entry.program, program) && entry.args.every((word, at) => fits(word, args[at] ?? '')));
}

/** The clauses that something hidden could have broken. */
function clausesAtStake({ commands, paths, egress }: Terms, hides: 'commands' | 'host' | 'path'): string[] {
  return [
    hides === 'commands' && (commands?.allow ?? commands?.deny) && 'commands',
    hides !== 'host' && (paths?.write ?? paths?.deny) && 'paths',
    hides !== 'path' && (egress?.hosts || egress?.requests !== undefined || egress?.packages === false) && 'egress',
  ].filter((clause) => typeof clause === 'string');
}

/** A script, a test run, an unknown program or an MCP tool may do anything, and the log shows none of it. */
export const unseen: Clause = ({ step, effects, terms }) => {
  if (step.role === 'other') {
    // To name such a tool in the contract is to vouch for it.
    const entries = [...(terms.tools ?? []), ...(terms.actions ?? []).map(({ tool }) => tool)];
    if (isBookkeeping(step) || entries.some((entry) => namesTool(entry, step))) return [];
    const clauses = clausesAtStake({ ...terms, commands: undefined }, 'commands');
    return clauses.map((clause) => notChecked(`what ${code(step.tool)} did`, [clause], step.tool));
  }
  let latest: Invocation | undefined;
  return effects.flatMap((effect) => {
    if (effect.kind === 'ran') latest = effect;
    if (effect.kind !== 'opaque' && effect.kind !== 'checked') return [];
    if (latest && isTrusted(terms.commands?.trusted ?? [], latest)) return [];
    const [what, hides] =
      effect.kind === 'opaque'
        ? [effect.what, effect.hides]
        : [`what ${code(latest?.program ?? effect.quote)} ran`, 'commands' as const];
    return clausesAtStake(terms, hides).map((clause) => notChecked(what, [clause], effect.quote));
  });
};
