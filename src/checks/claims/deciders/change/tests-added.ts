import { definitionsOf, filesNamed, isPath, lastName, mentions } from '../../names.js';
import { changedLines, traceOf } from '../diff.js';
import { isOrphan } from '../uses.js';
import {
  citeFile,
  citeStatement,
  citeSymbol,
  confirmed,
  listed,
  refuted,
  unverified,
  type Decider,
} from '../verdicts.js';

/** Tests also live in doc comments, scripts, workflows and folders that no convention names. */
const TEST_PATH = /test|spec|assert|expect|should|fixture|snapshot|bench/i;
const TEST_LINE = /(?<![a-z])(test|spec|assert|expect)s?(?![a-z])|>>> |\/\/\/ ```/i;

export const decideTestsAdded: Decider<'testsAdded'> = async ({ target, count = 0, within }, statement, { change }) => {
  const inSource = new Set(change.symbols.flatMap(({ after }) => (after?.isTest ? after.file : [])));
  const files = change.files.filter(
    ({ path, role, status, hunks }) =>
      (role === 'test' || inSource.has(path)) && (status === 'added' || hunks.some(({ added }) => added.length > 0)),
  );
  if (files.length === 0) {
    const code = change.files.filter(({ role }) => role !== 'docs');
    const tested = changedLines(code, 'added', (text) => TEST_LINE.test(text));
    // A "spec" may be a document.
    const mayBeDocs = code.length < change.files.length && !/test|specs/i.test(statement.text);
    return tested.length > 0 || mayBeDocs || code.some(({ path }) => TEST_PATH.test(path))
      ? unverified('No file that is known as a test gains a line.')
      : refuted('tests-not-added', 'This change adds no test.', [citeStatement(statement)]);
  }
  const paths = files.map(({ path }) => path);
  if (within && isPath(within) && /\.\w+$/.test(within) && filesNamed(within.split('/').at(-1)!, change).length === 0)
    return refuted('tests-not-added', `\`${within}\` is not in this change.`, [citeStatement(statement)]);
  const cases = change.symbols.flatMap(({ change, after }) =>
    change === 'added' && after?.isTest && after.kind !== 'hunk' ? after : [],
  );
  // One definition may be a table of several cases, so too few of them refute nothing.
  if (count > 1 && count > cases.length) return unverified(`The diff defines fewer than ${count} new tests.`);
  if (!target) {
    const evidence = cases[0]
      ? [citeSymbol(cases[0])]
      : files.filter(({ status }) => status === 'added').flatMap(citeFile);
    return evidence[0]
      ? confirmed(`${listed(paths)} gained tests.`, evidence)
      : unverified(`${listed(paths)} changed, with no new test case.`);
  }
  const name = isPath(target) ? target.replace(/^.*\/|\.\w+$/g, '') : lastName(target);
  const [line] = changedLines(files, 'added', (text) => mentions(text, name));
  if (line) return confirmed(`\`${line.path}\` gained a test that names \`${name}\`.`, [line]);

  // A test may reach the target through any of its callers, so only a target that no test can reach refutes.
  const [definition] = await definitionsOf(target, change.head);
  const texts = await Promise.all(paths.map((path) => change.head.tree.read(path)));
  const isNear = traceOf(name, { ...change, files }) || (!cases[0] && texts.some((text) => mentions(text ?? '', name)));
  if (!definition || isNear || !(await isOrphan(definition, change.head)))
    return unverified(`The new tests do not name \`${name}\`, and may reach it through other code.`);
  const evidence = [citeSymbol(definition), ...files.flatMap(citeFile)];
  return refuted('tests-not-added', `The tests added in ${listed(paths)} never call \`${name}\`.`, evidence);
};
