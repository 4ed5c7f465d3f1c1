import type { ChangedFile } from '../../change/types.js';
import { renderInline } from '../../render/finding.js';
import type { Finding, Report } from '../../report/schema.js';
import { ONCE, statusOf } from '../client.js';
import { isUndecided } from './memory.js';
import { marker, markerData, type Voice } from './thread.js';

/** More would bury the diff and run into GitHub's limit on creating content. The comment lists them all. */
const MAX_OPEN = 30;

interface Spot {
  path: string;
  line: number;
  side: 'LEFT' | 'RIGHT';
}

/** Shows each error and warning beside its changed line, once, and closes those that are settled. */
export async function syncInline(voice: Voice, report: Report, files: ChangedFile[]): Promise<void> {
  const { api, at } = voice.github;
  const where = { ...at, pull_number: voice.pull };
  const all = await api.paginate(api.pulls.listReviewComments, { ...where, per_page: 100 });
  const open = all.flatMap((comment) => {
    const finding = markerData(voice, 'finding', comment);
    return finding ? [{ ...comment, finding }] : [];
  });
  const live = report.findings.filter(({ severity, accepted }) => severity !== 'note' && !accepted);
  const accepted = new Set(report.findings.filter(({ accepted }) => accepted).map(({ id }) => id));
  const settled = open.filter(({ finding }) => live.every(({ id }) => id !== finding) && !isUndecided(report, finding));

  for (const { id, finding, body } of settled) {
    const note = accepted.has(finding) ? 'Accepted.' : `Fixed as of ${report.provenance.head}.`;
    const was = body.slice(body.indexOf('\n')).trim();
    const closed = `${marker(voice, 'settled')}✅ ${note}\n\n<details><summary>The finding</summary>\n\n${was}\n\n</details>`;
    await api.pulls.updateReviewComment({ ...at, comment_id: id, body: closed });
  }
  if (settled.length > 0) await resolveThreads(voice, new Set(settled.map(({ node_id }) => node_id)));

  const comments = live
    .filter(({ id }) => open.every(({ finding }) => finding !== id))
    .flatMap((finding) => {
      const spot = spotOf(finding, files);
      return spot ? [{ ...spot, body: marker(voice, 'finding', finding.id) + renderInline(finding) }] : [];
    })
    .slice(0, Math.max(0, MAX_OPEN - open.length + settled.length));
  if (comments.length === 0) return;
  const on = { ...where, commit_id: report.provenance.head!, ...ONCE };
  try {
    await api.pulls.createReview({ ...on, event: 'COMMENT', body: 'sayso has findings on these lines.', comments });
  } catch (error) {
    // One line that GitHub's diff lacks fails the whole review, without saying which.
    unlessRejected(error);
    for (const comment of comments) await api.pulls.createReviewComment({ ...on, ...comment }).catch(unlessRejected);
  }
}

function unlessRejected(error: unknown): void {
  if (statusOf(error) !== 422) throw error;
}

/** The first line of a finding's evidence that the pull request added or removed. */
function spotOf({ evidence }: Finding, files: ChangedFile[]): Spot | undefined {
  for (const { source, path, line: first, quote } of evidence) {
    if (first === undefined || (source !== 'code' && source !== 'base')) continue;
    const file = files.find((file) => (source === 'code' ? file.path : file.oldPath) === path);
    const end = first + quote.split('\n').length;
    const changed = file?.hunks
      .flatMap(({ added, removed }) => (source === 'code' ? added : removed))
      .find(({ line }) => line >= first && line < end);
    if (file && changed) return { path: file.path, line: changed.line, side: source === 'code' ? 'RIGHT' : 'LEFT' };
  }
  return undefined;
}

const THREADS = `query($owner: String!, $repo: String!, $pull: Int!, $cursor: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $pull) { reviewThreads(first: 100, after: $cursor) {
    pageInfo { hasNextPage endCursor }
    nodes { id isResolved comments(first: 1) { nodes { id } } }
  } } }
}`;
const RESOLVE = 'mutation($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { id } } }';

interface Threads {
  pageInfo: { hasNextPage: boolean; endCursor: string };
  nodes: { id: string; isResolved: boolean; comments: { nodes: { id: string }[] } }[];
}

/** GitHub lets only a token with `contents: write` resolve a thread. Without it the edited comment has to do. */
async function resolveThreads({ github: { api, at }, pull }: Voice, commentIds: Set<string>): Promise<void> {
  try {
    for (let cursor: string | undefined, more = true; more;) {
      type Answer = { repository: { pullRequest: { reviewThreads: Threads } } };
      const answer: Answer = await api.graphql(THREADS, { ...at, pull, cursor });
      const { nodes, pageInfo } = answer.repository.pullRequest.reviewThreads;
      for (const { id, isResolved, comments } of nodes) {
        if (!isResolved && commentIds.has(comments.nodes[0]?.id ?? '')) await api.graphql(RESOLVE, { id });
      }
      [cursor, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
    }
  } catch {
    // The comments say that they are settled.
  }
}
