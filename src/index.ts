export { InputError } from './errors.js';
export type * from './report/schema.js';
export { audit, review, type AuditOptions, type ReviewOptions } from './review.js';
