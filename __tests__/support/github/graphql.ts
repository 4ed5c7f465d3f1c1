import type { State } from './state.js';

const THREADS_A_PAGE = 2;

/** Answers the few queries that sayso makes. A system test holds their text against GitHub's schema. */
export function graphql(state: State, { query, variables }, { login, may }) {
  if (query.includes('viewer')) return { data: { viewer: { login } } };
  if (query.includes('lastEditedAt')) {
    const { editor } = state.comments.find(({ node_id }) => node_id === variables.id);
    const named = editor && { __typename: editor.type, login: editor.login.replace('[bot]', '') };
    return { data: { node: { lastEditedAt: editor ? '2026-01-01T00:00:00Z' : null, editor: named ?? null } } };
  }
  if (query.includes('resolveReviewThread')) {
    if (may.contents !== 'write') return { errors: [{ type: 'FORBIDDEN', message: 'Resource not accessible' }] };
    state.reviewComments.find(({ id }) => `T_${id}` === variables.id).resolved = true;
    return { data: { resolveReviewThread: { thread: { id: variables.id } } } };
  }
  const end = Number(variables.cursor ?? 0) + THREADS_A_PAGE;
  const nodes = state.reviewComments.slice(end - THREADS_A_PAGE, end).map(({ id, node_id, resolved }) => ({
    id: `T_${id}`,
    isResolved: resolved,
    comments: { nodes: [{ id: node_id }] },
  }));
  const pageInfo = { hasNextPage: end < state.reviewComments.length, endCursor: String(end) };
  return { data: { repository: { pullRequest: { reviewThreads: { nodes, pageInfo } } } } };
}
