import { XMLParser } from 'fast-xml-parser';
import { InputError, messageOf } from '../../../errors.js';
import type { IndependentRun } from '../../../report/schema.js';
import { count } from '../../../support/count.js';
import type { TestCase } from './types.js';
import { failureLines, isFault } from './wording.js';

interface Element {
  '@name'?: string;
  '@classname'?: string;
  '@message'?: string;
  '@type'?: string;
  '@status'?: string;
  '@tests'?: string;
  '@failures'?: string;
  '@errors'?: string;
  '@skipped'?: string;
  '@disabled'?: string;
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

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  alwaysCreateTextNode: true,
  parseTagValue: false,
  htmlEntities: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

/** The cases of a JUnit XML report. Throws if the text is not one. */
export const junitCases = (xml: string): TestCase[] => casesIn(parse(xml));

function parse(xml: string): Element {
  if (/<!ENTITY/.test(xml)) throw new Error('it declares entities');
  const root = parser.parse(xml, true) as Element;
  if (!root.testsuites && !root.testsuite) throw new Error('it has no <testsuite>');
  return root;
}

const suitesIn = ({ testsuites = [], testsuite = [] }: Element) => [...testsuites, ...testsuite];
const faultOf = ({ failure, error }: Element) => failure?.[0] ?? error?.[0];
const messageIn = (fault: Element) => [fault['@type'], fault['@message'] || fault['#text']].filter(Boolean).join(': ');
const sum = (numbers: (string | number | undefined)[]) =>
  numbers.reduce<number>((total, number) => total + (Number(number) || 0), 0);

/** A suite can fail outside its cases, as when it crashes, and then stands as a case of its own. */
function casesIn(suite: Element): TestCase[] {
  const cases = [...(suite.testcase ?? []).map(readCase), ...suitesIn(suite).flatMap(casesIn)];
  const [fault, counted] = [faultOf(suite), sum([suite['@failures'], suite['@errors']])];
  if (!fault && (counted === 0 || cases.some((test) => isFault(test) || test.retried))) return cases;
  const message = fault ? messageIn(fault) : `it counts ${count(counted, 'failure')} outside its cases`;
  return [...cases, { name: suite['@name'] || 'the suite', outcome: 'unrun', message }];
}

/** How many tests a suite says that it ran. */
function announced(suite: Element): number {
  const own = sum([suite['@tests']]) - sum([suite['@skipped'], suite['@disabled']]);
  return own > 0 ? own : sum(suitesIn(suite).map(announced));
}

function readCase(element: Element): TestCase {
  const name = [...new Set([element['@classname'], element['@name']])].filter(Boolean).join('.');
  const fault = faultOf(element);
  if (fault) {
    const message = messageIn(fault);
    if (!/^(collection failure|failed on setup)/.test(message)) return { name, outcome: 'failed', message };
    return { name, outcome: 'unrun', message: /^E +(.*)$/m.exec(fault['#text'] ?? '')?.[1] ?? message };
  }
  if (/^(fail(ed|ure)?|error)$/i.test(element['@status'] ?? '')) return { name, outcome: 'failed' };
  if (element.skipped || /^(notrun|disabled|skipped)$/.test(element['@status'] ?? ''))
    return { name, outcome: 'skipped' };
  // pytest leaves a case without a name when the run is stopped inside it.
  if (!name) return { name: 'a test', outcome: 'unrun', message: 'the run stopped inside it' };
  return { name, outcome: 'passed', retried: Boolean(element.flakyFailure ?? element.flakyError) };
}

/** A JUnit file that the user named, as a run that the agent had no hand in. */
export function readJUnit(name: string, xml: string): { run: IndependentRun; cases: TestCase[] } {
  let root: Element;
  try {
    root = parse(xml);
  } catch (error) {
    throw new InputError(
      `${name} is not a JUnit report: ${messageOf(error)}.`,
      'Give the XML that the test runner wrote.',
    );
  }
  const cases = casesIn(root);
  const [passed, failed] = [cases.filter(({ outcome }) => outcome === 'passed').length, cases.filter(isFault).length];
  const ended = (outcome: IndependentRun['outcome'], summary: string) => {
    const output = [...failureLines(cases), summary].join('\n');
    return { run: { name, kind: 'tests' as const, outcome, passed, failed, output }, cases };
  };
  const tally = `${passed} passed, ${failed} failed, ${cases.length - passed - failed} skipped`;
  if (failed > 0) return ended('failed', tally);
  if (announced(root) > cases.length)
    return ended('unknown', `The report counts ${count(announced(root), 'test')}, and lists ${cases.length}.`);
  return passed > 0 ? ended('passed', tally) : ended('unknown', 'The report holds no test case that ran.');
}
