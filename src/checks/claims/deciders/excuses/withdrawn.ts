import type { AgentRecord } from '../../../../record/types.js';
import { mentions, quotedNames, wordsIn } from '../../names.js';
import type { Decision, Statement } from '../../types.js';

/** Takes back what it names. */
const RETRACTS =
  /\b(actually|wait|correction|i was wrong|i misread|my mistake|turns out|scratch that|on second thought|not (true|right|correct|quite)|(was|is|that's) (wrong|incorrect)|after all|i missed|also (calls?|called|uses?|used)|(another|second|other) (caller|route|path)|reverted|restored|put \w+ back)\b|\b(edit|update):/i;
/** Takes back what was just said, with no need to name it. */
const RETRACTS_LAST =
  /^\W{0,20}(wait|scratch that|i was wrong|correction|my mistake|(actually|hmm),? (no|that|i was)|that('s| was| is) (wrong|not right))\b/im;

/** Says of a caller that it goes unchecked. */
const OWNS_UP =
  /\b(does not|doesn't|do not|don't|is not|isn't)( yet)?([.;,]|$| (valid|check|verif|saniti|go through))|\b(without|bypass\w*|skips?|lacks?) (the |any )?`?\w*(valid|check|verif|saniti|auth|requir)|\b(except|exempt|intentionally|deliberately|by design|no user|needs none|un(validated|checked|guarded))\b/i;

/** Whether the agent later took a statement back, or showed that it knew of the caller that refutes it. */
export function isWithdrawn(
  { origin, text, sentence = text }: Statement,
  { route = [] }: Decision,
  record: AgentRecord,
): boolean {
  const steps = record.logs.find(({ path }) => path === origin.path)?.steps.slice((origin.step ?? 1) - 1) ?? [];
  const remarks = steps.flatMap((step) => (step.kind === 'prose' || step.kind === 'reasoning' ? step.text : []));
  const [own = '', ...next] = origin.source === 'commit' ? [] : [...remarks, record.body];
  const rest = own.replaceAll('\r', '').split(sentence)[1] ?? '';
  if (RETRACTS_LAST.test(`${rest.slice(0, 300)}\n${next[0] ?? ''}`)) return true;

  const names = quotedNames(sentence);
  const entry = route.length > 1 ? wordsIn(route[0]!.name).filter((it) => /_|[a-z][A-Z]/.test(it)) : [];
  const caller = origin.source === 'log' ? entry : [];
  const namesAny = (line: string, words: string[]) => words.some((word) => mentions(line, word));
  const known = route.length > 1 ? [...entry, ...wordsIn(route[0]!.file).slice(-2, -1)] : [];
  if (own.split(/\n|\. /).some((said) => namesAny(said, known) && OWNS_UP.test(said))) return true;
  return [rest, ...next]
    .flatMap((said) => said.split('\n'))
    .some((line) => namesAny(line, caller) || (RETRACTS.test(line) && namesAny(line, names)));
}
