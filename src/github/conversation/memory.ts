import * as z from 'zod';
import type { Report } from '../../report/schema.js';
import { shorten } from '../../support/shorten.js';
import { pack, unpack } from '../packing.js';
import { findOwn, markerData, type Comment, type Voice } from './thread.js';

const MAX_PACKED = 16_000;

const Shown = z.array(z.object({ id: z.string(), message: z.string() }));

/** An item as people were shown it. Only a command in a comment later than `after` can accept it. */
const Offer = z.object({ id: z.string(), digest: z.string(), after: z.number() });
export type Offer = z.infer<typeof Offer>;

/** What one run leaves for the next, hidden in the comment. Acceptances are no part of it. */
const Memory = z.object({
  head: z.string(),
  /** The run whose artifact has the model's answers. */
  run: z.number(),
  offers: z.array(Offer),
  /** The errors and warnings of this push, and of the one before. */
  current: Shown,
  previous: Shown.optional(),
});
export type Memory = z.infer<typeof Memory>;

export function remember(report: Report, now: Pick<Memory, 'head' | 'run' | 'offers'>, last?: Memory): Memory {
  const found = report.findings
    .filter(({ severity }) => severity !== 'note')
    .map(({ id, message }) => ({ id, message: shorten(message, 160) }));
  const current = [...found, ...(last?.current ?? []).filter(({ id }) => isUndecided(report, id))];
  return { ...now, current, previous: last?.head === now.head ? last.previous : last?.current };
}

/** After a review that could not finish, a finding's absence does not show that it was fixed. */
export const isUndecided = ({ findings, gaps }: Report, id: string): boolean =>
  gaps.length > 0 && findings.every((finding) => finding.id !== id);

/** Memory shares the comment's room, so a large one loses its messages first and then the ends of its lists. */
export function packMemory(memory: Memory): string {
  const { offers, current, previous } = memory;
  for (let most = Math.max(offers.length, current.length, previous?.length ?? 0); ; most = Math.floor(most * 0.8)) {
    const cut = (list: Memory['current']) =>
      list.slice(0, most).map(({ id, message }, index) => ({ id, message: index < 20 ? message : `\`${id}\`` }));
    const kept = {
      ...memory,
      offers: offers.slice(0, most),
      current: cut(current),
      previous: previous && cut(previous),
    };
    const packed = pack(kept);
    if (packed.length <= MAX_PACKED) return packed;
  }
}

export function recall(voice: Voice, comments: Comment[]): Memory | undefined {
  const own = findOwn(voice, 'report', comments);
  return own && unpack(Memory, markerData(voice, 'report', own));
}
