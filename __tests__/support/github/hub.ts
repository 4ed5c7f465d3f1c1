import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '../../../src/github/client.js';
import { makeRepo, type Files } from '../repo.js';
import { runStep, zipFolder, type Step } from './runner.js';
import { serve } from './server.js';
import { newState, REPOSITORY, TOKENS, userOf } from './state.js';

export { Refusal, TOKENS } from './state.js';

type Options = Partial<Omit<Step, 'run'>> & { run?: any };

/** A repository on a loopback GitHub, with `base` on its default branch. */
export async function makeHub(base: Files) {
  const repo = makeRepo(base);
  const state = newState(repo.git);
  const { requests, faults } = await serve(state, join(repo.dir, '.git'));
  const repository = { full_name: REPOSITORY, default_branch: 'main' };

  const startRun = (event: string, head_sha: string, file = 'sayso.yml') => {
    const run = { id: state.nextId(), event, head_sha, path: `.github/workflows/${file}`, status: 'completed' };
    state.runs.push(run);
    return run as any;
  };

  const upload = (run: any, name: string, zip: Uint8Array, { fork = false, expired = false } = {}) => {
    const workflow_run = { id: run.id, head_sha: run.head_sha, repository_id: 1, head_repository_id: fork ? 2 : 1 };
    state.artifacts.push({ id: state.nextId(), name, zip, size_in_bytes: zip.length, expired, workflow_run });
  };

  /** One job of a workflow: the Action, then the upload of its folder. */
  async function runJob(event: string, payload: object, head: string, options: Options = {}) {
    const { run = startRun(event, head), inputs = {} } = options;
    const isTest = inputs.mode === 'test';
    const result = await runStep({
      serverUrl: state.url,
      event,
      job: isTest ? 'test' : 'review',
      ...options,
      payload: { repository, ...(options.payload ?? payload) },
      run,
      inputs: { 'github-token': isTest ? TOKENS.read : TOKENS.write, mode: 'review', ...inputs },
    });
    const name = `${inputs.name ?? 'sayso'}-${isTest ? `tests${inputs.shard?.[0] ?? ''}` : 'report'}`;
    if (existsSync(result.folder)) upload(run, name, zipFolder(result.folder));
    return result;
  }

  const statusesOn = (sha: string) =>
    Object.fromEntries(
      state.statuses
        .filter((status) => status.sha === sha)
        .map((status) => [status.context, status])
        .reverse(),
    );

  /** The newest states of the two statuses on a commit. */
  const statesOn = (sha: string, name = 'sayso') =>
    ['security', 'boundary-tests'].map((context) => statusesOn(sha)[`${name}/${context}`]?.state);

  function openPull(files: Files, { body = '' as string | null, author = 'writer', fork = false, into = 'main' } = {}) {
    const number = state.pulls.length + 1;
    const branch = `work/${number}`;
    repo.git('switch', '--quiet', '--create', branch, into);
    const data = {
      number,
      state: 'open',
      body,
      user: userOf(author),
      base: { ref: into, sha: repo.git('rev-parse', into), repo: repository },
      head: { ref: branch, sha: repo.commit(files), repo: fork ? { full_name: 'someone/shop' } : repository },
    };
    state.pulls.push(data);
    const run = (options?: Options) =>
      runJob('pull_request', { pull_request: structuredClone(data) }, data.head.sha, options);
    const pull = {
      data,
      run,
      push(files: Files) {
        repo.git('switch', '--quiet', branch);
        return (data.head.sha = repo.commit(files));
      },
      /** The two jobs of the default workflow. */
      async runBoth(inputs = {}) {
        const shared = startRun('pull_request', data.head.sha);
        const test = await run({ run: shared, inputs: { mode: 'test' } });
        return { test, ...(await run({ run: shared, inputs: { tests: needs(test), ...inputs } })) };
      },
      /** Comments, and runs the review job on that event. */
      say(login: string, text: string, options?: Options) {
        const payload = { issue: { number, pull_request: {} }, comment: state.addComment(number, login, text) };
        return runJob('issue_comment', payload, repo.git('rev-parse', 'main'), options);
      },
      /** Puts the pull request in the merge queue, and gives the `merge_group` of the event. */
      enqueue() {
        const base_sha = repo.git('rev-parse', into);
        const name = `gh-readonly-queue/${into}/pr-${number}-${base_sha}`;
        repo.git('switch', '--quiet', '--force-create', name, into);
        repo.git('merge', '--quiet', '--no-ff', '--message', `Merge pull request ${number}`, branch);
        return { head_sha: repo.git('rev-parse', 'HEAD'), head_ref: `refs/heads/${name}`, base_sha };
      },
      states: (name?: string) => statesOn(data.head.sha, name),
      statuses: () => statusesOn(data.head.sha),
      /** The comments that sayso wrote. */
      posted: () =>
        state.comments.filter(
          (comment) => comment.pull === number && /^(github-actions|gate)\[/.test(comment.user.login),
        ),
    };
    return pull;
  }

  return {
    ...repo,
    state,
    requests,
    faults,
    openPull,
    startRun,
    runJob,
    upload,
    statesOn,
    advance(files: Files) {
      repo.git('switch', '--quiet', 'main');
      return repo.commit(files);
    },
    connect: (token = TOKENS.write) =>
      connect({ serverUrl: state.url, apiUrl: `${state.url}/api/v3`, owner: 'octo', repo: 'shop', token }),
  };
}

/** A job as `toJSON(needs.test)` gives it. */
export const needs = ({ status, outputs }, result = status === 0 ? 'success' : 'failure') =>
  JSON.stringify({ result, outputs: { results: outputs.results } });
