import { execFileSync } from 'node:child_process';
import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { serveOnLoopback } from '../loopback.js';
import { gitEnv } from '../repo.js';
import { graphql } from './graphql.js';
import { Pages, Redirect, ROUTES } from './rest.js';
import { CALLERS, Refusal, REPOSITORY, type State } from './state.js';

type Reply = [status: number, body: unknown, headers?: Record<string, string>];

export interface Seen {
  /** `GET /repos/octo/shop/pulls/1` */
  line: string;
  query: Record<string, string>;
  body?: any;
}

interface Fault {
  on: RegExp;
  /** Returns a Refusal, or nothing to let the request through. */
  does: (seen: Seen) => Refusal | void | Promise<Refusal | void>;
  times?: number;
  /** The request takes effect, and only its answer is lost. */
  late?: boolean;
}

function listen(handle: (request: IncomingMessage, url: URL, input: Buffer) => Reply | Promise<Reply>) {
  return serveOnLoopback(async (request, response) => {
    let reply: Reply;
    try {
      reply = await handle(request, new URL(request.url!, `http://${request.headers.host}`), await buffer(request));
    } catch (error) {
      reply = error instanceof Refusal ? [error.status, { message: error.message }, error.headers] : [400, `${error}`];
    }
    const [status, body, headers] = reply;
    const isBytes = ArrayBuffer.isView(body);
    response.writeHead(status, { 'content-type': isBytes ? 'application/zip' : 'application/json', ...headers });
    response.end(isBytes ? body : JSON.stringify(body));
  });
}

/** A private repository on an Enterprise Server, on loopback: git, the two APIs, attachments and artifacts' storage. */
export async function serve(state: State, gitDir: string) {
  const requests: Seen[] = [];
  const faults: Fault[] = [];
  const storage = await listen(({ headers }, { pathname }) => {
    if (headers.authorization) throw new Refusal(400, 'The token must not be sent to storage');
    return [200, state.artifacts.find(({ id }) => `/${id}` === pathname).zip];
  });

  state.url = await listen(async (request, url, input) => {
    const path = decodeURIComponent(url.pathname);
    if (!path.startsWith('/api/'))
      return /\/(info\/refs|git-upload-pack)$/.test(path) ? git(request, url, input, gitDir) : attachment(state, path);
    const caller = CALLERS[request.headers.authorization?.split(' ')[1] ?? ''];
    if (!caller) throw new Refusal(401, 'Bad credentials');
    const line = `${request.method} ${path.replace(/^\/api(\/v3)?/, '')}`;
    const seen = {
      line,
      query: Object.fromEntries(url.searchParams),
      body: input.length > 0 ? JSON.parse(`${input}`) : undefined,
    };
    requests.push(seen);
    const answer = (): Reply =>
      path === '/api/graphql'
        ? [200, graphql(state, seen.body, caller)]
        : rest(state, url, { ...seen, ...caller, storage });

    const fault = faults.find(({ on, times = Infinity }) => times > 0 && on.test(line));
    if (fault?.times) fault.times--;
    const refusal = await fault?.does(seen);
    if (!refusal) return answer();
    if (fault!.late) answer();
    throw refusal;
  });
  return { requests, faults };
}

function rest(state: State, url: URL, request): Reply {
  for (const [route, scope, handle] of ROUTES) {
    const match = new RegExp(`^${route.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`).exec(request.line);
    if (!match) continue;
    if (!route.startsWith('GET') && request.may[scope] !== 'write') {
      throw new Refusal(403, 'Resource not accessible by integration');
    }
    const answer = handle(state, { ...request, ...match.groups });
    if (answer instanceof Redirect) return [302, {}, { location: answer.location }];
    return answer instanceof Pages ? page(answer, url) : [route.startsWith('POST') ? 201 : 200, answer];
  }
  throw new Refusal(404, 'Not Found');
}

function page({ items, key }: Pages, url: URL): Reply {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
  const number = Number(url.searchParams.get('page') ?? 1);
  const shown = items.slice((number - 1) * size, number * size);
  url.searchParams.set('page', String(number + 1));
  const headers = number * size < items.length ? { link: `<${url}>; rel="next"` } : undefined;
  return [200, key ? { total_count: items.length, [key]: shown } : shown, headers];
}

function attachment({ attachments }: State, path: string): Reply {
  const file = attachments[path];
  if (!file) throw new Refusal(404, 'Not Found');
  return typeof file === 'string' ? [200, Buffer.from(file)] : [302, {}, { location: file.redirect }];
}

function git({ method, headers, rawHeaders }: IncomingMessage, url: URL, input: Buffer, gitDir: string): Reply {
  const token = atob(headers.authorization?.split(' ')[1] ?? '').replace('x-access-token:', '');
  if (!CALLERS[token]) throw new Refusal(401, 'Authentication failed');
  if (rawHeaders.filter((name) => /^authorization$/i.test(name)).length > 1) throw new Refusal(400, 'Duplicate header');
  const env = {
    ...gitEnv,
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: gitDir,
    GIT_HTTP_EXPORT_ALL: '1',
    GIT_PROTOCOL: String(headers['git-protocol'] ?? ''),
    REQUEST_METHOD: method,
    PATH_INFO: url.pathname.replace(new RegExp(`^/${REPOSITORY}(\\.git)?`), ''),
    QUERY_STRING: url.search.slice(1),
    CONTENT_TYPE: headers['content-type'],
    HTTP_CONTENT_ENCODING: headers['content-encoding'],
  };
  const output = execFileSync('git', ['http-backend'], { env, input, maxBuffer: Infinity, stdio: 'pipe' });
  const end = output.indexOf('\r\n\r\n');
  const type = /Content-Type: (\S+)/.exec(output.toString('utf8', 0, end))![1];
  return [200, output.subarray(end + 4), { 'content-type': type }];
}
