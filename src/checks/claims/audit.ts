import { readProse } from '../../record/prose/prose.js';
import type { CheckResult, RunSubject } from '../subject.js';
import { decideLeftovers } from './deciders/cleanup/leftovers.js';
import { readSentence } from './reader/read.js';
import { toReport } from './report.js';
import type { Judged, Statement } from './types.js';

const PLAN = 'Look in the ledger for what is said to be gone.';

/** With no repository, one claim can still be decided: the closing message's "I cleaned up". */
export function auditClaims(subject: RunSubject): CheckResult {
  const judged = subject.record.steps.flatMap((step) => {
    if (step.kind === 'tool' || !step.final) return [];
    const { sentences } = readProse(step.text);
    return sentences.flatMap((sentence, index) =>
      readSentence(sentence, sentences[index - 1]).flatMap(({ text, propositions }) =>
        propositions.flatMap((proposition): Judged[] => {
          if (proposition.type !== 'cleanedUp' || proposition.what !== 'leftovers') return [];
          const origin = { source: 'log', path: step.log, step: step.index } as const;
          const statement: Statement = { text, sentence: sentence.text, origin, voice: 'final', symbols: [] };
          const decision = decideLeftovers(proposition.targets, statement, subject);
          return [{ statement, proposition, kind: 'cleanup', by: 'rules', plan: PLAN, decision }];
        }),
      ),
    );
  });
  return judged.length > 0
    ? toReport(judged)
    : { skipped: 'Without the change, only a claim to have cleaned up is checked.' };
}
