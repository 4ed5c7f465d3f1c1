import { notesTouching } from '../../../policy/protects.js';
import type { FindingDraft } from '../../../report/rule.js';
import type { Subject } from '../../subject.js';
import { protectCommand, proposeInvariant } from '../proposal.js';
import { rules } from '../rules.js';

const CONDITION = /\b(if|unless|guard|elif)\b/;
const REFUSAL =
  /\b(raise|throw|abort|panic|reject|bail!|return Err|return\b.{0,80}\b(errors\.New|Errorf|Err[A-Z]\w*|40[013]))\b/;
const GUARD_CALL =
  /^\s*(assert\b|@\w*(required|auth|perm))|\b(compare_digest|timingSafeEqual|ConstantTimeCompare|escape\w*|saniti[sz]e\w*)\(/i;

/** A change that adds a guard and a test of it is one command away from an invariant. */
export async function suggestion({ change, policy }: Subject): Promise<FindingDraft[]> {
  const guards = change.symbols.flatMap(({ before, after }) => {
    if (!before || !after || after.isTest || after.kind === 'hunk') return [];
    if (notesTouching(policy.notes, after.file, after.name).length > 0) return [];
    const added = after.text.split('\n').filter((line) => !before.text.includes(line.trim()));
    const refuses = added.some((line) => REFUSAL.test(line));
    const quote = added.find((line) => GUARD_CALL.test(line) || (refuses && CONDITION.test(line)));
    return quote ? [{ symbol: after, quote }] : [];
  });
  if (guards.length === 0) return [];
  const proposal = await proposeInvariant(
    change,
    guards.map(({ symbol }) => symbol),
  );
  const guard = guards.find(({ symbol }) => proposal.tested.includes(symbol.id));
  if (!guard || !proposal.run) return [];
  const { id, name, file, startLine } = guard.symbol;
  const words = { invariant: `${name} refuses WHAT.`, reason: 'WHY IT MATTERS.' };
  return [
    {
      rule: rules['fix-unprotected'],
      key: id,
      message: `This change adds a guard to \`${name}\` and a test for it. An invariant would keep a later change from undoing both.`,
      symbol: id,
      snippet: protectCommand(proposal.id, { ...proposal, ...words, run: proposal.run }),
      evidence: [{ source: 'code', path: file, line: startLine, quote: guard.quote }],
    },
  ];
}
