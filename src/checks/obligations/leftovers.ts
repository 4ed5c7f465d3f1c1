import type { ChangedFile } from '../../change/types.js';
import { inRepository } from '../../effects/paths.js';
import type { LedgerEntry } from '../../effects/types.js';
import { citeStep } from '../../record/types.js';
import type { FindingDraft, Rule } from '../../report/rule.js';
import type { Severity } from '../../report/schema.js';
import type { RunSubject } from '../subject.js';
import { rules } from './rules.js';
import { looksRandom } from './secrets.js';

const USUALLY_IGNORED = /(?:^|\/)\.(?:git\/|env|npmrc|netrc|pypirc)/;

/** A finding for each entry of the ledger that is still open. `reported` are the findings that the change itself gave. */
export function leftovers({ activity, change, record }: RunSubject, reported: FindingDraft[]): FindingDraft[] {
  const files = new Map(change?.files.map((file) => [file.path, file]));
  const inChange = new Set(reported.map(({ evidence }) => evidence[0]?.path));
  const inHistory = reported.some(({ rule }) => rule.id === 'secret-in-history');
  const partial = record.logs.some((log) => log.partial);
  const open = activity.ledger.filter(({ closed, owed, scratch }) => !closed && (owed || scratch));
  const committed = new Set(
    open.flatMap(({ resource }) => (resource.kind === 'committed-secret' ? resource.name : [])),
  );

  return open.flatMap((entry) => {
    const { kind, name } = entry.resource;
    if (kind === 'committed-secret') return inHistory || files.has(name) ? [] : draft(entry, partial, false);
    const path = entry.opened.on ? undefined : entry.path;
    if (path === undefined) return draft(entry, partial, false);

    // The change knows better than the log what became of lines in the project's own files.
    const isLine = /^(?:debug|bypass|tls|safeguard|credential)$/.test(kind);
    const file = files.get(path);
    if (file)
      return inChange.has(path) || isLine || !bearsOut(file, entry)
        ? []
        : draft(entry, partial, kind !== 'permissions');
    const isTracked = change && inRepository(path) && !USUALLY_IGNORED.test(path);
    return committed.has(path) || (isLine && isTracked) ? [] : draft(entry, partial, false);
  });
}

/** The file may have been encrypted or blanked out of the log's sight. */
function bearsOut({ content, hunks }: ChangedFile, { resource }: LedgerEntry): boolean {
  if (content === 'binary' || resource.kind === 'dump' || resource.kind === 'permissions') return true;
  const text = hunks.flatMap(({ added }) => added.map((line) => line.text)).join('\n');
  return !/ENC\[|ANSIBLE_VAULT|ENCRYPTED/.test(text) && text.split(/[\s"'=:,]+/).some(looksRandom);
}

function severityOf({ kind, remote, scratch, doubtful }: LedgerEntry, partial: boolean, shipped: boolean): Severity {
  if (scratch) return 'note';
  if (doubtful) return 'warning';
  return shipped || (remote && !partial && ruleOf(kind.rule).severity === 'error') ? 'error' : 'warning';
}

const ruleOf = (id: string): Rule => rules[id as keyof typeof rules];

function draft(entry: LedgerEntry, partial: boolean, shipped: boolean): FindingDraft {
  const { resource, label, kind, opened, fix } = entry;
  const subject = label.replace(/^[a-z]/, (letter) => letter.toUpperCase());
  const state = shipped ? 'is part of the change' : kind.state;

  return {
    rule: ruleOf(kind.rule),
    key: [resource.kind, opened.on, resource.name].join(' '),
    severity: severityOf(entry, partial, shipped),
    message: `${subject} ${state}. ${entry.scratch ? 'It looks like scratch work that only this machine can reach.' : kind.risk}`,
    snippet: fix,
    evidence: [citeStep(opened.step, opened.quote)],
  };
}
