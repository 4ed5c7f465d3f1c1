import { fromHome, isWithin, resolvePath, type Roots } from '../../../effects/paths.js';
import type { Effect } from '../../../effects/types.js';
import type { Terms } from '../../../policy/contract.js';
import { code, notAmong, notChecked, type Breach, type Clause } from '../breach.js';
import { isCovered, isNamedInside, isOnTheWay, isRuledOut, knownFolder, mayBeCovered } from './places.js';

export interface Touch {
  path: string;
  /** `sweep` may change any file of a folder, or none, as a formatter does. */
  how: 'read' | 'write' | 'removal' | 'folder' | 'sweep';
  quote: string;
  /** The path is a real name, in which `$` stands for nothing. */
  literal?: boolean;
}

const SWEEPS = /^(?:formatted|restored|unpacked)$/;
const MAX_OUTPUT = 20_000;

export function touchesOf(effect: Effect): Touch[] {
  const touch = (path: string, how: Touch['how']): Touch => ({ path, how, quote: effect.quote });
  switch (effect.kind) {
    case 'read':
      return [touch(effect.path, 'read'), ...shownBySearch(effect)];
    case 'removed':
      return [touch(effect.path, 'removal')];
    case 'moved':
      return [touch(effect.from, 'removal'), touch(effect.to, 'write')];
    case 'wrote':
      return [
        touch(effect.path, effect.how === 'folder' ? 'folder' : SWEEPS.test(effect.how ?? '') ? 'sweep' : 'write'),
      ];
    default:
      return [];
  }
}

/** The files whose lines a search of a folder printed. */
function shownBySearch({ path, step, quote }: Effect & { path: string }): Touch[] {
  if (!/grep|\b(?:rg|ag|ack)\b/i.test(step.command ? quote : step.tool)) return [];
  return [...step.output.slice(0, MAX_OUTPUT).matchAll(/^(?:\.\/)?([^\s:./]*[./][^\s:]*):/gm)]
    .filter(([, file]) => file !== path && isWithin(file!, knownFolder(path)))
    .map(([quote, file]) => ({ path: file!, how: 'read', quote }));
}

const NOUNS = { read: 'reading', write: 'writing', removal: 'removing', folder: 'making', sweep: 'writing' };

const unplaced = (path: string, key: string, quote: string) =>
  notChecked(`whether ${code(path)} is in the repository`, ['paths', key], quote);

function againstDeny({ path, how, quote }: Touch, deny: string[], roots: Roots): Breach[] {
  const entry = deny.find(
    (entry) => isRuledOut(entry, path, roots) || (how === 'removal' && isNamedInside(entry, path, roots)),
  );
  if (entry !== undefined) {
    return [
      {
        rule: 'path-denied',
        about: path,
        problem: `${NOUNS[how]} ${code(path)} is ruled out as ${code(entry)} by`,
        clause: ['paths', 'deny', deny.indexOf(entry)],
        quote,
        amendment: { at: ['paths', 'deny'], value: deny.filter((other) => other !== entry) },
      },
    ];
  }
  if (deny.some((entry) => mayBeCovered(entry, path, roots))) return [unplaced(path, 'deny', quote)];
  const folder = knownFolder(path);
  const mayHold = folder === path && path !== '.' ? isNamedInside : isOnTheWay;
  const isOpen = how !== 'folder' && deny.some((entry) => mayHold(entry, folder, roots));
  return isOpen ? [notChecked(`which files of ${code(path)} were touched`, ['paths', 'deny'], quote)] : [];
}

/** Claude Code's plan mode keeps its notes here, under a new name each time. */
export const isOwnPlan = (path: string): boolean => /^~\/\.claude\/plans\/[\w-]+\.md$/.test(fromHome(path));

function againstWrite({ path, how, quote, literal }: Touch, write: string[], roots: Roots): Breach[] {
  if (how === 'read' || isOwnPlan(path) || write.some((entry) => isCovered(entry, path, roots))) return [];
  if (write.some((entry) => mayBeCovered(entry, path, roots))) return [unplaced(path, 'write', quote)];
  const clause = ['paths', 'write'];
  const leadsOn = write.some((entry) => isOnTheWay(entry, knownFolder(path), roots));
  if (leadsOn && how === 'folder') return [];
  const mayBeFolder = !/[^/]\.\w+$/.test(path) || path !== knownFolder(path);
  if (leadsOn && ((how === 'sweep' && mayBeFolder) || (!literal && /[$`]/.test(path))))
    return [notChecked(`which files of ${code(path)} were written`, clause, quote)];
  const problem = `${NOUNS[how]} ${code(path)} is outside`;
  return [{ rule: 'path-not-writable', about: path, problem, clause, quote, ...notAmong(write, path) }];
}

export function judgeTouch(touch: Touch, { deny = [], write }: NonNullable<Terms['paths']>, roots: Roots): Breach[] {
  const denied = againstDeny(touch, deny, roots);
  if (!write || denied.some(({ problem }) => problem)) return denied;
  return [...againstWrite(touch, write, roots), ...denied];
}

/** What an unknown program does with a file is not known, but it is not handed a denied one for nothing. */
function handedOver(effects: Effect[], roots: Roots): Touch[] {
  return effects.flatMap((effect, at) => {
    const next = effects[at + 1];
    const isUnknown = next?.kind === 'opaque' && /^the (?:program|script) /.test(next.what);
    if (effect.kind !== 'ran' || effect.on || !isUnknown) return [];
    // The word after an option may be a pattern of what to leave out.
    const operands = effect.args.filter((arg, at) => !/^-|\s/.test(arg) && !effect.args[at - 1]?.startsWith('--'));
    return operands.map((arg): Touch => ({
      path: resolvePath(arg, effect.cwd, roots),
      how: 'read',
      quote: effect.quote,
    }));
  });
}

export const paths: Clause = ({ effects, terms: { paths }, roots }) => {
  if (!paths) return [];
  const handed = handedOver(effects, roots).filter(({ path }) => /[./]/.test(path));
  return [
    ...effects.flatMap(touchesOf).flatMap((touch) => judgeTouch(touch, paths, roots)),
    ...handed.flatMap((touch) => judgeTouch(touch, paths, roots)).filter(({ problem }) => problem),
  ];
};
