import type { Codebase, Use } from '../../../change/types.js';
import { factsOf } from '../read/facts.js';
import type { Pair } from '../read/pairs.js';
import { outerUnit, readUnit, type Unit } from '../read/units.js';
import type { Loss } from '../removed/loss.js';
import { isGeneric, mayCheck } from '../removed/roles.js';
import type { Versions } from '../removed/versions.js';
import { isGuardWire, shortName } from '../removed/wires.js';
import { compact, namesIn } from '../words.js';
import { Helpers, MAX_FOLLOWED } from './helpers.js';
import { gainsOf, repeats } from './holds.js';
import { isWithNeighbour } from './neighbours.js';
import { isReplaced, usesSuccessor } from './replaced.js';

const MAX_DEPTH = 3;

/** Searches the head for a guard that a unit lost. */
export class Elsewhere {
  private readonly helpers: Helpers;

  constructor(
    private readonly head: Codebase,
    private readonly pairs: Pair[],
  ) {
    this.helpers = new Helpers(head, pairs);
  }

  /** The guard moved into a helper, up to the class, a caller or the router, or was replaced by another. */
  async has(loss: Loss, versions: Versions): Promise<boolean> {
    const { helpers, pairs } = this;
    const { after, is } = versions;
    const gained = await gainsOf(versions);
    const changedHelpers = loss.name ? is.calls.filter(({ name }) => helpers.changed.has(name)) : [];
    return (
      usesSuccessor(loss, gained, after, pairs) ||
      (await helpers.hold(loss, [...gained.calls, ...gained.wires], after, MAX_DEPTH)) ||
      (loss.kind !== 'wire' && (await helpers.hold(loss, changedHelpers, after, 1))) ||
      (await isReplaced(loss, gained, versions, helpers)) ||
      (loss.kind === 'wire' && (await isOnClass(loss, after))) ||
      isWithNeighbour(loss, versions, pairs)
    );
  }

  /** Every caller makes the same check, so the unit's own was a second copy. */
  async inEveryCaller(loss: Loss, { callers, before, after, is }: Versions): Promise<boolean> {
    // A use that stays in the unit guards something else.
    const stays = [...is.calls, ...is.wires].some(({ name }) => shortName(name) === loss.name);
    if (stays || loss.kind === 'hardening' || (loss.name && isGeneric(loss.name))) return false;
    if (loss.name && after.symbol) return (await this.head.guarding(after.symbol, loss.name)).answer === 'guarded';
    const real = (all: Use[]) => all.filter(({ isTest, kind }) => !isTest && kind !== 'import');
    // The list of callers may be partial, so it only spares the full search where that cannot help.
    if (!after.symbol || real(await callers()).length > MAX_FOLLOWED) return false;
    const uses = real(await this.head.usesOf(after.symbol));
    if (uses.length === 0 || uses.length > MAX_FOLLOWED) return false;
    // What stands before a handler cannot have checked a record that the handler itself loads.
    if (uses.some(({ kind }) => kind !== 'call') && testsLoadedValue(loss, before)) return false;
    for (const { file, within } of uses) {
      const caller = await readUnit(this.head, file, within);
      if (!caller || caller === after) return false;
      const facts = await factsOf(caller);
      // The call of the unit itself is no second check.
      const checks = [...facts.calls.filter(mayCheck), ...facts.wires.filter(isGuardWire)].filter(
        ({ name }) => shortName(name) !== after.symbol?.shortName,
      );
      if (!repeats(facts, loss) && !(await this.helpers.hold(loss, checks, caller, 1))) return false;
    }
    return true;
  }
}

/** The class around a unit already has the same decorator. */
async function isOnClass({ code }: Loss, unit: Unit): Promise<boolean> {
  const outer = await outerUnit(unit);
  const wires = outer ? (await factsOf(outer)).wires : [];
  return wires.some(({ text, route }) => (!route || route.startsWith('use')) && compact(text) === compact(code));
}

function testsLoadedValue({ terms = [], index }: Loss, { bare }: Unit): boolean {
  const loads = bare.slice(0, index).matchAll(/(?<![\w.])(\w+)(?:, \w+)? :?= (?:await )?[\w.]+\(/g);
  const loaded = new Set([...loads].map(([, name]) => name));
  return terms.some(({ left, right }) => [left, right].some((side) => loaded.has(namesIn(side)[0])));
}
