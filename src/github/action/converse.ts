import type { ChangedFile } from '../../change/types.js';
import { renderBrief } from '../../render/brief.js';
import { renderComment } from '../../render/comment.js';
import { fence, paragraphs, prose } from '../../render/markup.js';
import type { Accepted, Conversation } from '../conversation/accept.js';
import { syncInline } from '../conversation/inline.js';
import { isUndecided, packMemory, remember } from '../conversation/memory.js';
import { COMMENT_LIMIT, findOwn, marker, upsert } from '../conversation/thread.js';
import type { Job } from './job.js';
import { attempt } from './log.js';
import { links } from './outputs.js';
import type { Target } from './target.js';

const MAX_REFUSALS = 5;
const PERMISSION = 'pull-requests: write';

/** Says all that sayso has to say on the pull request. One post that fails does not stop the next. */
export async function converse(
  job: Job,
  target: Target,
  conversation: Conversation,
  accepted: Accepted,
  files: ChangedFile[],
): Promise<void> {
  const { voice, pull, settings, comments } = conversation;
  const { report, refusals } = accepted;
  const { api, at } = job.github;
  await attempt('post its comment', PERMISSION, () =>
    upsert(voice, 'report', commentFor(job, target, conversation, accepted)),
  );
  if (target.queued) return;

  if (settings.inline) await attempt('comment on the lines', PERMISSION, () => syncInline(voice, report, files));
  const comment_id = target.comment;
  if (comment_id && comments.some(({ id }) => id === comment_id)) {
    const content = refusals.some(({ comment }) => comment === comment_id) ? 'confused' : '+1';
    await attempt('answer the command', PERMISSION, () =>
      api.reactions.createForIssueComment({ ...at, comment_id, content }),
    );
  }
  // A comment of its own, since a mention that is edited into an old one wakes nobody.
  const isBlocked = report.verdict === 'fail' && report.enforced;
  if (settings.handTo && isBlocked && !pull.fork && !findOwn(voice, 'brief', comments)) {
    const request = `@${settings.handTo.replace('@', '')} please mend what this brief lists.`;
    const body = `${marker(voice, 'brief')}${request}\n\n${fence(renderBrief(report))}`;
    await attempt('hand the brief to the agent', PERMISSION, () => upsert(voice, 'brief', body));
  }
}

function commentFor(job: Job, target: Target, conversation: Conversation, { report, offers, refusals }: Accepted) {
  const { voice, pull } = conversation;
  const memory = remember(report, { head: pull.head, run: job.runId, offers }, conversation.memory);
  const open = new Set([...report.findings, ...report.gaps].filter(({ accepted }) => !accepted).map(({ id }) => id));
  const remarks = [
    ...(target.queued ? ["This is the review of the merge queue's commit."] : []),
    ...refusals
      .filter(({ id, comment }) => open.has(id) || comment === target.comment)
      .slice(-MAX_REFUSALS)
      .map(({ text }) => text),
  ];
  const previous = memory.previous?.filter(({ id }) => !isUndecided(report, id));
  const start = marker(voice, 'report', packMemory(memory));
  const end = paragraphs(remarks.map((remark) => `> ${prose(remark)}`));
  const limit = COMMENT_LIMIT - Buffer.byteLength(start + end) - 2;
  return start + paragraphs([renderComment(report, { ...links(job), previous, limit, acceptHint: true }), end]);
}
