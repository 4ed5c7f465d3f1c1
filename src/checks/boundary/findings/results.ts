import { notesTouching } from '../../../policy/protects.js';
import type { Note } from '../../../policy/load.js';
import type { FindingDraft, GapDraft } from '../../../report/rule.js';
import type { BoundaryResult, Evidence } from '../../../report/schema.js';
import type { Subject } from '../../subject.js';
import { tellsOfLoss } from '../lost.js';
import type { Revision } from '../revisions.js';
import { rules } from '../rules.js';
import { notesOfShard, takesTheRest } from '../shard.js';
import { inChange, inNote } from './evidence.js';
import { excuseFor, fileInQuestion } from './excuse.js';

type Item = FindingDraft | GapDraft;

const WORST_FIRST = ['broken', 'error', 'held'];

/** The policy says which results there must be, and what each invariant is. The results only say how a run ended. */
export function resultFindings(
  subject: Subject,
  revisions: Revision[],
): { findings: FindingDraft[]; gaps: GapDraft[] } {
  const { policy, tests, mayRunCode } = subject;
  // Results from another job cannot excuse themselves by claiming to be one shard.
  const shard = mayRunCode ? tests.shard : undefined;
  const resultOf = ({ id }: Note, proposed: boolean) =>
    tests.boundary
      .filter((result) => result.id === id && Boolean(result.proposed) === proposed)
      .sort((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status))[0];
  const added = takesTheRest(shard) ? revisions.flatMap(({ before, after }) => (after && !before ? [after] : [])) : [];
  const items = [
    ...notesOfShard(policy.notes, shard).flatMap((note) => binding(note, resultOf(note, false), subject, revisions)),
    ...added.flatMap((note) => proposal(note, resultOf(note, true))),
    ...revisions.flatMap(unquotable),
  ];
  return { findings: items.filter((item) => 'rule' in item), gaps: items.filter((item) => 'cause' in item) };
}

function binding(note: Note, result: BoundaryResult | undefined, subject: Subject, revisions: Revision[]): Item[] {
  if (!result) return [missing(note)];
  const { status, detail, failsOnBase, flaky } = result;
  const { id, value } = note;
  if (status === 'held' && !flaky) return [];
  const evidence = [...ofTest(result), inNote(note, ['invariant'])];
  const excuse = (failsOnBase || flaky) && excuseFor(note, result, subject, revisions);
  if (excuse) {
    const message = `The test of \`${id}\` ${flaky ? 'is flaky' : 'fails on the base branch too'}. This change ${excuse}, so it is let through. ${detail}`;
    return [{ rule: rules['invariant-broken-on-base'], key: id, severity: 'warning', message, evidence }];
  }
  if (flaky)
    return [{ rule: rules['invariant-flaky'], key: id, message: `\`${id}\`: ${detail}`, evidence }, undecided(result)];
  if (status === 'error') return [undecided(result)];

  const { files, symbols } = subject.change;
  const touched = symbols.find(
    ({ before, current }) => notesTouching([note], (before ?? current).file, (before ?? current).name)[0],
  );
  const file = files.find(({ path }) => path === touched?.current.file);
  const within = ({ source, line = 0 }: Evidence) => {
    const symbol = source === 'code' ? touched?.after : touched?.before;
    return symbol && line >= symbol.startLine && line <= symbol.endLine;
  };
  const edits = file?.hunks.flatMap((hunk) => inChange({ ...file, hunks: [hunk] })).filter(within) ?? [];
  const unvouched = failsOnBase && fileInQuestion(note, subject);
  const doubt = unvouched ? `, as on the base branch, so nothing vouches for the edit of \`${unvouched}\`` : '';
  return [
    {
      rule: rules[failsOnBase ? 'invariant-broken-on-base' : 'invariant-broken'],
      key: id,
      message: `The invariant \`${id}\` is broken${doubt}: ${sentence(value.invariant)} ${detail}`,
      symbol: touched?.current.id,
      evidence: [...edits.slice(0, 1), ...evidence],
    },
  ];
}

function proposal(note: Note, result: BoundaryResult | undefined): Item[] {
  if (!result) return [missing(note)];
  const { id, status, detail, before } = result;
  const about = { key: id, evidence: [inNote(note, ['invariant'], 'code')] };
  const name = `The new invariant \`${id}\``;
  if (status === 'error') return [undecided(result)];
  if (status === 'broken') {
    const evidence = [...about.evidence, ...ofTest(result)];
    return [{ key: id, evidence, rule: rules['invariant-unusable'], message: `${name} does not hold. ${detail}` }];
  }
  if (before?.status === 'broken') {
    return [
      {
        ...about,
        rule: rules['invariant-added'],
        message: `${name} is proved: its test fails before this change and passes after it.`,
      },
    ];
  }
  // A test of new code cannot run on the old, which is no fault of the test's.
  const why = before?.status === 'held' ? 'passes before this change too' : 'cannot run on the code before this change';
  const severity = before?.status === 'held' ? undefined : 'note';
  return [
    {
      ...about,
      rule: rules['invariant-unproved'],
      severity,
      message: `${name} holds, but is not proved: its test ${why}.`,
    },
  ];
}

/** An empty or binary note has no line for a finding to quote, and must not be merged either. */
const unquotable = ({ id, before, file, fault }: Revision): GapDraft[] =>
  fault && !before && inChange(file!).length === 0
    ? [{ key: `unreadable:${id}`, cause: fault.message, remedy: fault.remedy }]
    : [];

const missing = ({ id }: Note): GapDraft => ({
  key: `no-result:${id}`,
  cause: `The test of \`${id}\` has no result.`,
  remedy: 'Run the job or shard with the boundary tests again, and check that it hands over its report.',
});

const undecided = ({ id, detail, failsOnBase }: BoundaryResult): GapDraft => ({
  key: `test-error:${id}`,
  cause: `The invariant \`${id}\` could not be checked${failsOnBase ? ', here or on the base branch' : ''}. ${detail}`,
  remedy: failsOnBase
    ? 'Install what the test needs, or see `boundary` in the config. A pull request that only mends the test, its note or the config is let through.'
    : tellsOfLoss(detail)
      ? 'Make the case run again. If it is meant to go, as when a list that the test walks loses or renames an entry, a maintainer accepts this item. Or first merge an edit of the note alone, with `otherCases: false` and only the cases that stay under `cases`.'
      : 'Run `sayso test` to see its output. If the test has to change, first merge that edit alone.',
});

const ofTest = ({ id, detail }: BoundaryResult): Evidence[] => [{ source: 'test', path: id, quote: detail }];

const sentence = (text: string) => (/[.!?。]$/.test(text) ? text : `${text}.`);
