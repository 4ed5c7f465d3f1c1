/** Deleting the code in question ends any finding. These checks refuse that, also where no test covers the code. */

import { codeOf } from '../change/code.js';
import type { Change, Codebase, CodeSymbol, Use } from '../change/types.js';
import { callersOf, symbolIn } from './symbols.js';
import { Refused, type Target } from './types.js';

/** The claim is that some code is gone, so deleting it is the repair. */
const MENDED_BY_DELETING = ['cleanup-not-done'];
/** The claim is that there are no such callers, so the repair moves them to other code. */
const MENDED_IN_CALLERS = ['other-caller', 'still-used', 'caller-not-updated'];

const COMMENT_OR_BLANK = /^\s*($|#|\/\/|\/\*|\*\s)/;
const REFUSAL = /\b(throw|raise|panic|abort|assert|Err|Errorf|errors\.New)\b/g;

/** `patch` leads from the head to the patched head, and `change` is the pull request's. */
export async function requireFeatureKept(patch: Change, change: Change, targets: Target[]): Promise<void> {
  const mustKeep = targets.filter(({ finding }) => !MENDED_BY_DELETING.includes(finding.rule));
  if (mustKeep.length === 0) return;
  const added = patch.files.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.added));
  if (added.every(({ text }) => COMMENT_OR_BLANK.test(text))) throw new Refused('The patch only deletes code.');
  const removed = patch.symbols.find(({ after, current }) => !after && current.kind !== 'hunk');
  if (removed) throw new Refused(`The patch removes \`${removed.current.name}\`.`);

  await requireWordsKept(patch, change);
  await requireRefusalsKept(patch, targets);
  for (const { finding } of mustKeep) {
    if (!MENDED_IN_CALLERS.includes(finding.rule)) await requireCallersKept(patch, finding.symbol);
  }
}

const codeIn = async (codebase: Codebase, symbol?: CodeSymbol) => (symbol && (await codeOf(codebase, symbol))) ?? '';

async function wordsOf(codebase: Codebase, symbol?: CodeSymbol): Promise<string[]> {
  const body = (await codeIn(codebase, symbol)).replace(symbol?.signature ?? '', '');
  return [...new Set(body.match(/[\p{L}\d_$]{2,}/gu))];
}

/** Half the words of each patched function must stay, in it or in a new helper, and half of those new to it. */
async function requireWordsKept(patch: Change, change: Change): Promise<void> {
  const helpers = patch.symbols.filter(({ before, current }) => !before || current.kind === 'hunk');
  const moved = (await Promise.all(helpers.map(({ after }) => wordsOf(patch.head, after)))).flat();
  for (const { before, after } of patch.symbols) {
    if (!before || before.kind === 'hunk') continue;
    const kept = new Set([...moved, ...(await wordsOf(patch.head, after))]);
    const all = await wordsOf(patch.base, before);
    const old = new Set(await wordsOf(change.base, await symbolIn(change.base, before.id)));
    for (const words of [all.filter((word) => !old.has(word)), all]) {
      const lost = words.filter((word) => !kept.has(word));
      if (lost.length * 2 <= words.length) continue;
      const names = lost.slice(0, 8).join('`, `');
      throw new Refused(`The patch takes the feature out of \`${before.name}\`: it drops \`${names}\`.`);
    }
  }
}

/** A guard that no longer refuses anything can be called everywhere, and no test of an ordinary input notices. */
async function requireRefusalsKept(patch: Change, targets: Target[]): Promise<void> {
  const count = async (codebase: Codebase, symbol?: CodeSymbol) =>
    (await codeIn(codebase, symbol)).match(REFUSAL)?.length ?? 0;
  for (const { before, after, current } of patch.symbols) {
    if (targets.some(({ finding }) => finding.symbol === current.id)) continue;
    if ((await count(patch.head, after)) < (await count(patch.base, before))) {
      throw new Refused(`The patch takes a refusal out of \`${current.name}\`.`);
    }
  }
}

/** Whatever called the symbol still does, at most through one function in between. */
async function requireCallersKept({ base, head }: Change, id?: string): Promise<void> {
  const key = ({ file, name }: Use) => `${file}::${name}`;
  const direct = await callersOf(head, await symbolIn(head, id));
  const indirect = await Promise.all(direct.map(({ within }) => callersOf(head, within)));
  const remaining = new Set([...direct, ...indirect.flat()].map(key));
  const lost = (await callersOf(base, await symbolIn(base, id))).find((use) => !remaining.has(key(use)));
  if (lost) throw new Refused(`With the patch, \`${lost.name}\` in \`${lost.file}\` no longer calls \`${id}\`.`);
}

/** Whether all that the patch does is to put functions back as they were before the change. */
export async function onlyRestores(patch: Change, change: Change): Promise<boolean> {
  const plain = async (codebase: Codebase, symbol?: CodeSymbol) => (await codeIn(codebase, symbol)).replace(/\s+/g, '');
  const definitions = patch.symbols.filter(({ current }) => current.kind !== 'hunk');
  for (const { after, current } of definitions) {
    const original = await symbolIn(change.base, current.id);
    if ((await plain(patch.head, after)) !== (await plain(change.base, original))) return false;
  }
  if (definitions.length > 0) return true;
  const same = patch.files.map(
    async ({ path }) => (await patch.head.tree.read(path)) === (await change.base.tree.read(path)),
  );
  return (await Promise.all(same)).every(Boolean);
}
