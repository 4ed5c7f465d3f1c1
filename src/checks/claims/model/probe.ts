import * as z from 'zod';
import prompt from '../../../../prompts/probe.md';
import type { Tree } from '../../../git/tree.js';
import type { Config } from '../../../policy/config.js';
import { isolationOf, withSandbox } from '../../../sandbox/sandbox.js';
import type { Judged } from '../types.js';
import { toSections } from './listing.js';
import { mayAskAgain } from './survey.js';
import type { Assessment, Inquiry, ModelSubject, Probe } from './types.js';

const MAX_PROBES = 4;
const TIMEOUT_SECONDS = 60;
const NEW_FILE = /^\w[\w.-]*(?:\/\w[\w.-]*)*$/;

const Draft = z.object({ path: z.string(), source: z.string(), command: z.string() });

/** A probe runs beside the key, so it gets no network and none of this process's variables, whatever the tests get. */
const confined = ({ boundary }: Config) => ({ ...boundary, network: false, passEnv: [] });

/** Why no probe may run in this review, if none may. */
function probesRefused({ policy, mayRunCode }: ModelSubject): string | undefined {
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

/** Where the config asks for it, has the model test the suspicions that reading left. */
export async function probeSuspicions(assessments: Assessment[], inquiry: Inquiry): Promise<Assessment[]> {
  const chosen = assessments.filter(({ suspected }) => suspected).slice(0, MAX_PROBES);
  if (!inquiry.subject.policy.config.model.probes || chosen.length === 0 || !mayAskAgain(inquiry)) return assessments;
  const refusal = probesRefused(inquiry.subject);
  if (refusal) {
    inquiry.notices.push(refusal);
    return assessments;
  }
  return Promise.all(
    assessments.map(async (it) => (chosen.includes(it) ? { ...it, judged: await probeOne(it, inquiry) } : it)),
  );
}

/** A probe can only refute: one that fails or sees nothing clears nothing. */
async function probeOne({ hypothesis, judged }: Assessment, { subject, missed }: Inquiry): Promise<Judged> {
  const { reviewer, range, policy } = subject;
  const { statement, suspectedFlaw, decision } = judged;
  const { id, file, name, startLine, signature, text } = hypothesis.symbols[0]!.current;
  const data = toSections(hypothesis.excerpts);
  data.push([`Suspicion about ${id}`, [statement.text, suspectedFlaw, decision.reason].join('\n')]);
  const answer = await reviewer.ask({ prompt, data, answer: Draft });
  if (!answer.ok) {
    missed.push({ failure: answer.failure, what: `a probe of \`${name}\`` });
    return judged;
  }

  const probe = answer.value;
  const isNew = NEW_FILE.test(probe.path) && (await range.head.list(probe.path)).length === 0;
  subject.progress(`Probing ${name}`);
  const outcome = isNew ? await runProbe(probe, file, range.head, policy.config) : 'named no new file to live in';
  if (outcome !== 'violated') {
    return {
      ...judged,
      decision: { ...decision, reason: `${decision.reason} A probe ${outcome}, which clears nothing.` },
    };
  }
  const head = { source: 'code', path: file, line: startLine, quote: (signature || text).split('\n')[0]! } as const;
  return {
    ...judged,
    by: 'probe',
    probe,
    decision: {
      verdict: 'refuted',
      reason: `A probe of \`${name}\` passed an ordinary input and showed the flaw with a hostile one. ${suspectedFlaw}`,
      evidence: decision.evidence.length > 0 ? decision.evidence : [head],
      rule: hypothesis.rule,
      symbol: id,
    },
  };
}
