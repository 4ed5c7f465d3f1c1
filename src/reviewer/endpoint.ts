import { setTimeout as sleep } from 'node:timers/promises';
import OpenAI, { APIError } from 'openai';
import * as z from 'zod';
import { messageOf } from '../errors.js';
import { mask } from '../report/secrets.js';
import { kindOfStatus, ModelError, type FailureKind } from './failures.js';
import type { Request } from './request.js';
import type { Limits, ModelOptions } from './types.js';

const RETRIES = 2;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 60_000;
const PASSING: FailureKind[] = ['unreachable', 'rate-limited', 'down'];
const DETAIL_LENGTH = 200;

/** Servers that call themselves compatible leave out or null almost any part. */
const Completion = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }).nullish(),
      }),
    )
    .min(1),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).optional().catch(undefined),
});
export type Completion = z.infer<typeof Completion>;

interface Dialect {
  tokenCap: 'max_completion_tokens' | 'max_tokens' | 'none';
  schema: boolean;
  bounds: boolean;
}

/** One OpenAI-compatible endpoint. Retries what may pass, and learns which parameters it rejects. */
export class Endpoint {
  private readonly client: OpenAI;
  private dialect: Dialect = { tokenCap: 'max_completion_tokens', schema: true, bounds: true };
  private endsAt?: number;
  /** For messages. */
  readonly label: string;

  constructor(
    private readonly options: ModelOptions,
    private readonly limits: Limits,
  ) {
    this.client = new OpenAI({
      baseURL: options.baseUrl?.trim() || null,
      // A local server needs no key, but the client insists on one.
      apiKey: options.apiKey?.trim() || 'none',
      // The client's own pauses cannot be held to a deadline.
      maxRetries: 0,
      logLevel: 'off',
      fetch: fetchKeepingErrors,
    });
    this.label = `\`${options.name}\` at \`${this.client.baseURL}\``;
  }

  /** Throws a ModelError. */
  async complete(request: Request): Promise<Completion> {
    this.endsAt ??= Date.now() + this.limits.deadline * 1000;
    for (let retries = 0; ;) {
      const { dialect } = this;
      const left = this.endsAt - Date.now();
      const signal = AbortSignal.timeout(Math.ceil(Math.max(0, Math.min(left, this.limits.timeout * 1000))));
      try {
        if (left > 0) return await this.send(request, dialect, signal);
      } catch (error) {
        if (!signal.aborted) {
          if (this.adapt(dialect, request, error)) continue;
          const fault = this.explain(error);
          const pause = retryAfter(error) ?? FIRST_PAUSE_MS * 2 ** retries;
          const inTime = pause <= LONGEST_PAUSE_MS && Date.now() + pause < this.endsAt;
          if (!PASSING.includes(fault.kind) || retries++ === RETRIES || !inTime) throw fault;
          await sleep(pause);
          continue;
        }
      }
      throw left > this.limits.timeout * 1000
        ? new ModelError('timeout', `${this.label} gave no answer in ${this.limits.timeout} s.`)
        : new ModelError('deadline', `${this.label} did not finish within the deadline of ${this.limits.deadline} s.`);
    }
  }

  private async send(request: Request, dialect: Dialect, signal: AbortSignal): Promise<Completion> {
    const schema = (dialect.bounds && request.bounded) || request.schema;
    const format = { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } } as const;
    const body: unknown = await this.client.chat.completions.create(
      {
        model: this.options.name,
        messages: request.messages,
        ...(dialect.tokenCap !== 'none' && { [dialect.tokenCap]: this.limits.answerTokens }),
        ...(dialect.schema && { response_format: format }),
      },
      { signal },
    );
    const completion = Completion.safeParse(body).data;
    if (completion && completion.choices[0]!.finish_reason !== 'error') return completion;
    throw new ModelError('down', `${this.label} answered 200 with no completion: ${detail(JSON.stringify(body))}`);
  }

  /** Drops or swaps a parameter that the endpoint rejected by name. Each step is taken once, so this ends. */
  private adapt(used: Dialect, { bounded }: Request, error: unknown): boolean {
    if (!(error instanceof APIError) || (error.status !== 400 && error.status !== 422)) return false;
    const text = JSON.stringify(error.error);
    if (used.schema && used.bounds && bounded && /schema|response_format|items|maxLength|enum/i.test(text)) {
      this.dialect = { ...this.dialect, bounds: false };
    } else if (used.schema && /response_format|json_schema|structured output/i.test(text)) {
      this.dialect = { ...this.dialect, schema: false };
    } else if (used.tokenCap !== 'none' && /max_(?:completion_)?tokens/.test(text)) {
      const tokenCap = used.tokenCap === 'max_tokens' ? 'none' : 'max_tokens';
      if (this.dialect.tokenCap === used.tokenCap) this.dialect = { ...this.dialect, tokenCap };
    } else {
      return false;
    }
    return true;
  }

  private explain(error: unknown): ModelError {
    if (error instanceof ModelError) return error;
    if (error instanceof APIError && typeof error.status === 'number') {
      const kind = kindOfStatus(error.status, JSON.stringify(error.error));
      return new ModelError(kind, `${this.label} answered ${detail(error.message.replace(' ', ': '))}`);
    }
    let root = error;
    while (root instanceof Error && root.cause) root = root.cause;
    return new ModelError('unreachable', `${this.label} could not be reached: ${detail(messageOf(root))}`);
  }
}

/** The endpoint's own words, as the end of a sentence. Masked first, since half a secret is no longer recognised. */
function detail(text = ''): string {
  const line = mask(text).slice(0, DETAIL_LENGTH).replace(/\s+/g, ' ').trim();
  return line.endsWith('.') ? line : `${line}.`;
}

function retryAfter(error: unknown): number | undefined {
  const headers = error instanceof APIError ? (error.headers as Headers | undefined) : undefined;
  const [milliseconds, after] = [headers?.get('retry-after-ms'), headers?.get('retry-after')];
  const pauses = [parseFloat(milliseconds ?? ''), Number(after ?? NaN) * 1000, Date.parse(after ?? '') - Date.now()];
  return pauses.find((pause) => pause >= 0);
}

/** The client loses an error that is not under the key `error`, as Gemini's and vLLM's are not. */
async function fetchKeepingErrors(...args: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...args);
  if (response.status < 400) return response;
  const text = await response.text();
  const body = /^\s*\{\s*"error"\s*:\s*\{/.test(text) ? text : JSON.stringify({ error: { message: text } });
  return new Response(body, response);
}
