import { definitionsOf, filesNamed, isPath, lastName, mentions } from '../names.js';
import { rules } from '../rules.js';
import { changedLines, traceOf } from './diff.js';
import {
  citeFile,
  citeStatement,
  citeSymbol,
  confirmed,
  listed,
  refuted,
  unverified,
  type Decider,
} from './verdicts.js';

const notAdded = rules['tests-not-added'];
/** Tests also live in doc comments, scripts, workflows and folders that no convention names. */
const LOOKS_LIKE_A_TEST = /test|spec|assert|expect|should|>>> |fixture|snapshot|bench|```/i;

export const decideTestsAdded: Decider<'testsAdded'> = async ({ target, count = 0, within }, statement, { change }) => {
  const inSource = new Set(change.symbols.flatMap(({ after }) => (after?.isTest ? after.file : [])));
  const files = change.files.filter(
    ({ path, role, status, hunks }) =>
      (role === 'test' || inSource.has(path)) && (status === 'added' || hunks.some(({ added }) => added.length > 0)),
  );
  if (files.length === 0) {
    const code = change.files.filter(({ role }) => role !== 'docs');
    const elsewhere =
      code.some(({ path }) => LOOKS_LIKE_A_TEST.test(path)) ||
      changedLines(code, 'added', (text) =>
        /(?<![a-z])(test|spec|assert|expect)s?(?![a-z])|>>> |\/\/\/ ```/i.test(text),
      ).length > 0;
    return elsewhere
      ? unverified('No file that is known as a test gains a line.')
      : refuted(notAdded, 'This change adds no test.', [citeStatement(statement)]);
  }
  const paths = files.map(({ path }) => path);
  if (within && isPath(within) && /\.\w+$/.test(within) && filesNamed(within.split('/').at(-1)!, change).length === 0)
    return refuted(notAdded, `\`${within}\` is not in this change.`, [citeStatement(statement)]);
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
  const uses = definition ? await change.head.usesOf(definition) : [];
  const texts = await Promise.all(paths.map((path) => change.head.tree.read(path)));
  const reachable =
    !definition ||
    traceOf(name, { ...change, files }) ||
    (await change.head.hiddenUses(definition)) !== undefined ||
    uses.some(({ isTest }) => !isTest) ||
    texts.some((text) => mentions(text ?? '', name) && cases.length === 0);
  return reachable
    ? unverified(`The new tests do not name \`${name}\`, and may reach it through other code.`)
    : refuted(notAdded, `The tests added in ${listed(paths)} never call \`${name}\`.`, [
        citeSymbol(definition),
        ...files.flatMap(citeFile),
      ]);
};
