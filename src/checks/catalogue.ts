import { InputError } from '../errors.js';
import { closest } from '../policy/explain.js';
import type { Policy } from '../policy/load.js';
import type { Rule } from '../report/rule.js';
import { rules as boundary } from './boundary/rules.js';
import { rules as claims } from './claims/rules.js';
import { rules as contract } from './contract/rules.js';
import { rules as guards } from './guards/rules.js';
import { rules as obligations } from './obligations/rules.js';

/** Every rule of every check. */
export const catalogue: Rule[] = [claims, guards, obligations, contract, boundary].flatMap((rules) =>
  Object.values<Rule>(rules),
);

/** A severity under a mistyped id would silently do nothing. */
export function requireKnownRules({ config, configFile }: Policy): void {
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
