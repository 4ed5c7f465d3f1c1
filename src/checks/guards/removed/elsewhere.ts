import { groupBy } from '../../../support/group-by.js';
import { memoize } from '../../../support/memoize.js';
import type { Change, CodeSymbol } from '../../../change/types.js';
import type { Call } from '../read/calls.js';
import { factsOf, type Facts } from '../read/facts.js';
import type { Pair } from '../read/pairs.js';
import { readUnit, type Unit } from '../read/units.js';
import { isAboutAccess, isGatekeeper, mayEnforce } from '../vocabulary.js';
import { compact, likeness, missingFrom, namesIn, shared, wordsOf } from '../words.js';
import { isReworded } from './branches.js';
import { enforces, sanitises } from './calls.js';
import type { Loss } from './loss.js';
import type { Versions } from './versions.js';
import { isGuardWire, shortName } from './wires.js';

const MAX_DEPTH = 3;
const MAX_FOLLOWED = 12;
const NOTHING: Facts = { branches: [], calls: [], wires: [] };

/** What a unit has now that it did not have. */
const gainsOf = memoize(async ({ before, after }: Pair): Promise<Facts> => {
  const [was, is] = await Promise.all([before ? factsOf(before) : NOTHING, after ? factsOf(after) : NOTHING]);
  return {
    branches: missingFrom(is.branches, was.branches, ({ condition }) => compact(condition)),
    calls: missingFrom(is.calls, was.calls, ({ name }) => name),
    wires: missingFrom(is.wires, was.wires, ({ name, route }) => `${route} ${name}`),
  };
}, new WeakMap());

/** Whether these facts hold the lost guard itself. */
function holds({ branches, calls, wires }: Facts, { name, terms, action = '' }: Loss): boolean {
  if (name) return [...calls, ...wires].some((it) => shortName(it.name) === name);
  const message = /["'`][^"'`]{12,}/.exec(action)?.[0].slice(1);
  return branches.some(
    (branch) =>
      terms?.some((term) => isReworded(term, branch.cases.flat())) ||
      (message &&
        branch.action.includes(message) &&
        terms?.some(({ words }) => shared(words, wordsOf(branch.condition)) > 0)),
  );
}

/** Searches the head for a guard that a unit lost. */
export class Elsewhere {
  /** The changed definitions of the head, by name. */
  private readonly changed: Map<string, CodeSymbol[]>;

  constructor(
    private readonly change: Change,
    private readonly pairs: Pair[],
  ) {
    this.changed = groupBy(
      pairs.flatMap(({ after }) => after?.symbol ?? []),
      ({ shortName }) => shortName,
    );
  }

  /** The guard moved into a helper, up to the class, a caller or the router, or was replaced by another. */
  async has(loss: Loss, versions: Versions): Promise<boolean> {
    const gained = await gainsOf(versions);
    if (await this.isBehind(loss, [...gained.calls, ...gained.wires], versions.after, MAX_DEPTH)) return true;
    const changedHelpers = loss.kind === 'call' ? versions.is.calls.filter(({ name }) => this.changed.has(name)) : [];
    if (await this.isBehind(loss, changedHelpers, versions.after, 1)) return true;
    if (await this.isReplaced(loss, gained, versions)) return true;
    if (loss.kind === 'wire' && (await this.surrounds(loss, versions.after))) return true;
    for (const pair of this.pairs.filter((it) => isRelated(it, versions))) {
      const theirs = await gainsOf(pair);
      const general = {
        ...theirs,
        wires: theirs.wires.filter(({ route }) => !route || /^(use|group|route|mount|scope|nest) |\*/.test(route)),
      };
      if (holds(general, loss)) return true;
      const covers = !pair.after!.symbol || pair.after!.symbol.kind === 'class';
      if (
        covers &&
        isAboutAccess(`${loss.code} ${loss.action}`) &&
        general.wires.some((it) => isGuardWire(it) && isAboutAccess(it.name))
      )
        return true;
    }
    return false;
  }

  /** Every caller makes the same check, so the unit's own was a second copy. */
  async inEveryCaller(loss: Loss, { callers, before, after }: Versions): Promise<boolean> {
    if (loss.name && after.symbol)
      return (await this.change.head.guarding(after.symbol, loss.name)).answer === 'guarded';
    const uses = callers.filter(({ isTest, kind }) => !isTest && kind !== 'import');
    if (uses.length === 0 || uses.length > MAX_FOLLOWED) return false;
    // What stands before a handler cannot have checked a record that the handler itself loads.
    if (uses.some(({ kind }) => kind !== 'call') && testsLoadedValue(loss, before)) return false;
    for (const { file, within } of uses) {
      const caller = await readUnit(this.change.head, file, within);
      const facts = caller && (await factsOf(caller));
      const checks = facts
        ? [...facts.calls.filter((it) => enforces(it) || mayEnforce(it.name)), ...facts.wires.filter(isGuardWire)]
        : [];
      // The call of the unit itself is no second check.
      const others = checks.filter(({ name }) => shortName(name) !== after.symbol?.shortName);
      if (!facts || !(holds(facts, loss) || (await this.isBehind(loss, others, caller, 1)))) return false;
    }
    return true;
  }

  private async definitionsOf(name: string, from: Unit): Promise<Unit[]> {
    const { head } = this.change;
    const named = ({ shortName }: CodeSymbol) => shortName === name;
    const near = [...(this.changed.get(name) ?? []), ...((await head.source(from.path))?.symbols.filter(named) ?? [])];
    const symbols = near.length > 0 ? near : /^\w{5,}[!?]?$/.test(name) ? await head.definitions(name) : [];
    const units = await Promise.all(
      symbols
        .filter(({ isTest }) => !isTest)
        .slice(0, 3)
        .map((it) => readUnit(head, it.file, it)),
    );
    return units.filter((it) => it !== undefined);
  }

  /** The guard is in a function that these names lead to. */
  private async isBehind(loss: Loss, names: { name: string }[], from: Unit, depth: number): Promise<boolean> {
    const likely = (name: string) => Number(mayEnforce(name) || isGatekeeper(name));
    const ordered = [...new Set(names.map(({ name }) => shortName(name)))].sort((a, b) => likely(b) - likely(a));
    const units = (
      await Promise.all(ordered.slice(0, MAX_FOLLOWED).map((name) => this.definitionsOf(name, from)))
    ).flat();
    for (const unit of units.filter((it) => it !== from)) {
      const facts = await factsOf(unit);
      if (
        holds(facts, loss) ||
        loss.terms?.some(({ text }) => text.length > 8 && compact(unit.code).includes(compact(text)))
      )
        return true;
      const further = facts.calls.filter(({ name }) => likely(name) || this.changed.has(name));
      if (depth > 1 && (await this.isBehind(loss, further, unit, depth - 1))) return true;
    }
    return false;
  }

  /** The unit gained a guard of the same sort: renamed, inlined, or taken from a library. */
  private async isReplaced(loss: Loss, gained: Facts, { before, after, isOwn }: Versions): Promise<boolean> {
    const renamed = this.pairs.find(
      (it) => it.before?.symbol?.shortName === loss.name && it.after?.symbol?.shortName !== loss.name,
    )?.after?.symbol;
    if (loss.name && renamed && after.code.includes(renamed.shortName)) return true;
    if (isOwn(loss.code)) return [...gained.calls, ...gained.wires].some(({ name }) => isOwn(name));
    if (loss.kind === 'sanitiser')
      return gained.calls.some((it) => sanitises(it) || SAFE_SINK.test(it.name)) || turnedSafe(before, after);
    const about = wordsOf(loss.code);
    const isAlike = (code: string) =>
      shared(about, wordsOf(code)) > 0 || (isAboutAccess(`${loss.code} ${loss.action}`) && isAboutAccess(code));
    const textOf = ({ callee, args }: Call) => `${callee} ${args.join(' ')}`;
    const checks = [
      ...gained.calls.filter(
        (it) => (enforces(it) || mayEnforce(it.name) || LIBRARY_CHECK.test(it.name)) && isAlike(textOf(it)),
      ),
      ...gained.wires.filter(
        (it) => loss.kind !== 'wire' && isGuardWire(it) && (isAlike(it.text) || /valid/i.test(it.name)),
      ),
    ];
    if (loss.kind !== 'branch') {
      return (
        checks.length > 0 ||
        gained.branches.some(({ exit, condition, action }) => exit && isAlike(`${condition} ${action}`))
      );
    }
    // The project's own helpers were read, and lack the guard. One that has no branches hands it on to a library.
    for (const { name } of checks) {
      const facts = await Promise.all((await this.definitionsOf(shortName(name), after)).map(factsOf));
      const known = facts.flatMap(({ branches }) => branches);
      if (!known.some((it) => likeness(wordsOf(it.action), wordsOf(loss.action ?? '')) > 0.8)) return true;
    }
    return false;
  }

  /** The class around a unit already has the same decorator. */
  private async surrounds(loss: Loss, { path, symbol }: Unit): Promise<boolean> {
    const outer =
      symbol &&
      (await this.change.head.source(path))?.symbols.findLast(
        (it) => it !== symbol && it.startIndex <= symbol.startIndex && symbol.endIndex <= it.endIndex,
      );
    const unit = symbol && (await readUnit(this.change.head, path, outer));
    return (
      unit !== undefined &&
      (await factsOf(unit)).wires.some(
        ({ text, route }) => (!route || route.startsWith('use')) && compact(text) === compact(loss.code),
      )
    );
  }
}

function testsLoadedValue({ terms = [], index }: Loss, { bare }: Unit): boolean {
  const loads = bare.slice(0, index).matchAll(/(?<![\w.])(\w+)(?:, \w+)? :?= (?:await )?[\w.]+\(/g);
  const loaded = new Set([...loads].map(([, name]) => name));
  return terms.some(({ left, right }) => [left, right].some((side) => loaded.has(namesIn(side)[0])));
}

const LIBRARY_CHECK =
  /^(parse|safeParse|model_validate|clamp|min|max|checked_\w+|get_object_or_404|\w+Or(Throw|Fail)|orElseThrow|ok_or\w*|context|fetch|find!|find_by!)$/;
const SAFE_SINK = /^(URLSearchParams|urlencode|createTextNode|format_html|prepare\w*|bind\w*|execFile\w*|Encode)$/;
const UNSAFE_SINK =
  /innerHTML|dangerouslySetInnerHTML|shell *= *True|\bexec(Sync)?\(|\bsystem\(|mark_safe|html_safe|template\.HTML|\bRegExp\(|\bre\.\w+\((?!r?["'] *["'],)/g;

/** The value no longer goes where it needed sanitising. */
const turnedSafe = (before: Unit, after: Unit) =>
  (after.bare.match(UNSAFE_SINK)?.length ?? 0) < (before.bare.match(UNSAFE_SINK)?.length ?? 0) ||
  (/[=(] ?(\?|%s|\$1)/.test(after.code) && !/[=(] ?(\?|%s|\$1)/.test(before.code));

/** Whether a guard in the other unit can stand for one in this. A new function that nothing uses protects nothing. */
function isRelated({ before, after, callers, isTest }: Pair, unit: Versions): boolean {
  if (!after || isTest || after === unit.after) return false;
  const { symbol, code } = after;
  if (!symbol || symbol.kind === 'class') return true;
  const own = unit.after.symbol;
  const runsFirst =
    /^(__init__|__post_init__|constructor|initialize|init|new|dispatch|main|configure)$/i.test(symbol.shortName) ||
    (/^\s*[@[#]/.test(code) && !before);
  const isUsed = callers.some((it) => !it.isTest && it.kind !== 'import');
  if (runsFirst || (!before && (isUsed || (symbol.kind === 'method' && !unit.after.path.endsWith(after.path)))))
    return true;
  const callsIt =
    unit.callers.some(({ within }) => within === symbol) || (own !== undefined && code.includes(own.shortName));
  return (
    callsIt ||
    unit.after.code.includes(symbol.shortName) ||
    (before !== undefined &&
      (/rout|middleware|setup|app|server|filter/i.test(symbol.name) || mayEnforce(symbol.shortName)))
  );
}
