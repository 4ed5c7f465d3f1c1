import { InputError } from '../errors.js';
import { closest } from '../policy/explain.js';
import type { TextFile } from '../policy/files.js';
import { parsePolicy, type Policy } from '../policy/load.js';
import { catalogue } from './catalogue.js';
import { requireNarrowing } from './contract/load.js';

/**
 * The policy that the checks apply. A file that cannot be read stops every review, except that of a change
 * which edits it: that one goes without the file, or nothing could ever mend it.
 */
export function policyToApply(files: TextFile[], contract?: TextFile, edited: string[] = []): Policy {
  const unreadable = files.filter((file) => edited.includes(file.path) && !isReadable(file));
  const policy = parsePolicy(
    files.filter((file) => !unreadable.includes(file)),
    contract,
  );
  requireSound(policy);
  return { ...policy, setAside: unreadable.map(({ path }) => path) };
}

function isReadable(file: TextFile): boolean {
  try {
    requireSound(parsePolicy([file]));
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Refuses what the schemas alone cannot. */
export function requireSound(policy: Policy): void {
  requireKnownRules(policy);
  if (policy.contract) requireNarrowing(policy.contract);
}

/** A severity under a mistyped id would silently do nothing. */
function requireKnownRules({ config, configFile }: Policy): void {
  const ids = catalogue.map(({ id }) => id);
  const named = [
    ...Object.keys(config.rules).map((id) => ({ id, keys: ['rules', id] })),
    ...config.overrides.flatMap(({ rules }, index) =>
      Object.keys(rules).map((id) => ({ id, keys: ['overrides', index, 'rules', id] })),
    ),
  ];
  const unknown = named.find(({ id }) => !ids.includes(id));
  if (!unknown) return;
  const meant = closest(unknown.id, ids);
  throw new InputError(
    `${configFile.path}:${configFile.lineOf(unknown.keys)}: \`${unknown.id}\` is not a rule.`,
    meant ? `Did you mean \`${meant}\`?` : "The manual's page of rules lists their ids.",
  );
}
