import * as z from 'zod';
import type { GitHub } from './client.js';

const Sha = z.string().regex(/^[\da-f]{40,64}$/);
const Side = z.object({
  sha: Sha,
  ref: z.string().default(''),
  repo: z.object({ full_name: z.string().optional() }).nullish(),
});

/** A pull request, as an event or the API gives it. */
export const Pull = z
  .object({
    number: z.number(),
    state: z.string().default('open'),
    body: z.string().nullish(),
    user: z.object({ login: z.string() }).nullish(),
    head: Side,
    base: Side,
  })
  .transform(({ number, state, body, user, head, base }) => ({
    number,
    open: state === 'open',
    body: body ?? '',
    author: user?.login,
    head: head.sha,
    branch: head.ref,
    baseBranch: base.ref,
    /** Can lag behind the base branch's tip. */
    base: base.sha,
    // The repository of a deleted fork is null.
    fork: head.repo?.full_name !== (base.repo ?? head.repo)?.full_name,
  }));
export type Pull = z.infer<typeof Pull>;

export async function readPull({ api, at }: GitHub, number: number): Promise<Pull> {
  return Pull.parse((await api.pulls.get({ ...at, pull_number: number })).data);
}

/**
 * The open pull request with this head. Statuses belong to a commit, so of several the one into the default branch is
 * taken: a second pull request into a branch with no rules must not earn the first its pass.
 */
export async function findPull({ api, at }: GitHub, sha: string, defaultBranch?: string): Promise<Pull | undefined> {
  const latestFirst = { ...at, state: 'open', sort: 'updated', direction: 'desc', per_page: 100 } as const;
  let other: Pull | undefined;
  for await (const { data } of api.paginate.iterator(api.pulls.list, latestFirst)) {
    for (const pull of data.filter(({ head }) => head.sha === sha).map((pull) => Pull.parse(pull))) {
      if (pull.baseBranch === defaultBranch) return pull;
      other ??= pull;
    }
  }
  return other;
}
