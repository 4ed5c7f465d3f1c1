import { stringify } from 'yaml';
import type { FindingDraft } from '../../report/rule.js';
import type { Evidence } from '../../report/schema.js';
import { groupBy } from '../../support/group-by.js';
import { uniqueBy } from '../../support/unique-by.js';
import { cite, clauseName, code, explain, listed, type Breach, type Source } from './breach.js';
import { rules } from './rules.js';

export interface Placed extends Breach {
  evidence: Evidence;
  /** "Step 5", with the sub-agent that took it. */
  where: string;
  /** Whether it is a violation, and not only something that was not checked. */
  counts: boolean;
}

const MAX_EVIDENCE = 5;
const MAX_JOINED = 20;

/** The line of YAML that a person would merge to permit it, and where it goes. */
export function amendmentOf({ amendment, rule }: Breach, source: Source): Pick<FindingDraft, 'snippet' | 'remedy'> {
  if (!amendment?.at) return {};
  const { at, value } = amendment;
  const line = stringify(
    { [at.at(-1)!]: value },
    { collectionStyle: 'flow', lineWidth: 0, flowCollectionPadding: false },
  );
  const place = `${code(clauseName(at))} at ${source.path}:${source.lineOf(at)}`;
  return { snippet: line.trim().slice(1, -1), remedy: `${rules[rule].remedy} This line would replace ${place}.` };
}

/** One finding for each thing that broke a clause, however often it did. */
export function violations(breaches: Placed[], source: Source): FindingDraft[] {
  const counted = breaches.filter(({ counts }) => counts);
  const groups = groupBy(counted, ({ rule, about }) => `${rule} ${about}`);
  const firsts = [...groups.values()].map((group) => group[0]!).slice(0, MAX_JOINED);
  return [...groups.values()].map((group) => {
    const first = group[0]!;
    const steps = [...new Map(group.map(({ evidence }) => [`${evidence.step} ${evidence.path}`, evidence])).values()];
    const again = steps.length > 1 ? ` It happens in ${steps.length} steps.` : '';
    const largest = first.rule === 'budget-exceeded' ? group.reduce(larger) : first;
    return {
      rule: rules[first.rule],
      key: first.about,
      severity: 'error',
      message: `${first.where} breaks the contract: ${explain(first, source)}${again}`,
      evidence: steps.slice(0, MAX_EVIDENCE),
      ...amendmentOf(withOthers(largest, firsts), source),
    };
  });
}

/** Each amendment replaces a whole list, so each adds all that the list lacks: pasting a second loses nothing. */
function withOthers(breach: Breach, all: Breach[]): Breach {
  const { amendment, rule } = breach;
  if (!/^(?:tool|program|path|egress)-not-/.test(rule) || !Array.isArray(amendment?.value)) return breach;
  const alike = all.filter((other) => other.rule === rule && other.amendment?.at?.join() === amendment.at?.join());
  return {
    ...breach,
    amendment: { ...amendment, value: [...new Set([...alike, breach].flatMap((it) => it.amendment!.value))] },
  };
}

const larger = (a: Placed, b: Placed) => (Number(b.amendment?.value) > Number(a.amendment?.value) ? b : a);

/** One note for all that the log cannot show. */
export function notCheckedNote(breaches: Placed[], source: Source): FindingDraft[] {
  const open = breaches.filter(({ counts }) => !counts);
  if (open.length === 0) return [];
  const distinct = (key: (breach: Placed) => string) => uniqueBy(open, key);
  const things = distinct(({ about }) => about.replaceAll('`', ''));
  const clauses = distinct(({ clause }) => clause.join()).map(({ clause }) => cite(clause, source));
  const what = listed(
    things.map(({ about }) => about),
    MAX_EVIDENCE,
  );
  return [
    {
      rule: rules['contract-not-checked'],
      key: '',
      message: `Not checked against ${clauses.join(', ')}: ${what}.`,
      evidence: things.slice(0, MAX_EVIDENCE).map(({ evidence }) => evidence),
    },
  ];
}
