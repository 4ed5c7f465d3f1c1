export const REPOSITORY = 'octo/shop';

const READ = { actions: 'read', checks: 'read', contents: 'read', 'pull-requests': 'read', statuses: 'read' };
const WRITE = { ...READ, 'pull-requests': 'write', statuses: 'write' };
const token = (name: string) => ['loopback', name, 'credential'].join('-');

export const TOKENS = { read: token('read'), write: token('write'), app: token('app') };

/** Whom each token stands for. Only the App may write contents, which resolving a thread takes. */
export const CALLERS = {
  [TOKENS.read]: { login: 'github-actions[bot]', may: READ },
  [TOKENS.write]: { login: 'github-actions[bot]', may: WRITE },
  [TOKENS.app]: { login: 'gate[bot]', may: { ...WRITE, contents: 'write' } },
};

export class Refusal {
  constructor(
    readonly status: number,
    readonly message = 'Refused',
    readonly headers = {},
  ) {}
}

export const userOf = (login: string) => ({ login, type: /\[bot]$|^Copilot$/.test(login) ? 'Bot' : 'User' });

/** What one repository on GitHub holds. `git` runs in its real git repository. */
export function newState(git: (...args: string[]) => string) {
  let ids = 1000;
  const state = {
    git,
    url: '',
    nextId: () => ++ids,
    pulls: [] as any[],
    comments: [] as any[],
    reviewComments: [] as any[],
    reactions: [] as any[],
    statuses: [] as any[],
    checkRuns: [] as any[],
    runs: [] as any[],
    artifacts: [] as any[],
    attachments: {} as Record<string, string | { redirect: string }>,
    access: { maintainer: 'write', owner: 'admin', writer: 'write', reader: 'read' },
    teams: { security: { owner: 'active' }, invited: { owner: 'pending' } },
    rules: [] as any[],
    addComment(pull: number, login: string, body: string) {
      const id = state.nextId();
      const html_url = `${state.url}/${REPOSITORY}/pull/${pull}#issuecomment-${id}`;
      state.comments.push({ id, node_id: `IC_${id}`, pull, html_url, user: userOf(login), body });
      return state.comments.at(-1);
    },
  };
  return state;
}
export type State = ReturnType<typeof newState>;
