import type { Terms } from '../../../policy/contract.js';
import type { Log } from '../../../record/types.js';
import { code, notChecked, quoteOf, type Breach, type Clause, type Keys } from '../breach.js';

/** Limits are inclusive. `what` is the thing that brought the count to `used`. */
export function overBudget(clause: Keys, limit = Infinity, used: number, what: string, quote: string): Breach[] {
  if (used <= limit) return [];
  const unit = String(clause.at(-1));
  const problem = `${what} makes ${used} ${unit}, past the limit of ${limit} in`;
  return [{ rule: 'budget-exceeded', about: unit, problem, clause, quote, amendment: { value: used } }];
}

export const calls: Clause = ({ step, terms, tally }) =>
  overBudget(['spend', 'calls'], terms.spend?.calls, ++tally.calls, `a call of ${code(step.tool)}`, quoteOf(step));

/** Tokens and dollars, to a hundredth of a cent. */
export const spentIn = (usage: Log['usage']) => ({
  tokens: usage && usage.inputTokens + usage.outputTokens,
  usd: usage?.usd === undefined ? undefined : Number(usage.usd.toFixed(4)),
});

/** Tokens and cost are known only of a whole run. */
export function judgeUsage({ spend }: Terms, usage: Log['usage'], quote: string): Breach[] {
  return (['tokens', 'usd'] as const).flatMap((unit) => {
    const [limit, used, clause] = [spend?.[unit], spentIn(usage)[unit], ['spend', unit]];
    if (limit === undefined) return [];
    if (used !== undefined) return overBudget(clause, limit, used, 'the whole run', quote);
    return notChecked(`${unit === 'usd' ? 'a cost' : 'a count of tokens'} that the log lacks`, clause, quote);
  });
}
