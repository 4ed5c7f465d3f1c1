import type { Change } from '../../../change/types.js';
import type { FindingDraft } from '../../../report/rule.js';
import { groupBy } from '../../../support/group-by.js';
import { uniqueBy } from '../../../support/unique-by.js';
import type { Subject } from '../../subject.js';
import type { Pair } from '../read/pairs.js';
import { idOf, placeOf } from '../read/units.js';
import { rules } from '../rules.js';
import { shown } from '../words.js';
import type { Fix } from './fixes.js';
import { matchOf, type Match } from './match.js';
import { mendsOf, type Mend } from './mends.js';
import { suspectsIn, type Suspect } from './suspects.js';
import { Undoings } from './undoing.js';

const rule = rules['fix-undone'];
const MAX_QUOTED = 3;

/** Adds a finding for each fix that the change undoes, or names the fix in the finding that already tells of the loss. */
export async function withUndoneFixes(
  findings: FindingDraft[],
  fixes: Fix[],
  pairs: Pair[],
  { change, policy: { config } }: Subject,
): Promise<FindingDraft[]> {
  const found = await undoneBy(suspectsIn(pairs, change.files), fixes.flatMap(mendsOf), pairs, change);
  // Where the config sets the severity of one of the two rules, each finding must keep its own.
  const isSet = (id: string) => [config, ...config.overrides].some(({ rules }) => id in rules);
  const hosts = findings.filter((it) => !isSet(rule.id) && !isSet(it.rule.id));
  const added = [...groupBy(found, ({ mend }) => mend.fix)].flatMap(([fix, all]) => {
    const places = new Set(all.map(({ suspect }) => idIn(suspect)));
    const own = hosts.filter(({ symbol }) => places.has(symbol!));
    for (const host of own) {
      const here = all.filter(({ suspect }) => idIn(suspect) === host.symbol);
      host.message += ` That undoes ${nameOf(fix)}.`;
      host.evidence = uniqueBy([...host.evidence, ...evidenceOf(here)], (it) => `${it.source} ${it.path} ${it.line}`);
    }
    return own.length > 0
      ? []
      : draft(
          fix,
          all.toSorted((a, b) => rank(b) - rank(a)),
        );
  });
  return [...findings, ...added];
}

/** A fix and the merge that brought it hold the same lines, and the fix's own message says more. */
const rank = ({ gone, mend: { fix } }: Match) => 4 * gone.length + 2 * Number(!!fix.advisory) + Number(!fix.isMerge);

/** For each suspect, the fix that it undoes most of. */
async function undoneBy(suspects: Suspect[], mends: Mend[], pairs: Pair[], change: Change): Promise<Match[]> {
  const found: Match[] = [];
  let undoings: Undoings | undefined;
  for (const suspect of suspects) {
    const matches = await Promise.all(mends.map((mend) => matchOf(suspect, mend, change)));
    for (const match of matches.filter((it) => it !== undefined).sort((a, b) => rank(b) - rank(a))) {
      if (!(await (undoings ??= new Undoings(change, pairs)).has(match))) continue;
      found.push(match);
      break;
    }
  }
  return found;
}

const idIn = ({ pair, path }: Suspect) => (pair ? idOf(pair.after) : `${path}::(file)`);

const nameOf = ({ id, subject, advisory, claim }: Fix) =>
  `the ${claim === 'hardens' ? '' : 'security '}fix \`${id.slice(0, 8)}\` (${shown(subject)}${advisory && !shown(subject).includes(advisory) ? `, \`${advisory}\`` : ''})`;

const evidenceOf = (all: Match[]) => [
  ...all.flatMap(({ suspect, back }) => back.map(({ index }) => suspect.cite(index, 'code'))).slice(0, 1),
  ...all.flatMap(({ suspect, lost }) => lost.map(({ index }) => suspect.cite(index, 'base'))).slice(0, MAX_QUOTED),
];

function draft(fix: Fix, all: Match[]): FindingDraft {
  const [{ suspect, lost, back }] = all as [Match];
  const place = suspect.pair ? placeOf(suspect.pair.after) : `\`${suspect.path}\``;
  const loss = `loses ${shown(lost[0]!.text)}${back[0] ? ` and is back to ${shown(back[0].text)}` : ''}`;
  return {
    rule,
    key: fix.id,
    symbol: idIn(suspect),
    message: `${place} ${loss}. That undoes ${nameOf(fix)}.`,
    evidence: evidenceOf(all),
  };
}
