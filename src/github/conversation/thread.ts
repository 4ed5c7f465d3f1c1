import { isOutage, ONCE, type GitHub } from '../client.js';

/** GitHub's limit, in characters. Bytes are never fewer. */
export const COMMENT_LIMIT = 65_536;

export interface Comment {
  id: number;
  node_id: string;
  html_url: string;
  body?: string;
  user: { login: string; type: string } | null;
}

/** One job's place in a pull request's conversation. */
export interface Voice {
  github: GitHub;
  pull: number;
  /** Whom the token posts as. */
  login: string;
  /** Tells this job's comments from those of another job with the same token. */
  key: string;
}

export async function voiceOf(github: GitHub, pull: number, key: string): Promise<Voice> {
  // The REST API does not tell an App's token who it is.
  const login = await github.api.graphql<{ viewer: { login: string } }>('{ viewer { login } }').then(
    ({ viewer }) => viewer.login,
    () => 'github-actions[bot]',
  );
  return { github, pull, login, key };
}

export const readComments = ({ github: { api, at }, pull }: Voice): Promise<Comment[]> =>
  api.paginate(api.issues.listComments, { ...at, issue_number: pull, per_page: 100 });

/** The hidden first line of each of sayso's comments: what kind it is, and what it carries. */
export const marker = ({ key }: Voice, kind: string, data = ''): string => `<!-- sayso ${key} ${kind} ${data} -->\n\n`;

/** What a comment's marker carries, if it is this job's. Anyone can paste a marker, so the author counts too. */
export function markerData(voice: Voice, kind: string, { user, body }: Pick<Comment, 'user' | 'body'>) {
  const [, key, found, data] = /^<!-- sayso (\w+) (\w+) (\S*) -->/.exec(body ?? '') ?? [];
  return user?.login === voice.login && key === voice.key && found === kind ? data : undefined;
}

export const findOwn = (voice: Voice, kind: string, comments: Comment[]): Comment | undefined =>
  comments.find((comment) => markerData(voice, kind, comment) !== undefined);

/** Writes the job's one comment of this kind. */
export async function upsert(voice: Voice, kind: string, body: string, retries = 2): Promise<void> {
  const { api, at } = voice.github;
  const own = findOwn(voice, kind, await readComments(voice));
  try {
    if (!own) await api.issues.createComment({ ...at, issue_number: voice.pull, body, ...ONCE });
    else if (own.body !== body) await api.issues.updateComment({ ...at, comment_id: own.id, body });
  } catch (error) {
    if (own || retries === 0 || !isOutage(error)) throw error;
    await upsert(voice, kind, body, retries - 1);
  }
}
