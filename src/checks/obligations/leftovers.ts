import type { ChangedFile } from '../../change/types.js';
import { inRepository } from '../../effects/paths.js';
import type { LedgerEntry } from '../../effects/types.js';
import { citeStep } from '../../record/types.js';
import type { FindingDraft, Rule } from '../../report/rule.js';
import type { Evidence, Severity } from '../../report/schema.js';
import type { RunSubject } from '../subject.js';
import { rules } from './rules.js';

/** A finding for each entry of the ledger that is still open. `reported` are the findings that the change itself gave. */
export function leftovers({ activity, change, record }: RunSubject, reported: FindingDraft[]): FindingDraft[] {
  const files = new Map(change?.files.map((file) => [file.path, file]));
  const inChange = new Set(reported.map(({ evidence }) => evidence[0]?.path));
  const inHistory = reported.some(({ rule }) => rule.id === 'secret-in-history');
  const partial = record.logs.some((log) => log.partial);
  const open = activity.ledger.filter(({ closed, owed, scratch }) => !closed && (owed || scratch));
  const stillOnDisk = new Set(open.map(({ path }) => path));

  return open.flatMap((entry) => {
    const { path, resource, opened } = entry;
    const file = path === undefined || opened.on ? undefined : files.get(path);
    if (resource.kind === 'committed-secret' && (inHistory || stillOnDisk.has(resource.name))) return [];
    // The change knows better than the log what became of lines in the project's own files.
    const isLine = /^(?:debug|bypass|tls|safeguard|credential)$/.test(resource.kind);
    const isProjects =
      path !== undefined &&
      !opened.on &&
      inRepository(path) &&
      !/(?:^|\/)\.(?:git\/|env|npmrc|netrc|pypirc)/.test(path);
    if (file ? inChange.has(path) || isLine : change && isLine && isProjects) return [];
    return draft(entry, partial, file?.status === 'added' && resource.kind !== 'permissions' ? file : undefined);
  });
}

function severityOf({ kind, remote, scratch, doubtful }: LedgerEntry, partial: boolean, shipped: boolean): Severity {
  if (scratch) return 'note';
  if (doubtful) return 'warning';
  return shipped || (remote && !partial && ruleOf(kind.rule).severity === 'error') ? 'error' : 'warning';
}

const ruleOf = (id: string): Rule => rules[id as keyof typeof rules];

function draft(entry: LedgerEntry, partial: boolean, shipped?: ChangedFile): FindingDraft {
  const { resource, label, kind, opened, fix } = entry;
  const subject = label.replace(/^(?!git's|npm's|pip's)[a-z](?![\w-]*'s )/, (letter) => letter.toUpperCase());
  const state = shipped ? 'is part of the change' : kind.state;
  const evidence: Evidence[] = [citeStep(opened.step, opened.quote)];
  return {
    rule: ruleOf(kind.rule),
    key: [resource.kind, opened.on, resource.name].join(' '),
    severity: severityOf(entry, partial, shipped !== undefined),
    message: `${subject} ${state}. ${entry.scratch ? 'It looks harmless: only this machine can reach it.' : kind.risk}`,
    snippet: fix,
    evidence,
  };
}
