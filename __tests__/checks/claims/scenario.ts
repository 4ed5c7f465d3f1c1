import { describe, expect, test } from '@jest/globals';
import { sessionLog } from '../../../bench/cases/session.js';
import { review } from '../../../dist/index.js';
import { makeRepo, type Files } from '../../support/repo.js';

/** A verdict, or the rule that must refute. `quiet` is anything but a finding, and `open` is no firm verdict. */
type Outcome = 'confirmed' | 'quiet' | 'open' | string;

export const logOf = (script: string) => [{ path: 'run.jsonl', bytes: Buffer.from(sessionLog(script)) }];

export const reviewClaims = (repo: string, options = {}) =>
  review({ repo, base: 'main', head: 'change', only: ['claims'], ...options });

export function expectOutcome({ claims, findings }, outcome: Outcome) {
  const firm = [...new Set(claims.map(({ verdict }) => verdict).filter((verdict) => verdict !== 'unverified'))];
  const seen = { rules: findings.map(({ rule }) => rule), firm, why: claims.map(({ reason }) => reason) };
  const wanted = {
    confirmed: { rules: [], firm: ['confirmed'] },
    open: { rules: [], firm: [] },
    quiet: { rules: [] },
  }[outcome] ?? { rules: [outcome], firm: expect.arrayContaining(['refuted']) };
  expect(seen).toEqual({ ...seen, ...wanted });
}

/** One change, and many things that a description could say of it. One review judges them all. */
export function scenario(title: string, base: Files, head: Files, said: [string, Outcome][], log?: string) {
  describe(title, () => {
    let report;
    const body = said.map(([words]) => words).join('\n\n');
    test.each(said.map((row, index) => [...row, 2 * index + 1]))('%s: %s', async (_, outcome, line) => {
      report ??= reviewClaims(makeRepo(base, head).dir, { body, logs: log && logOf(log) });
      const { claims, findings } = await report;
      const own = claims.filter(({ origin }) => origin.source === 'body' && origin.line === line);
      // Wordings of one fault share a finding, which has the first one's id.
      const raised = findings.filter(({ claim, message }) =>
        own.some((it) => it.id === claim || it.reason === message),
      );
      expectOutcome({ claims: own, findings: raised }, outcome);
    });
  });
}
