import * as z from 'zod';
import { InputError } from '../../errors.js';
import { commandsIn, hasWriteAccess, isPerson } from '../conversation/commands.js';
import type { Ends } from '../history.js';
import { findPull, Pull, readPull } from '../pull.js';
import type { Job } from './job.js';

/** What an event asks to have reviewed. */
export interface Target extends Ends {
  number?: number;
  pull?: Pull;
  /** The head is a merge queue's commit. */
  queued?: boolean;
  /** The id of the comment that asked. */
  comment?: number;
  defaultBranch?: string;
}

type Located = Target | { skip: string };

const InRepository = z.object({ repository: z.object({ default_branch: z.string().optional() }).optional() });
const PullEvent = InRepository.extend({ pull_request: Pull });
const QueueEvent = z.object({
  merge_group: z.object({ head_sha: z.string(), head_ref: z.string(), base_sha: z.string() }),
});
const RunEvent = InRepository.extend({
  workflow_run: z.object({ event: z.string(), head_sha: z.string(), head_branch: z.string().nullable() }),
});
const CommentEvent = InRepository.extend({
  issue: z.object({ number: z.number(), pull_request: z.unknown().optional() }),
  comment: z.object({
    id: z.number(),
    body: z.string(),
    user: z.object({ login: z.string(), type: z.string() }).nullable(),
  }),
  changes: z.object({ body: z.object({ from: z.string() }).optional() }).optional(),
});

const QUEUE_BRANCH = /^(?:refs\/heads\/)?gh-readonly-queue\/.+\/pr-(\d+)-([\da-f]{40,64})$/;

const targetOf = (pull: Pull): Target => {
  const { number, head, base, baseBranch } = pull;
  return { number, head, base, baseBranch, pull };
};

function fromPull({ payload }: Job): Target {
  const { pull_request, repository } = PullEvent.parse(payload);
  return { ...targetOf(pull_request), defaultBranch: repository?.default_branch };
}

const EVENTS: Record<string, (job: Job) => Located | Promise<Located>> = {
  pull_request: fromPull,
  pull_request_target: fromPull,

  merge_group({ payload }) {
    const { head_sha, head_ref, base_sha } = QueueEvent.parse(payload).merge_group;
    return {
      number: Number(QUEUE_BRANCH.exec(head_ref)?.[1]) || undefined,
      head: head_sha,
      base: base_sha,
      queued: true,
    };
  },

  // The earlier run's own list of pull requests is empty for a fork, and its artifacts could name any.
  async workflow_run({ payload, github }) {
    const { workflow_run: run, repository } = RunEvent.parse(payload);
    const [, number, parent] = (run.event === 'merge_group' && QUEUE_BRANCH.exec(run.head_branch ?? '')) || [];
    if (parent) {
      const pull = await readPull(github, Number(number));
      // The branch's name ends in the commit that it was built on. The rules must never come from the pull request.
      const ends = parent === pull.head ? { base: pull.base, baseBranch: pull.baseBranch } : { base: parent };
      return { number: pull.number, pull, head: run.head_sha, ...ends, queued: true };
    }
    const pull = run.event === 'pull_request' && (await findPull(github, run.head_sha, repository?.default_branch));
    return pull ? targetOf(pull) : { skip: "the run's commit is the head of no open pull request" };
  },

  async issue_comment({ payload, github, inputs }) {
    const { issue, comment, changes, repository } = CommentEvent.parse(payload);
    const commands = [comment.body, changes?.body?.from].flatMap(commandsIn);
    if (inputs.mode === 'test') return { skip: 'a comment does not run the tests again' };
    if (!issue.pull_request || commands.length === 0) return { skip: 'the comment holds no `/sayso accept ID reason`' };
    if (!isPerson(comment.user) || !(await hasWriteAccess(github, comment.user.login))) {
      return { skip: 'only a person with write access can accept a finding' };
    }
    const { open, head } = await readPull(github, issue.number);
    const pull = open ? await findPull(github, head, repository?.default_branch) : undefined;
    if (pull?.number === issue.number) return { ...targetOf(pull), comment: comment.id };
    return { skip: pull ? `this commit is judged in pull request ${pull.number}` : 'the pull request is closed' };
  },
};

/** The commit that waits for an answer, where only the API can say which pull request it belongs to. */
export function awaitedCommit({ event, payload }: Job): string | undefined {
  const run = event === 'workflow_run' ? RunEvent.parse(payload).workflow_run : undefined;
  return run?.event === 'pull_request' || run?.event === 'merge_group' ? run.head_sha : undefined;
}

export async function locate(job: Job): Promise<Located> {
  if (!Object.hasOwn(EVENTS, job.event)) {
    throw new InputError(
      `sayso reviews pull requests, and a \`${job.event}\` event has none.`,
      `Run it on ${Object.keys(EVENTS).join(', ')}.`,
    );
  }
  return EVENTS[job.event]!(job);
}
