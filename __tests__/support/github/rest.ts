import { basename } from 'node:path';
import { Refusal, REPOSITORY, userOf, type State } from './state.js';

export class Redirect {
  constructor(readonly location: string) {}
}

/** A list that is served in pages, bare or under a key. */
export class Pages {
  constructor(
    readonly items: unknown[],
    readonly key?: string,
  ) {}
}

function found<T>(value: T | undefined): T {
  if (!value) throw new Refusal(404, 'Not Found');
  return value;
}

function validate(isValid: unknown, message: string) {
  if (!isValid) throw new Refusal(422, `Validation Failed: ${message}`);
}

const fits = ({ body }) => validate(body && body.length <= 65_536, 'Body is too long (maximum is 65536 characters)');

/** GitHub takes a comment on a changed line, or on one of the three around it. */
function inDiff({ git, pulls }: State, number: string, commit: string, { path, line, side }) {
  const { base } = pulls.find((pull) => pull.number === Number(number));
  const diff = git('diff', '--unified=3', `${base.ref}...${commit}`, '--', path);
  const hunks = [...diff.matchAll(side === 'LEFT' ? /^@@ -(\d+)(?:,(\d+))?/gm : /^@@ \S+ \+(\d+)(?:,(\d+))?/gm)];
  const isIn = hunks.some(([, start, length = 1]) => line >= Number(start) && line < Number(start) + Number(length));
  validate(isIn, 'Pull request review thread line must be part of the diff');
}

function addReviewComments(state: State, { pull, login, body: { commit_id } }, comments: any[]) {
  for (const comment of comments) {
    fits(comment);
    inDiff(state, pull, commit_id, comment);
  }
  for (const comment of comments) {
    const id = state.nextId();
    state.reviewComments.push({ ...comment, id, node_id: `RC_${id}`, pull, user: userOf(login), resolved: false });
  }
  return {};
}

const edit = (list: 'comments' | 'reviewComments') => (state: State, request) => {
  fits(request.body);
  const comment = found(state[list].find(({ id }) => id === Number(request.id)));
  return Object.assign(comment, { body: request.body.body, editor: userOf(request.login) });
};

const artifacts = (state: State, wanted: (artifact: any) => boolean) =>
  new Pages(
    state.artifacts.filter(wanted).map((artifact) => ({ ...artifact, zip: undefined })),
    'artifacts',
  );

const repo = `/repos/${REPOSITORY}`;

/** The method and path, the permission that it takes, and the answer. */
export const ROUTES: [string, string, (state: State, request: any) => unknown][] = [
  [`GET ${repo}`, 'contents', () => ({ default_branch: 'main' })],
  [`GET ${repo}/branches/:branch`, 'contents', () => ({ protection: { enabled: false } })],
  [`GET ${repo}/rules/branches/:branch`, 'contents', ({ rules }) => new Pages(rules)],
  [
    `GET ${repo}/collaborators/:user/permission`,
    'contents',
    ({ access }, { user }) => ({ permission: found(access[user]) }),
  ],
  [
    'GET /orgs/octo/teams/:team/memberships/:user',
    'contents',
    ({ teams }, { team, user }) => found(teams[team]?.[user] && { state: teams[team][user] }),
  ],

  [`GET ${repo}/pulls`, 'pull-requests', ({ pulls }) => new Pages(pulls.filter(({ state }) => state === 'open'))],
  [`GET ${repo}/pulls/:pull`, 'pull-requests', ({ pulls }, { pull }) => found(pulls[Number(pull) - 1])],
  [
    `GET ${repo}/issues/:pull/comments`,
    'pull-requests',
    ({ comments }, { pull }) => new Pages(comments.filter((comment) => comment.pull === Number(pull))),
  ],
  [
    `POST ${repo}/issues/:pull/comments`,
    'pull-requests',
    (state, { pull, login, body }) => {
      fits(body);
      return state.addComment(Number(pull), login, body.body);
    },
  ],
  [`PATCH ${repo}/issues/comments/:id`, 'pull-requests', edit('comments')],
  [
    `POST ${repo}/issues/comments/:id/reactions`,
    'pull-requests',
    ({ reactions }, { id, body }) => ({ id: reactions.push({ comment: Number(id), ...body }) }),
  ],
  [
    `GET ${repo}/pulls/:pull/comments`,
    'pull-requests',
    ({ reviewComments }, { pull }) => new Pages(reviewComments.filter((comment) => comment.pull === pull)),
  ],
  [
    `POST ${repo}/pulls/:pull/reviews`,
    'pull-requests',
    (state, request) => {
      validate(request.body.event === 'COMMENT' && request.body.body, 'a review needs an event and a body');
      return addReviewComments(state, request, request.body.comments);
    },
  ],
  [
    `POST ${repo}/pulls/:pull/comments`,
    'pull-requests',
    (state, request) => addReviewComments(state, request, [request.body]),
  ],
  [`PATCH ${repo}/pulls/comments/:id`, 'pull-requests', edit('reviewComments')],

  [
    `POST ${repo}/statuses/:sha`,
    'statuses',
    ({ statuses, git }, { sha, body }) => {
      validate(['success', 'failure', 'error', 'pending'].includes(body.state), 'state is not included in the list');
      validate(body.description.length <= 140, 'description is too long (maximum is 140 characters)');
      validate(git('cat-file', '-t', sha) === 'commit', 'No commit found for SHA');
      return { id: statuses.unshift({ sha, ...body }) };
    },
  ],
  [
    `GET ${repo}/commits/:sha/statuses`,
    'statuses',
    ({ statuses }, { sha }) => new Pages(statuses.filter((status) => status.sha === sha)),
  ],
  [
    `GET ${repo}/commits/:sha/check-runs`,
    'checks',
    ({ checkRuns }, { sha, query }) =>
      new Pages(
        checkRuns.filter(({ head_sha, name }) => head_sha === sha && name === query.check_name),
        'check_runs',
      ),
  ],

  [
    `GET ${repo}/actions/workflows/:file/runs`,
    'actions',
    ({ runs }, { file, query }) =>
      new Pages(
        runs.filter(({ path, head_sha }) => basename(path) === file && head_sha === query.head_sha),
        'workflow_runs',
      ),
  ],
  [
    `GET ${repo}/actions/runs/:run/artifacts`,
    'actions',
    (state, { run }) => artifacts(state, ({ workflow_run }) => workflow_run.id === Number(run)),
  ],
  [
    `GET ${repo}/actions/artifacts`,
    'actions',
    (state, { query }) => artifacts(state, ({ name }) => name === query.name),
  ],
  [`GET ${repo}/actions/artifacts/:id/zip`, 'actions', (_, { id, storage }) => new Redirect(`${storage}/${id}`)],
];
