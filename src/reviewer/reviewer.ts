import pLimit from 'p-limit';
import type { Usage } from '../report/schema.js';
import { keepSecret, maskAll } from '../report/secrets.js';
import { openCache } from './cache.js';
import { Endpoint } from './endpoint.js';
import { failure, ModelError } from './failures.js';
import { buildRequest, withFault, type Request } from './request.js';
import { tokensIn } from './tokens.js';
import type { Answer, Limits, ModelOptions, Question, Reviewer } from './types.js';
import { readAnswer } from './unwrap.js';

export type { Answer, ModelFailure, ModelOptions, Question, Reviewer, Section } from './types.js';

/** `fault` says what is wrong with an answer that did come. */
type Attempt<T> = { value: T } | { error: ModelError; fault?: string };

/** `limits` is the config's `model` section. */
export function createReviewer(options: ModelOptions, limits: Limits): Reviewer {
  keepSecret(options.apiKey?.trim());
  const endpoint = new Endpoint(options, limits);
  const cache = openCache(options);
  const inTurn = pLimit(limits.concurrency);
  const usage: Usage = { calls: 0, inputTokens: 0, outputTokens: 0, ...(limits.prices && { usd: 0 }) };
  let inFlight = 0;

  /** One request, within the budget. Gives the answer's text or throws a ModelError. */
  async function call(request: Request): Promise<string> {
    const estimate = tokensIn(request.messages.map(({ content }) => content).join() + JSON.stringify(request.schema));
    if (usage.inputTokens + usage.outputTokens + inFlight + estimate > limits.budget) {
      throw new ModelError('budget', `The review needs more than its budget of ${limits.budget} tokens.`);
    }
    inFlight += estimate;
    const completion = await endpoint.complete(request).finally(() => (inFlight -= estimate));
    const { message, finish_reason: ending } = completion.choices[0]!;
    const content = message?.content ?? '';
    count(completion.usage?.prompt_tokens || estimate, completion.usage?.completion_tokens || tokensIn(content));
    if (message?.refusal || ending === 'content_filter') {
      throw new ModelError('refused', `${endpoint.label} refused to answer.`);
    }
    if (ending === 'length') throw new ModelError('cut-off', `The answer of ${endpoint.label} was cut off.`);
    return content;
  }

  function count(input: number, output: number) {
    usage.calls++;
    usage.inputTokens += input;
    usage.outputTokens += output;
    const { prices } = limits;
    if (prices) usage.usd = (usage.inputTokens * prices.input + usage.outputTokens * prices.output) / 1e6;
  }

  async function attempt<T>(request: Request, { answer }: Question<T>): Promise<Attempt<T>> {
    try {
      const read = readAnswer(await call(request), answer);
      if ('value' in read) return read;
      const cause = `${endpoint.label} gave no valid answer in two tries. ${read.fault}`;
      return { ...read, error: new ModelError('unreadable', cause) };
    } catch (error) {
      if (error instanceof ModelError) return { error };
      throw error;
    }
  }

  /** An invalid answer gets one retry with its fault, and one that was cut off gets one with its size bounded. */
  async function askEndpoint<T>(question: Question<T>): Promise<Answer<T>> {
    const request = buildRequest(question, limits.boundAnswers || question.once);
    const first = await attempt(request, question);
    if ('value' in first || question.once) return toAnswer(first, 1);
    if (first.fault) return toAnswer(await attempt(withFault(request, first.fault), question), 2);
    const tighter = first.error.kind === 'cut-off' && !request.bounded ? buildRequest(question, true) : undefined;
    return tighter?.bounded ? toAnswer(await attempt(tighter, question), 2) : toAnswer(first, 1);
  }

  const memory: Reviewer['memory'] = {
    async recall(key, schema) {
      const value = await cache.recall(key, schema);
      if (value !== undefined) usage.cachedCalls = (usage.cachedCalls ?? 0) + 1;
      return value;
    },
    remember: (key, value) => cache.remember(key, maskAll(value)),
  };

  async function ask<T>(question: Question<T>): Promise<Answer<T>> {
    if (question.fresh) return inTurn(askEndpoint<T>, question);
    const request = buildRequest(question);
    const value = await memory.recall(request, question.answer);
    if (value !== undefined) return { ok: true, value, calls: 0 };
    const answer = await inTurn(askEndpoint<T>, question);
    if (answer.ok) await memory.remember(request, answer.value);
    return answer;
  }

  return { model: options.name, limits, usage, ask, memory };
}

const toAnswer = <T>(attempt: Attempt<T>, calls: number): Answer<T> =>
  'value' in attempt
    ? { ok: true, value: attempt.value, calls }
    : { ok: false, failure: failure(attempt.error.kind, attempt.error.message), calls };
