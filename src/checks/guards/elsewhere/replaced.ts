// A unit that lost a guard and gained another of the same sort: renamed, inlined, or taken from a library.
import { memoize } from '../../../support/memoize.js';
import { factsOf, termsOf, type Branch, type Facts } from '../read/facts.js';
import type { Pair } from '../read/pairs.js';
import type { Unit } from '../read/units.js';
import { isReworded } from '../removed/heirs.js';
import type { Loss } from '../removed/loss.js';
import { enforces, mayCheck, sanitises } from '../removed/roles.js';
import type { Versions } from '../removed/versions.js';
import { isGuardWire, shortName } from '../removed/wires.js';
import { TRUST } from '../unsafe/trust.js';
import { isAboutAccess } from '../vocabulary.js';
import { missingFrom, namesIn, shared, wordsOf } from '../words.js';
import { MAX_FOLLOWED, type Helpers } from './helpers.js';

const LIBRARY_CHECK =
  /^(parse|safeParse|model_validate|clamp|min|max|checked_\w+|get_object_or_404|\w+Or(Throw|Fail)|orElseThrow|ok_or\w*|context|fetch|find!|find_by!)$/;
const SAFE_SINK = /^(URLSearchParams|urlencode|createTextNode|format_html|prepare\w*|bind\w*|execFile\w*|Encode)$/;
const UNSAFE_SINK =
  /innerHTML|dangerouslySetInnerHTML|shell *= *True|\bexec(Sync)?\(|\bsystem\(|mark_safe|html_safe|template\.HTML|\bRegExp\(|\bre\.\w+\((?!r?["'] *["'],)/g;
const BINDS = /\b(select|insert|update|delete|where)\b[^;]{0,400}?[=(] ?(\?|%s|\$1)/i;

/** The value no longer goes where it needed sanitising. */
const turnedSafe = (before: Unit, after: Unit) =>
  (after.bare.match(UNSAFE_SINK)?.length ?? 0) < (before.bare.match(UNSAFE_SINK)?.length ?? 0) ||
  (BINDS.test(after.code) && !BINDS.test(before.code));

const namesOf = memoize((pairs: Pair[]) => {
  const names = pairs.map(({ before, after }) => [before?.symbol?.shortName, after?.symbol?.shortName] as const);
  const [old, next] = [names.map(([it]) => it ?? ''), names.map(([, it]) => it ?? '')];
  return {
    renamed: new Map(names.filter(([was, is]) => is && was !== is)),
    retired: new Set(missingFrom(old, next, String)),
    introduced: new Set(missingFrom(next, old, String)),
  };
}, new WeakMap());

/** The definition that the guard used is no more, and a new one is used in its place. */
export function usesSuccessor({ name, terms, code }: Loss, gained: Facts, after: Unit, pairs: Pair[]): boolean {
  const { renamed, retired, introduced } = namesOf(pairs);
  const mentions = (code: string, names: Set<string>) => namesIn(code).some((it) => names.has(it));
  if (name) return renamed.has(name) && after.code.includes(renamed.get(name)!);
  return !!terms && mentions(code, retired) && gained.branches.some(({ condition }) => mentions(condition, introduced));
}

export async function isReplaced(loss: Loss, gained: Facts, versions: Versions, helpers: Helpers): Promise<boolean> {
  const { before, after, was, isOwn } = versions;
  if (isOwn(loss.code)) return [...gained.calls, ...gained.wires].some(({ name }) => isOwn(name));
  if (loss.kind === 'sanitiser')
    return gained.calls.some((it) => sanitises(it) || SAFE_SINK.test(it.name)) || turnedSafe(before, after);
  // One safe form for another of its kind, such as a second library's constant-time comparison.
  if (TRUST.some(({ safe }) => safe?.test(loss.code) && gained.calls.some(({ callee }) => safe.test(`${callee}(`))))
    return true;
  const about = wordsOf(loss.code);
  const aboutAccess = isAboutAccess(`${loss.code} ${loss.action}`);
  const isAlike = (code: string) => shared(about, wordsOf(code)) > 0 || (aboutAccess && isAboutAccess(code));
  const checks = [
    ...gained.calls.filter(
      (it) => (mayCheck(it) || LIBRARY_CHECK.test(it.name)) && isAlike(`${it.callee} ${it.args.join(' ')}`),
    ),
    ...gained.wires.filter(
      (it) => loss.kind !== 'wire' && isGuardWire(it) && (isAlike(it.text) || /valid/i.test(it.name)),
    ),
  ];
  if (loss.kind !== 'branch')
    return (
      checks.length > 0 ||
      gained.branches.some(({ exit, condition, action }) => exit && isAlike(`${condition} ${action}`))
    );

  // The project's own helpers were read. One may still have the guard in other words, or hand it on to a library.
  const isAnother = ({ cases }: Branch) => cases.flat().some((it) => isReworded(it, termsOf(was)));
  for (const { name } of checks.slice(0, MAX_FOLLOWED)) {
    const facts = await Promise.all((await helpers.named(shortName(name), after)).map(factsOf));
    const guards = facts.flatMap(({ branches }) => branches.filter(({ exit }) => exit));
    const handsOn = facts.some(({ calls }) => calls.some((it) => it.standsAlone && enforces(it)));
    if (guards.length === 0 || handsOn || !guards.slice(0, MAX_FOLLOWED).every(isAnother)) return true;
  }
  return false;
}
