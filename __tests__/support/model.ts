import { text } from 'node:stream/consumers';
import { serveOnLoopback } from './loopback.js';

export interface Asked {
  /** The prompt, and the data under it. */
  system: string;
  user: string;
  /** The top-level keys of the answer that is wanted, which tell one prompt from another. */
  wants: string[];
  body: any;
  headers: any;
  /** How many requests came before this one. */
  index: number;
}

class Raw {
  constructor(
    readonly status: number,
    readonly body: unknown,
    readonly headers = {},
  ) {}
}

/** A reply that is sent as it is: an error, or an odd completion. */
export const raw = (status: number, body: unknown = { error: { message: 'Scripted.' } }, headers = {}) =>
  new Raw(status, body, headers);

/** A reply that never comes. */
export const hang = () => new Promise(() => {});

export const completion = (content: string | null, finish_reason = 'stop') => ({
  choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason }],
});

/**
 * An OpenAI-compatible endpoint on loopback. The script returns the answer (an object, or its text), `raw(…)` or
 * `hang()`. Pass `env` and `--model scripted` to the CLI, or `options` as `model` to `review()`.
 */
export async function scriptedModel(script: (asked: Asked) => unknown) {
  const requests: Asked[] = [];
  const url = await serveOnLoopback(async (request, response) => {
    const body = JSON.parse(await text(request));
    const [system, user] = body.messages.map(({ content }) => content);
    const wants = body.response_format?.json_schema.schema.required ?? [];
    const asked = { system, user, wants, body, headers: request.headers, index: requests.length };
    requests.push(asked);
    const answer = await script(asked);
    const content = typeof answer === 'string' ? answer : JSON.stringify(answer);
    const usage = { prompt_tokens: Math.ceil((system + user).length / 4), completion_tokens: 10 };
    const reply = answer instanceof Raw ? answer : raw(200, { ...completion(content), usage });
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
    response.end(JSON.stringify(reply.body));
  });
  const baseUrl = `${url}/v1`;
  const apiKey = ['scripted', 'key', 'for', 'tests'].join('-');
  return {
    requests,
    options: { name: 'scripted', baseUrl, apiKey },
    env: { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: apiKey },
  };
}

/** The tasks of a request that asks about several things at once. */
export const tasksOf = ({ user }: Asked): string[] =>
  [...user.slice(user.lastIndexOf('# Tasks, by id')).matchAll(/^\d+\. (.*)$/gm)].map(([, task]) => task);

type Role = (task: string, asked: Asked) => any;

/**
 * A script for a whole review. `read` and `examine` answer one task each, and by default find nothing; `null` skips
 * the task. `defend`, `probe` and `audit` answer a request.
 */
export const reviewing =
  ({ read, examine, defend, probe, audit }: Record<string, Role> = {}) =>
  (asked: Asked) => {
    const { wants, system, user } = asked;
    if (wants.includes('outcome')) return defend?.(user, asked) ?? { evidence: [], reason: '', outcome: 'conceded' };
    if (wants.includes('unmet')) return audit?.(user, asked) ?? { closed: [], unmet: [] };
    if (wants.includes('command')) return probe(user, asked);
    const [role, nothing] = system.includes('"verdict"')
      ? [examine, { verdict: 'none' }]
      : [read, { type: 'none', names: [] }];
    const answers = tasksOf(asked).flatMap((task, index) => {
      const answer = role?.(task, asked);
      return answer === null ? [] : [answer || {}].flat().map((it) => ({ id: index + 1, ...nothing, ...it }));
    });
    return { answers };
  };
