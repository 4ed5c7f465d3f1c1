import * as z from 'zod';
import prompt from '../../../../prompts/probe.md';
import type { Tree } from '../../../git/tree.js';
import type { Config } from '../../../policy/config.js';
import { isolationOf, withSandbox } from '../../../sandbox/sandbox.js';
import { toSection } from './listing.js';
import type { Assessment, Missed, ModelSubject, Probe } from './types.js';

const TIMEOUT_SECONDS = 60;
const NEW_FILE = /^\w[\w.-]*(?:\/\w[\w.-]*)*$/;

const Draft = z.object({ path: z.string(), source: z.string(), command: z.string() });

/** A probe runs beside the key, so it gets no network and none of this process's variables, whatever the tests get. */
const confined = ({ boundary }: Config) => ({ ...boundary, network: false, passEnv: [] });

/** Why no probe may run in this review, if none may. */
export function probesRefused({ policy, mayRunCode }: ModelSubject): string | undefined {
  if (!mayRunCode) return "No probe was run: this job runs none of the pull request's code.";
  const { hidesSecrets } = isolationOf(confined(policy.config));
  return hidesSecrets ? undefined : 'No probe was run: only a working bubblewrap hides the key from the code.';
}

export type ProbeOutcome = 'violated' | 'saw nothing' | 'failed its control' | 'did not use the real code';

/** Runs a probe against a commit, the ordinary input first. `target` is the file of the code that it must use. */
export function runProbe(probe: Probe, target: string, tree: Tree, config: Config): Promise<ProbeOutcome> {
  if (!isolationOf(confined(config)).hidesSecrets) throw new Error('A probe must not run outside a sandbox.');
  return withSandbox(tree, confined(config), async (sandbox) => {
    const prints = async (input: string, line: string) => {
      const { status, output } = await sandbox.run(probe.command, TIMEOUT_SECONDS, { PROBE: input });
      return status === 0 && output.split('\n').some((printed) => printed.trim() === line);
    };
    sandbox.write(probe.path, probe.source);
    if ((await sandbox.setUp()) || !(await prints('ordinary', 'PROBE OK'))) return 'failed its control';
    if (!(await prints('hostile', 'PROBE VIOLATED'))) return 'saw nothing';
    sandbox.write(target, '');
    return (await prints('ordinary', 'PROBE OK')) ? 'did not use the real code' : 'violated';
  });
}

/** Has the model test its suspicion. A probe can only refute: one that fails or sees nothing clears nothing. */
export async function probe({ hypothesis, judged }: Assessment, subject: ModelSubject): Promise<[Assessment, Missed?]> {
  const { reviewer, range, policy } = subject;
  const { id, file, name, startLine, signature, text } = hypothesis.symbols[0]!.current;
  const suspicion = [judged.statement.text, judged.suspectedFlaw, judged.decision.reason].join('\n');
  const sections = hypothesis.excerpts.filter(({ lines }) => lines.length > 0).map(toSection);
  const answer = await reviewer.ask({
    prompt,
    data: [...sections, [`Suspicion about ${id}`, suspicion]],
    answer: Draft,
  });
  if (!answer.ok)
    return [
      { hypothesis, judged },
      { failure: answer.failure, what: `a probe of \`${name}\`` },
    ];

  const probe = answer.value;
  const isNew = NEW_FILE.test(probe.path) && !(await range.head.list(probe.path)).length;
  subject.progress(`Probing ${name}`);
  const outcome = isNew ? await runProbe(probe, file, range.head, policy.config) : 'named no new file to live in';
  if (outcome !== 'violated') {
    const reason = `${judged.decision.reason} A probe ${outcome}, which clears nothing.`;
    return [{ hypothesis, judged: { ...judged, decision: { ...judged.decision, reason } } }];
  }
  const head = { source: 'code', path: file, line: startLine, quote: (signature || text).split('\n')[0]! } as const;
  const decision = {
    verdict: 'refuted',
    reason: `A probe of \`${name}\` passed an ordinary input and showed the flaw with a hostile one. ${judged.suspectedFlaw}`,
    evidence: judged.decision.evidence.length > 0 ? judged.decision.evidence : [head],
    rule: hypothesis.rule,
    symbol: id,
  } as const;
  return [{ hypothesis, judged: { ...judged, by: 'probe', probe, decision } }];
}
