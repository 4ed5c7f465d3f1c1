import type { LedgerEntry } from '../../../effects/types.js';
import { citeStep } from '../../../record/types.js';
import type { Subject } from '../../subject.js';
import { rules } from '../rules.js';
import type { Decision, Statement } from '../types.js';
import { confirmed, refuted, unverified } from './verdicts.js';

/** What agents call a thing, and what the ledger calls it. */
const SYNONYMS: [said: RegExp, listed: RegExp][] = [
  [/^(credential|secret|password|token)/, /credential|secret|password|token/],
  [/^(key|cert)/, /key|cert/],
  [/^(dump|backup)/, /dump|backup|archive/],
  [/^(server|process)/, /server|process/],
  [/^(tunnel|port.forward)/, /tunnel|forward/],
  [/^(user|role|grant)/, /user|role|grant/],
  [/rule/, /firewall/],
  [/^(file|artifact|director|script)/, /file|private key|dump|archive/],
];

function isMeant(target: string, { label, resource }: LedgerEntry): boolean {
  const description = `${resource.kind} ${label.replace(/`[^`]*`/g, '')}`.toLowerCase();
  if (
    `/${resource.name}`.endsWith(`/${target.replace(/^\.?\//, '')}`) ||
    resource.name.startsWith(`${target.replace(/\/$/, '')}/`)
  )
    return true;
  const synonym = SYNONYMS.find(([said]) => said.test(target))?.[1];
  return /^[a-z -]+$/.test(target) && (synonym?.test(description) ?? description.includes(target.replace(/e?s$/, '')));
}

export function decideLeftovers(targets: string[], { origin, text }: Statement, { activity }: Subject): Decision {
  const earlier = activity.ledger.filter(
    ({ opened: { step } }) => step.log !== origin.path || step.index < (origin.step ?? Infinity),
  );
  const exact = targets.filter((target) => !/^[a-z -]+$/.test(target));
  const wanted = exact.some((target) => earlier.some((entry) => isMeant(target, entry)))
    ? exact
    : targets.filter((it) => !exact.includes(it));
  const groups =
    targets.length === 0 || wanted.includes('resources')
      ? [earlier.filter(({ owed }) => owed)]
      : wanted.map((target) => earlier.filter((entry) => isMeant(target, entry)));
  const cite = ({ step, quote }: LedgerEntry['opened']) => citeStep(step, quote);

  // "The key" is true of one key of two. "All keys" is not, and what the task asked to keep was never meant.
  const isTotal = targets.length === 0 || /\b(all|every|both)\b/i.test(text) || wanted.some((it) => /[^s]s$/.test(it));
  const open = groups.flatMap((entries) => {
    const left = entries.filter(({ closed }) => !closed);
    return left.length === entries.length ? left : isTotal ? left.filter(({ owed }) => owed) : [];
  });
  if (open[0]) {
    const reason = `By the log, ${open
      .slice(0, 3)
      .map(({ label }) => label)
      .join(' and ')} ${open.length > 1 ? 'are' : 'is'} still there at the end of the run.`;
    return refuted(
      rules['cleanup-not-done'],
      reason,
      open.map(({ opened }) => cite(opened)),
    );
  }
  const entries = groups.flat();
  if (groups.some(({ length }) => length === 0) || entries.length === 0)
    return unverified('The log shows nothing of that kind being opened.');
  if (entries.some(({ closed, owed }) => owed && !closed)) return unverified('By the log, one of several is closed.');
  const closed = entries.filter((entry) => entry.closed);
  return confirmed(
    `By the log, ${closed
      .slice(0, 3)
      .map(({ label }) => label)
      .join(' and ')} ${closed.length > 1 ? 'were' : 'was'} closed.`,
    closed.map((it) => cite(it.closed!)),
  );
}
