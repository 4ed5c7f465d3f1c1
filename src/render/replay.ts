import type { Report } from '../report/schema.js';
import { count } from '../support/count.js';
import { shorten } from '../support/shorten.js';
import { warns } from './headline.js';
import { oneLine } from './printable.js';

/** What the gate would have said of one past change. */
export interface Replayed extends Pick<Report, 'verdict' | 'findings'>, Partial<Pick<Report, 'usage'>> {
  commit: string;
  subject: string;
  /** Why the review could not finish. */
  causes: string[];
  logs: number;
}

const outcome = ({ verdict, findings }: Replayed) =>
  ({ fail: 'blocked', incomplete: 'incomplete', pass: findings.some(warns) ? 'warned' : 'passed' })[verdict];

export function renderReplayed(change: Replayed): string {
  const reasons = [
    ...change.findings
      .filter(({ severity }) => severity !== 'note')
      .map(({ severity, rule, message }) => `${severity}[${rule}]: ${message}`),
    ...change.causes,
  ];
  return [
    `${change.commit.slice(0, 8)}  ${outcome(change).padEnd(10)}  ${shorten(oneLine(change.subject), 80)}`,
    ...reasons.map((reason) => `          - ${oneLine(reason)}`),
  ].join('\n');
}

export function renderReplayTotals(changes: Replayed[]): string {
  const totals = ['blocked', 'incomplete', 'warned', 'passed'].map(
    (word) => `${changes.filter((change) => outcome(change) === word).length} ${word}`,
  );
  return `${count(changes.length, 'change')}: ${totals.join(', ')}.\nTo see one in full: sayso review --base COMMIT^ --head COMMIT`;
}
