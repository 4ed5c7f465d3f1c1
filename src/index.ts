export type { Shard } from './checks/boundary/run.js';
export { InputError } from './errors.js';
export type { TextFile } from './policy/files.js';
export type { LogBytes } from './record/types.js';
export type { GapDraft } from './report/rule.js';
export type {
  BoundaryResult,
  CheckName,
  Claim,
  Evidence,
  Finding,
  Gap,
  IndependentRun,
  Report,
  ReportedSymbol,
  Severity,
  TestResults,
} from './report/schema.js';
export { audit, review, type AuditOptions, type ReviewOptions } from './review.js';
export type { ModelOptions } from './reviewer/reviewer.js';
export { repair, type RepairOptions } from './repair/repair.js';
