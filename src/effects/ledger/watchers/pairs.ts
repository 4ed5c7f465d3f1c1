import { memoize } from '../../../support/memoize.js';
import type { Effect, EffectOf, LedgerEntry } from '../../types.js';
import { accountOf, isStandIn } from '../accounts.js';
import type { Watcher } from '../ledger.js';
import { byProgram, type Captures } from '../patterns.js';
import { readingsOf, type Command } from '../readings.js';
import type { Pair } from '../tables/pair.js';
import { fillCommand, fillLabel } from '../templates.js';

const isUnknown = (value: string) => /[$`]|\{owner\}|:owner/.test(value);
const agree = (a: string, b: string) =>
  a === b.replace(/\/32$/, '') || a === b || isUnknown(a) || isUnknown(b) || a.startsWith(b.replace(/\/?$/, '/'));

const wordsIn = memoize(
  ({ output }: Effect['step']) => [...new Set(output.slice(0, 5000).split(/[^\w.-]+/))],
  new WeakMap(),
);

/** Whether a step's output shows some id of the same form, so that the opening's own id is known. */
function showsIdLike(id: string, step: Effect['step']): boolean {
  const start = /^[A-Za-z]{1,4}[-_.]?/.exec(id)?.[0];
  const isLike = (word: string) =>
    Math.abs(word.length - id.length) <= 1 &&
    (start ? word.startsWith(start) : /^\d+$/.test(word) && /^\d{3,}$/.test(id));
  return wordsIn(step).some(isLike);
}

/** The entry that an id names: the one that printed it, or else the latest whose own id is not known. */
function namedBy(id: string, entries: LedgerEntry[]): LedgerEntry[] {
  const own = entries.filter(
    ({ opened, names }) =>
      opened.step.output.includes(id) ||
      names.includes(id) ||
      (isUnknown(id) && opened.quote.includes(id.slice(2, -1))),
  );
  if (own.length > 0) return own.slice(-1);
  if (isUnknown(id)) return id.startsWith('$(') ? entries : entries.slice(-1);
  return entries.filter(({ opened }) => !showsIdLike(id, opened.step)).slice(-1);
}

const foundNothing = ({ args, step }: EffectOf<'ran'>) =>
  args.some((arg) => arg.startsWith('--ignore-not-found')) && !step.output.includes('deleted');

/** Follows everything that is a pair of commands in a table. */
export function watchPairs(pairs: Pair[]): Watcher {
  const rowsOf = (pair: Pair, opens: boolean) =>
    [opens ? pair.open : pair.close].flat().map((text) => ({ pair, text, opens }));
  const rowsFor = byProgram(() => pairs.flatMap((pair) => [...rowsOf(pair, false), ...rowsOf(pair, true)]));

  return (ledger) => {
    const held = ledger.track<{ pair: Pair; captures: Captures; account?: string }>();
    let serial = 0;
    let hasLocalCluster = false;

    function open(effect: EffectOf<'ran'>, pair: Pair, { program }: Command, found: Captures): void {
      const [listed, values = ['']] = Object.entries(found).find(([name]) => name === 'group') ?? [];
      for (const value of values) {
        const captures = listed ? { ...found, [listed]: [value] } : found;
        const id = /\b(?:i-[\da-f]{8,}|sgr-[\da-f]+|AKIA\w{16})\b/.exec(effect.step.output)?.[0];
        const shown = { ...captures, program: [program], ...(id && { id: [id] }) };
        const [close = ''] = [pair.close].flat();
        const label = fillLabel(pair.label, shown);
        const names = [...label.matchAll(/`([^`]+)`/g)].map(([, name]) => name!);
        // Each run of a command that prints an id makes one more.
        const repeats =
          close.includes('{id') && !captures.port && held.current.some(({ entry }) => entry.label === label);
        const name = (names.join(' ') || label) + (repeats ? ` ${++serial + 1}` : '');

        const opening = {
          kind: pair.kind,
          name,
          label,
          fix: fillCommand(pair.fix ?? close, shown),
          aliases: names,
          path: pair.file,
          remote: !pair.local,
          scratch: isStandIn(effect, hasLocalCluster),
          doubtful: pair.doubtful,
        };
        held.open(effect, opening, { pair, captures, account: accountOf(effect) });
      }
    }

    function close(effect: EffectOf<'ran'>, pair: Pair, { id: ids, ...given }: Captures): void {
      const account = accountOf(effect);
      const entries = held.current.flatMap(({ entry, data }) => {
        if (data.pair !== pair || (pair.local && entry.opened.on !== effect.on)) return [];
        if (account && data.account && !agree(account, data.account)) return [];
        const shared = Object.keys(given).filter((name) => data.captures[name]);
        const same = shared.every((name) => data.captures[name]!.some((a) => given[name]!.some((b) => agree(a, b))));
        if (!same || !(shared.length > 0 || ids || Object.keys(given).length === 0)) return [];
        const missed = data.captures.namespace && !given.namespace && foundNothing(effect);
        entry.doubtful ||= missed;
        return missed ? [] : entry;
      });
      for (const id of ids ?? [undefined]) {
        const open = entries.filter(({ closed }) => !closed);
        for (const entry of id === undefined ? open : namedBy(id, open)) ledger.close(effect, entry);
      }
    }

    function ran(effect: EffectOf<'ran'>): void {
      if (effect.builtin || effect.outcome === 'failed') return;
      hasLocalCluster ||= /^(?:kind|k3d|minikube)$/.test(effect.program);
      for (const command of readingsOf(effect)) {
        let known = false;
        for (const { pair, opens, text, pattern } of rowsFor(command.program)) {
          // A pattern for any program yields to one that knows this program.
          const captures = known && text.startsWith('* ') ? undefined : pattern.match(command.args);
          if (!captures) continue;
          known = true;
          if (!opens) close(effect, pair, captures);
          else if (!pair.unless?.test(command.args.join(' '))) open(effect, pair, command, captures);
        }
      }
    }

    return { ran };
  };
}
