import { mask } from '../report/secrets.js';
import type { Missed, ModelFailure } from './types.js';

const REMEDIES = {
  unreachable: 'Check the base URL (`OPENAI_BASE_URL` or `base-url`) and that the server is up, then run again.',
  unauthorized: 'Check that the key (`OPENAI_API_KEY` or `api-key`) is set, is current and may use this model.',
  'not-found': "Check the model's name, and that the base URL ends where `/chat/completions` begins, usually in `/v1`.",
  'no-credit': "Add credit to the key's account or raise its quota, then run again.",
  'rate-limited': 'Run again later, or lower `model.concurrency` in the config.',
  down: 'The fault is on the side of the endpoint. Run again later.',
  'too-long': 'Lower `model.requestTokens` and `model.answerTokens` in the config, or use a larger context.',
  rejected: 'Check that the endpoint serves this model through OpenAI-compatible chat completions.',
  timeout: 'Run again, or raise `model.timeout` in the config. For a small model, set `model.boundAnswers`.',
  deadline: 'Run again, which reuses the cached answers, or raise `model.deadline` in the config.',
  budget: 'Raise `model.budget` in the config, list generated files under `model.ignore`, or split the change.',
  refused: "Use a model that will read security code, or relax the endpoint's content filter.",
  'cut-off': 'Raise `model.answerTokens` or lower `model.requestTokens` in the config.',
  unreadable: 'Run again, or use a model that can answer in JSON of a given shape.',
  skipped: 'Run again, or lower `model.requestTokens` in the config so that each request asks less.',
};
export type FailureKind = keyof typeof REMEDIES;

const OF_ONE_ANSWER: FailureKind[] = ['too-long', 'refused', 'cut-off', 'unreadable', 'skipped'];

export const failure = (kind: FailureKind, cause: string): ModelFailure => ({
  key: `model-${kind}`,
  cause: mask(cause),
  remedy: REMEDIES[kind],
  outage: !OF_ONE_ANSWER.includes(kind),
});

/** Carries a failure up to `ask`, which returns it. */
export class ModelError extends Error {
  constructor(
    readonly kind: FailureKind,
    cause: string,
  ) {
    super(cause);
  }
}

export function kindOfStatus(status: number, body: string): FailureKind {
  if (status === 402 || /insufficient_quota|credit balance|no credit/i.test(body)) return 'no-credit';
  if (status === 401 || status === 403) return 'unauthorized';
  if (status === 404) return 'not-found';
  if (status === 429) return 'rate-limited';
  if (status === 413 || /context.(?:length|size|window)|too long/i.test(body)) return 'too-long';
  if (status >= 500 || status === 408 || status === 409) return 'down';
  return /content.(?:filter|management)/i.test(body) ? 'refused' : 'rejected';
}

const NAMES_LISTED = 8;

/** One gap for each kind of failure, naming what was left unread because of it. */
export function gapsFor(missed: Missed[]): ModelFailure[] {
  const kinds = new Map(missed.toReversed().map(({ failure }) => [failure.key, failure]));
  return [...kinds.values()].map((gap) => {
    const names = [...new Set(missed.filter(({ failure }) => failure.key === gap.key).map(({ what }) => what))];
    const rest = names.length > NAMES_LISTED ? `, and ${names.length - NAMES_LISTED} more` : '';
    return { ...gap, cause: `${gap.cause} Not judged: ${names.slice(0, NAMES_LISTED).join(', ')}${rest}.` };
  });
}
