import type { GitHubSettings } from '../../policy/settings/github.js';
import type { Acceptance, Report } from '../../report/schema.js';
import { mask } from '../../report/secrets.js';
import { settle } from '../../report/verdict.js';
import { explain } from '../client.js';
import type { Pull } from '../pull.js';
import { commandsIn, isPerson, objectionTo, type Command } from './commands.js';
import type { Memory, Offer } from './memory.js';
import { findOwn, type Comment, type Voice } from './thread.js';

export interface Conversation {
  voice: Voice;
  pull: Pull;
  settings: GitHubSettings;
  comments: Comment[];
  memory?: Memory;
}

export interface Accepted {
  report: Report;
  /** For the memory. */
  offers: Offer[];
  refusals: Refusal[];
}

/** Why a command was not applied. */
export interface Refusal {
  id: string;
  comment: number;
  text: string;
}

/** Rebuilds the acceptances from the comments. A command counts for an item as it stood when the command was written. */
export async function applyAcceptances(report: Report, conversation: Conversation): Promise<Accepted> {
  const { pull, comments, memory } = conversation;
  const commands = comments.flatMap((comment) => commandsIn(comment.body).map((command) => ({ ...command, comment })));
  const newest = comments.reduce((highest, { id }) => Math.max(highest, id), 0);
  const earlier = memory && (commands.length === 0 || (await isIntact(conversation))) ? memory.offers : [];
  const current = itemsOf(report, pull).map(
    (item) => earlier.find(({ id, digest }) => id === item.id && digest === item.digest) ?? { ...item, after: newest },
  );
  // An item can be absent for a while, as when the model is down, or be seen in the merge queue alone.
  const outlivesPush = (offer: Offer) =>
    current.every(({ id }) => id !== offer.id) &&
    commands.some(({ id, comment }) => id === offer.id && comment.id > offer.after);
  const resting = earlier.filter(
    (offer) => !current.includes(offer) && (memory?.head === pull.head || outlivesPush(offer)),
  );

  const accepted = new Map<string, Acceptance>();
  const refusals: Refusal[] = [];
  const vet = vetter(conversation);
  for (const command of commands) {
    const { id, reason, comment } = command;
    const offer = [...current, ...resting].find((offer) => offer.id === id);
    const login = comment.user?.login ?? 'ghost';
    const objection = offer ? await vet(command, comment, offer) : 'nothing in this review has that id';
    const text = `\`${login}\` asked to accept \`${id}\`, but ${objection}.`;
    if (objection) refusals.push({ id, comment: comment.id, text });
    else accepted.set(id, { by: login, reason: mask(reason), url: comment.html_url });
  }

  const withAcceptance = <T extends { id: string }>(item: T) =>
    current.some(({ id }) => id === item.id) ? { ...item, accepted: accepted.get(item.id) } : item;
  const [findings, gaps] = [report.findings.map(withAcceptance), report.gaps.map(withAcceptance)];
  return { report: settle({ ...report, findings, gaps }), offers: [...current, ...resting], refusals };
}

/** What can be accepted, the most pressing first. A gap, or a test with no symbol, is about the whole head. */
function itemsOf({ findings, gaps }: Report, { head }: Pull): Omit<Offer, 'after'>[] {
  const whole = head.slice(0, 16);
  return [
    ...gaps.map(({ id }) => ({ id, digest: whole })),
    ...findings
      .filter(({ severity }) => severity !== 'note')
      .map(({ id, digest, check, symbol }) => ({ id, digest: check === 'boundary' && !symbol ? whole : digest })),
  ];
}

function vetter({ voice, pull, settings }: Conversation) {
  const objections = new Map<string, string | undefined>();
  return async ({ reason }: Command, comment: Comment, { after }: Offer): Promise<string | undefined> => {
    const { user } = comment;
    if (!isPerson(user)) return 'a bot cannot accept';
    if (!reason) return 'gave no reason after the id';
    if (comment.id <= after) return 'that was before the item was shown as it is now, so it must be said again';
    try {
      if (!objections.has(user.login)) {
        objections.set(user.login, await objectionTo(user.login, voice.github, pull, settings));
      }
      if (objections.get(user.login)) return objections.get(user.login);
      return (await editorOf(voice, comment)) === undefined ? undefined : 'the comment was edited, so write a new one';
    } catch (error) {
      return `the comment could not be checked, as ${explain(error, 'pull-requests: read').cause}`;
    }
  };
}

/** Anyone with write access can edit sayso's comment, and so its memory of when an item was first shown. */
async function isIntact({ voice, comments }: Conversation): Promise<boolean> {
  const editor = await editorOf(voice, findOwn(voice, 'report', comments)!).catch(() => 'unknown');
  return editor === undefined || editor === voice.login;
}

const LAST_EDIT = `query($id: ID!) {
  node(id: $id) { ... on IssueComment { lastEditedAt editor { __typename login } } }
}`;

interface LastEdit {
  node: { lastEditedAt: string | null; editor: { __typename: string; login: string } | null };
}

/** Who last edited a comment, if anyone did. The REST API does not say who, nor show an edit in the same second. */
async function editorOf({ github }: Voice, comment: Comment): Promise<string | undefined> {
  const { lastEditedAt, editor } = (await github.api.graphql<LastEdit>(LAST_EDIT, { id: comment.node_id })).node;
  if (!lastEditedAt) return undefined;
  return editor?.__typename === 'Bot' ? `${editor.login.replace(/\[bot]$/, '')}[bot]` : (editor?.login ?? 'ghost');
}
