import { isDeepStrictEqual } from 'node:util';
import type { Invariant } from '../../../policy/invariant.js';
import type { FindingDraft } from '../../../report/rule.js';
import type { Subject } from '../../subject.js';
import type { Revision } from '../revisions.js';
import { rules } from '../rules.js';
import { changedSetUp, changedSuiteSetUp } from '../setup.js';
import { inChange, inNote, listed } from './evidence.js';
import { isHarmless } from './harmless.js';

const VERBS = { added: 'adds', modified: 'edits', removed: 'deletes', renamed: 'renames' };

/** Shows reviewers each change to the rules themselves: to a note, its test or the way that the test is run. */
export async function editFindings(subject: Subject, revisions: Revision[]): Promise<FindingDraft[]> {
  return (await Promise.all([...revisions.map((revision) => ofRevision(revision, subject)), ofSetUp(subject)])).flat();
}

async function ofRevision(
  { id, before, after, fault, file, tests }: Revision,
  subject: Subject,
): Promise<FindingDraft[]> {
  const changes = [...(file ? [file] : []), ...tests].flatMap(inChange).slice(0, 4);
  const evidence = [...changes, ...(before ? [inNote(before, ['invariant'])] : [])];
  if (fault) {
    const message = `The note of \`${id}\` cannot be read. ${fault.message}`;
    return [{ rule: rules['invariant-unusable'], key: id, message, remedy: fault.remedy, evidence }];
  }
  if (!before) return [];
  if (!after) {
    const message = `This change retires the invariant \`${id}\` by removing \`${before.path}\`. Its test binds until that is merged.`;
    return [{ rule: rules['invariant-retired'], key: id, message, evidence: evidence.slice(-1) }];
  }

  const keys = (Object.keys(after.value) as (keyof Invariant)[]).filter(
    (key) => !isDeepStrictEqual(before.value[key], after.value[key]),
  );
  const edits = [
    ...tests.map(({ status, oldPath }) => `${VERBS[status]} its test \`${oldPath}\``),
    ...(keys.length > 0 ? [`edits ${listed(keys)} in \`${after.path}\``] : []),
  ];
  if (edits.length === 0) return [];
  const revised = subject.tests.boundary.find((result) => result.id === id)?.revised;
  const failing = revised && revised.status !== 'held';
  const grows = (key: keyof Invariant) => {
    const [was, is] = [before.value[key], after.value[key]];
    return Array.isArray(was) && Array.isArray(is) && was.every((item) => is.includes(item));
  };
  const message = [
    `This change revises the invariant \`${id}\`: it ${new Intl.ListFormat('en').format(edits)}.`,
    "The base branch's version was run.",
    ...(failing
      ? [`The new version does not hold, and once merged would block changes to the protected code. ${revised.detail}`]
      : []),
  ].join(' ');
  const remedy = failing
    ? `Mend the test or, if a case was renamed, correct \`cases\` in \`${after.path}\`.`
    : undefined;
  const harmless = await Promise.all(tests.map((test) => isHarmless(test, before.value, subject.range)));
  const severity = !failing && keys.every(grows) && harmless.every(Boolean) ? 'note' : undefined;
  return [{ rule: rules['invariant-edited'], key: id, severity, message, remedy, evidence }];
}

async function ofSetUp({ policy, change, range }: Subject): Promise<FindingDraft[]> {
  const setUps = await Promise.all(policy.notes.map(({ value }) => changedSetUp(value, change, range)));
  const { test } = policy.config;
  const ofSuite = test ? await changedSuiteSetUp(test, change, range) : [];
  return [...new Set([...setUps.flat(), ...ofSuite])].map((file) => {
    const notes = policy.notes.filter((_, index) => setUps[index]!.includes(file));
    const steered = [
      ...(notes.length > 0 ? [`the boundary test of ${listed(notes.slice(0, 5).map(({ id }) => id))}`] : []),
      ...(ofSuite.includes(file) ? [`the project's test command, \`${test}\``] : []),
    ];
    return {
      rule: rules['test-setup-changed'],
      key: file.path,
      message: `This change ${VERBS[file.status]} \`${file.path}\`, which can steer ${steered.join(' and ')}.`,
      remedy: notes.length > 0 ? undefined : 'Check that the command still runs every test, and fails when one does.',
      evidence: [...inChange(file), ...notes.slice(0, 1).map((note) => inNote(note, ['run']))],
    };
  });
}
