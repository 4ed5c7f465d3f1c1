import { groupBy } from '../../../support/group-by.js';
import type { Codebase, CodeSymbol } from '../../../change/types.js';
import { factsOf } from '../read/facts.js';
import type { Pair } from '../read/pairs.js';
import { compactOf, readUnit, symbolsNamed, type Unit } from '../read/units.js';
import type { Loss } from '../removed/loss.js';
import { shortName } from '../removed/wires.js';
import { isGatekeeper, mayEnforce } from '../vocabulary.js';
import { compact } from '../words.js';
import { holds } from './holds.js';

export const MAX_FOLLOWED = 12;
const MAX_NAMESAKES = 3;

const isLikely = (name: string) => mayEnforce(name) || isGatekeeper(name);

/** Follows names into the head's definitions. */
export class Helpers {
  /** The changed definitions, by name. */
  readonly changed: Map<string, CodeSymbol[]>;

  constructor(
    private readonly head: Codebase,
    pairs: Pair[],
  ) {
    const symbols = pairs.flatMap(({ after, isTest }) => (!isTest && after?.symbol) || []);
    this.changed = groupBy(symbols, ({ shortName }) => shortName);
  }

  async named(name: string, from: Unit): Promise<Unit[]> {
    const near = [...(this.changed.get(name)?.slice(0, MAX_NAMESAKES) ?? []), ...(await symbolsNamed(from, name))];
    const symbols = near.length > 0 ? near : /^\w{5,}[!?]?$/.test(name) ? await this.head.definitions(name) : [];
    const chosen = [...new Set(symbols)].filter(({ isTest }) => !isTest).slice(0, MAX_NAMESAKES);
    const units = await Promise.all(chosen.map((it) => readUnit(this.head, it.file, it)));
    return units.filter((it) => it !== undefined);
  }

  /** The guard is in a function that these names lead to. */
  async hold(loss: Loss, names: { name: string }[], from: Unit, depth: number): Promise<boolean> {
    const distinct = [...new Set(names.map(({ name }) => shortName(name)))];
    const ordered = [...new Set([...distinct.filter(isLikely), ...distinct])].slice(0, MAX_FOLLOWED);
    const units = (await Promise.all(ordered.map((name) => this.named(name, from)))).flat();
    for (const unit of units.filter((it) => it !== from)) {
      const facts = await factsOf(unit);
      const isSpelled = loss.terms?.some(({ text }) => text.length > 8 && compactOf(unit).includes(compact(text)));
      if (isSpelled || holds(facts, loss)) return true;
      const further = facts.calls.filter(({ name }) => isLikely(name) || this.changed.has(name));
      if (depth > 1 && (await this.hold(loss, further, unit, depth - 1))) return true;
    }
    return false;
  }
}
