import type { CheckName, Finding, Gap, Severity } from './schema.js';

export interface Rule {
  id: string;
  check: CheckName;
  severity: Severity;
  /** When the rule fires, as a sentence for the manual. */
  summary: string;
  remedy: string;
}

/** Declares a check's rules, keyed by id. The manual's page of rules is generated from these. */
export function declareRules<Id extends string>(
  check: CheckName,
  rules: Record<Id, Pick<Rule, 'severity' | 'summary' | 'remedy'>>,
): Record<Id, Rule> {
  const entries = Object.entries<(typeof rules)[Id]>(rules).map(([id, rule]) => [id, { id, check, ...rule }]);
  return Object.fromEntries(entries) as Record<Id, Rule>;
}

/** A finding as a check states it. The review gives it an id, checks its quotes and applies the config. */
export interface FindingDraft extends Pick<
  Finding,
  'message' | 'evidence' | 'said' | 'claim' | 'symbol' | 'route' | 'snippet'
> {
  rule: Rule;
  /** Tells this finding from the rule's others. Holds no line or step number, so that the id survives a push. */
  key: string;
  /** These two replace the rule's own. */
  severity?: Severity;
  remedy?: string;
}

export interface GapDraft extends Pick<Gap, 'cause' | 'remedy'> {
  /** Names the kind of cause, and stays the same from run to run: `model-unreachable`. */
  key: string;
}
