import { expect, test } from '@jest/globals';
import { saysoJson } from './cli.js';
import { makeRepo, type Files } from './repo.js';

export const NOTE = '.sayso/invariants/rule.yml';

export const note = (fields: object) =>
  Object.entries({ invariant: 'A name never leaves its folder.', reason: 'Any file could be read.', ...fields })
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join('');

/** A change, the status of the invariant `rule`, and every rule that it raises with a warning or an error. */
export type Scenario = [title: string, head: Files, status: string, rules?: string[]];

/** One repository with `base` on main, and one test for each change to it. */
export function testScenarios(base: Files, scenarios: Scenario[], options = {}) {
  const repo = makeRepo(base);
  test.each(scenarios.map(([title, head, status, rules = []]) => ({ title, head, status, rules })))(
    '$title: $status',
    async ({ head, status, rules }) => {
      repo.git('switch', '--quiet', '--detach', 'main');
      const commit = repo.commit(head);
      const report = await saysoJson(['test', '--repo', repo.dir, '--head', commit], options);
      const raised = report.findings.filter(({ severity }) => severity !== 'note').map(({ rule }) => rule);
      const [{ detail, status: actual }] = report.boundary;
      expect({ status: actual, rules: [...new Set(raised)].sort(), detail }).toEqual({
        status,
        rules: [...rules, ...(status === 'broken' ? ['invariant-broken'] : [])].sort(),
        detail,
      });
      expect(report.verdict).toBe({ held: 'pass', broken: 'fail', error: 'incomplete' }[status]);
    },
    300_000,
  );
}
