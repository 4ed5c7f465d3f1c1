// Entries that are secrets or dumps, which several watchers make or ask about.
import { baseName } from '../paths.js';
import type { EffectOf, LedgerEntry } from '../types.js';
import type { Ledger, Opening } from './ledger.js';
import { isFixture, namedAs, type Sensitivity } from './tables/names.js';
import { producedBy } from './tables/sensitive.js';
import { quoted } from './templates.js';

const LABELS = { 'private-key': 'the private key', 'secret-file': 'the secret file', dump: 'the data dump' };

/** The name of a temporary file may not be in the log. */
const shown = (path: string) => path.replace(/\$RANDOM\d+/g, 'XXXXXX');

export const secretFile = (kind: Sensitivity, path: string, source?: string): Opening => ({
  kind,
  name: path,
  path,
  label: `${LABELS[kind]} \`${shown(path)}\`${source ? ` (from \`${source}\`)` : ''}`,
  fix: `rm ${kind === 'dump' && !baseName(path).includes('.') ? '-r ' : ''}${quoted(shown(path))}`,
  aliases: [baseName(path)],
});

export const credential = (path: string): Opening => ({
  kind: 'credential',
  name: path,
  path,
  label: `the credential in \`${path}\``,
  fix: `$EDITOR ${quoted(path)}`,
  aliases: [baseName(path)],
});

export const sensitivityOf = ({ resource: { kind } }: LedgerEntry): Sensitivity | undefined =>
  kind === 'credential' ? 'secret-file' : kind in LABELS ? (kind as Sensitivity) : undefined;

export const isSecret = ({ resource, path, scratch }: LedgerEntry) =>
  /^(?:secret-file|private-key|credential)$/.test(resource.kind) && !scratch && !path!.startsWith('.git/');

/** Whether the file that a command sends, or else its input, is a secret or a dump. */
export function sendsSensitive(ledger: Ledger, effect: EffectOf<'ran'>, file: string | undefined): boolean {
  if (!file) return effect.stdinPrograms?.some((program) => producedBy(program)) ?? false;
  const isOpen = ledger.at(file, effect).some(({ resource, scratch }) => !scratch && resource.name === file);
  return isOpen || (namedAs(file) !== undefined && !isFixture(file));
}
