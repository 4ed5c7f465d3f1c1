import MarkdownIt from 'markdown-it';
import type { GitHubSettings } from '../../policy/settings/github.js';
import { statusOf, type GitHub } from '../client.js';
import type { Pull } from '../pull.js';
import type { Comment } from './thread.js';

export interface Command {
  id: string;
  reason: string;
}

const markdown = new MarkdownIt({ html: true }).disable('inline');

/** The `/sayso accept ID reason` lines of a comment. One that is quoted, fenced or hidden is not a command. */
export function commandsIn(body = ''): Command[] {
  if (!/\/sayso/i.test(body) || body.startsWith('<!-- sayso ')) return [];
  return markdown
    .parse(body, {})
    .filter(({ type, level }) => type === 'inline' && level === 1)
    .flatMap(({ content }) => content.replace(/<!--[^]*?(?:-->|$)/g, '').split('\n'))
    .flatMap((line) => {
      const [, id, reason = ''] = /^\/sayso\s+accept\s+`?(\w{1,40})`?[:,]?(.*)/i.exec(line.trim()) ?? [];
      return id ? [{ id: id.toLowerCase(), reason: reason.trim() }] : [];
    });
}

export const isPerson = (user: Comment['user']): user is NonNullable<Comment['user']> => user?.type === 'User';

export async function hasWriteAccess({ api, at }: GitHub, username: string): Promise<boolean> {
  const answer = await api.repos.getCollaboratorPermissionLevel({ ...at, username }).catch(notFound);
  return ['admin', 'write'].includes(answer?.data.permission ?? '');
}

/** Why this person may not accept anything on this pull request, if they may not. */
export async function objectionTo(
  login: string,
  github: GitHub,
  { author }: Pull,
  { approvers, authorMayAccept }: GitHubSettings,
): Promise<string | undefined> {
  if (login === author && !authorMayAccept) return "a pull request's author cannot accept its findings";
  if (!(await hasWriteAccess(github, login))) return 'that takes write access';
  const names = approvers.map((approver) => approver.replace(/^@/, '').toLowerCase());
  if (names.length === 0 || names.includes(login.toLowerCase())) return undefined;
  for (const [org = '', team_slug] of names.map((name) => name.split('/'))) {
    if (!team_slug) continue;
    const answer = await github.api.teams
      .getMembershipForUserInOrg({ org, team_slug, username: login })
      .catch(notFound);
    if (answer?.data.state === 'active') return undefined;
  }
  return 'only the configured approvers can accept';
}

function notFound(error: unknown): undefined {
  if (statusOf(error) !== 404) throw error;
}
