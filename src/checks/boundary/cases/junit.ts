import { XMLParser } from 'fast-xml-parser';
import { InputError, messageOf } from '../../../errors.js';
import type { IndependentRun } from '../../../report/schema.js';
import type { TestCase } from './types.js';

interface Element {
  '@name'?: string;
  '@classname'?: string;
  '@message'?: string;
  '@type'?: string;
  '@status'?: string;
  '#text'?: string;
  testsuites?: Element[];
  testsuite?: Element[];
  testcase?: Element[];
  failure?: Element[];
  error?: Element[];
  skipped?: Element[];
  flakyFailure?: Element[];
  flakyError?: Element[];
}

const MAX_LISTED_FAILURES = 20;

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  alwaysCreateTextNode: true,
  parseTagValue: false,
  htmlEntities: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

/** The cases of a JUnit XML report. Throws if the text is not one. */
export function junitCases(xml: string): TestCase[] {
  if (/<!ENTITY/.test(xml)) throw new Error('it declares entities');
  const root = parser.parse(xml, true) as Element;
  if (!root.testsuites && !root.testsuite) throw new Error('it has no <testsuite>');
  return casesIn(root);
}

function casesIn({ testsuites = [], testsuite = [], testcase = [] }: Element): TestCase[] {
  return [...testcase.map(readCase), ...[...testsuites, ...testsuite].flatMap(casesIn)];
}

function readCase(element: Element): TestCase {
  const name = [...new Set([element['@classname'], element['@name']])].filter(Boolean).join('.');
  const fault = element.failure?.[0] ?? element.error?.[0];
  if (fault) {
    const message = [fault['@type'], fault['@message'] || fault['#text']].filter(Boolean).join(': ');
    if (!/^(collection failure|failed on setup)/.test(message)) return { name, outcome: 'failed', message };
    return { name, outcome: 'unrun', message: /^E +(.*)$/m.exec(fault['#text'] ?? '')?.[1] ?? message };
  }
  if (element.skipped || /^(notrun|disabled|skipped)$/.test(element['@status'] ?? ''))
    return { name, outcome: 'skipped' };
  // pytest leaves a case without a name when the run is stopped inside it.
  if (!name) return { name: 'a test', outcome: 'unrun', message: 'the run stopped inside it' };
  return { name, outcome: 'passed', retried: Boolean(element.flakyFailure ?? element.flakyError) };
}

/** A JUnit file that the user named, as a run that the agent had no hand in. */
export function readJUnit(name: string, xml: string): { run: IndependentRun; cases: TestCase[] } {
  let cases: TestCase[];
  try {
    cases = junitCases(xml);
  } catch (error) {
    throw new InputError(
      `${name} is not a JUnit report: ${messageOf(error)}.`,
      'Give the XML that the test runner wrote.',
    );
  }
  const failures = cases.filter(({ outcome }) => outcome === 'failed' || outcome === 'unrun');
  const [passed, failed] = [cases.filter(({ outcome }) => outcome === 'passed').length, failures.length];
  const output = [
    ...failures.slice(0, MAX_LISTED_FAILURES).map((failure) => `FAILED ${failure.name}`),
    `${passed} passed, ${failed} failed, ${cases.length - passed - failed} skipped`,
  ].join('\n');
  const outcome = failed > 0 ? 'failed' : passed > 0 ? 'passed' : 'unknown';
  return { run: { name, kind: 'tests', outcome, passed, failed, output }, cases };
}
