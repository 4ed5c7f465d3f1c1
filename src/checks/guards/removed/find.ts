import picomatch from 'picomatch';
import type { Change } from '../../../change/types.js';
import type { FindingDraft, Rule } from '../../../report/rule.js';
import { uniqueBy } from '../../../support/unique-by.js';
import { Elsewhere } from '../elsewhere/search.js';
import { linesOf } from '../read/edits.js';
import { isKept, type Kept, type Pair } from '../read/pairs.js';
import { around } from '../read/spans.js';
import { idOf, placeOf } from '../read/units.js';
import { rules } from '../rules.js';
import { isExemption, isSensitive } from '../vocabulary.js';
import { lostBranches } from './branches.js';
import { lostCalls } from './calls.js';
import { lostHandlers, lostNullSafety } from './crashes.js';
import { detours } from './detours.js';
import { lostWithComment } from './explained.js';
import { wentWithFeature } from './feature.js';
import { widenedPatterns } from './patterns.js';
import { relaxedSettings } from './settings.js';
import { MAX_EXAMINED, type Loss } from './loss.js';
import { lostHardening } from './struck.js';
import { versionsOf, type Versions } from './versions.js';
import { lostWires } from './wires.js';

const MAX_TOLD = 3;
/** Past this many lost guards in one unit, the finding stands and the search for more can stop. */
const ENOUGH = 10;

/** One finding for each unit that lost a guard. `own` are the globs of the project's own guards. */
export async function removedGuards(change: Change, pairs: Pair[], own: string[]): Promise<FindingDraft[]> {
  const matches = own.length > 0 ? picomatch(own.map((glob) => glob.replace(/^@|[!?]?(\(\))?$/g, ''))) : undefined;
  const isOwn = (code: string) =>
    matches !== undefined &&
    (code.match(/[\w.]+/g) ?? []).some(
      (name) => matches(name) || name.split('.').some((part) => part && matches(part)),
    );
  const elsewhere = new Elsewhere(change.head, pairs);
  const findings: FindingDraft[] = [];
  for (const pair of pairs.filter(isKept).filter((it) => !it.isTest && !onlyGrows(it))) {
    const versions = await versionsOf(pair, isOwn);
    const lost: Loss[] = [];
    const repeated: Loss[] = [];
    const losses = await lossesOf(versions, pairs);
    lost.push(...losses.slice(MAX_EXAMINED));
    for (const loss of losses.slice(0, MAX_EXAMINED)) {
      if (lost.length >= ENOUGH && !isOwn(loss.code)) continue;
      const isSearchable = loss.name !== undefined || loss.terms !== undefined;
      if (wentWithFeature(loss, versions) || (isSearchable && (await elsewhere.has(loss, versions)))) continue;
      (isSearchable && (await elsewhere.inEveryCaller(loss, versions)) ? repeated : lost).push(loss);
    }
    if (lost.length > 0) findings.push(draft(lost, versions));
    else if (repeated.length > 0) {
      const note = draft(repeated, versions);
      findings.push({ ...note, severity: 'note', message: `${note.message} Every caller makes that check.` });
    }
  }
  // A caller that took in a helper's code is compared twice.
  return uniqueBy(findings, ({ key, rule }) => `${key} ${rule.severity}`);
}

const STEERS = /\b(if|unless|when|case|try|do|return|and|or|skip\w*)\b|&&|\|\||^[@[#]/;

/** Its lines all stay, in order, and the new ones steer nothing. Its facts then need not be read. */
function onlyGrows({ before, after }: Kept): boolean {
  const old = linesOf(before.code);
  let kept = 0;
  for (const { key, text } of linesOf(after.code)) {
    if (key === old[kept]?.key) kept++;
    else if (STEERS.test(text) || isSensitive(text) || isExemption(text)) return false;
  }
  return kept === old.length;
}

async function lossesOf(versions: Versions, pairs: Pair[]): Promise<Loss[]> {
  const losses = [
    ...lostWires(versions),
    ...lostBranches(versions),
    ...detours(versions),
    ...(await lostCalls(versions)),
    ...lostNullSafety(versions),
    ...lostHandlers(versions, pairs),
    ...widenedPatterns(versions, pairs),
    ...relaxedSettings(versions),
  ];
  // A lost comment or name says least, so it only speaks for an edit that nothing else explains.
  const editOf = ({ index = -1 }: Loss) => around(versions.edits, index)[0];
  const explained = new Set(losses.map(editOf));
  const hints = [...lostHardening(versions, pairs), ...lostWithComment(versions, pairs)];
  return [...losses, ...hints.filter((it) => !explained.has(editOf(it)))];
}

function ruleFor(losses: Loss[], { isOwn, after }: Versions): Rule {
  if (losses.some(({ code }) => isOwn(code)) || isOwn(after.symbol?.shortName ?? '')) return rules['own-guard-removed'];
  return rules[losses.every(({ weakerAt }) => weakerAt !== undefined) ? 'guard-narrowed' : 'guard-removed'];
}

function draft(losses: Loss[], versions: Versions): FindingDraft {
  const { before, after, isOwn } = versions;
  const distinct = uniqueBy(losses, (loss) => loss.what);
  const told = distinct.sort((a, b) => Number(isOwn(b.code)) - Number(isOwn(a.code))).slice(0, MAX_TOLD);
  const more = distinct.length > told.length ? ' It loses more checks besides.' : '';
  const evidence = told.flatMap(({ index, weakerAt, nowAt = weakerAt }) => [
    ...(nowAt === undefined ? [] : [after.cite(nowAt, 'code')]),
    ...(index === undefined ? [] : [before.cite(index, 'base')]),
  ]);
  return {
    rule: ruleFor(losses, versions),
    key: idOf(after),
    symbol: idOf(after),
    message: `${placeOf(after)} ${told.map(({ what }) => what).join(', and ')}.${more}`,
    evidence: uniqueBy(evidence, (it) => `${it.source} ${it.line}`),
  };
}
