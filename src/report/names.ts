// Apart from schema.ts, so that a review need not build the schemas.

export const CHECKS = ['claims', 'guards', 'obligations', 'contract', 'boundary'] as const;

/** The gravest first. */
export const SEVERITIES = ['error', 'warning', 'note'] as const;
