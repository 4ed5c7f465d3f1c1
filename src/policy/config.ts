import * as z from 'zod';
import { BoundarySettings } from './settings/boundary.js';
import { GitHubSettings } from './settings/github.js';
import { GuardSettings } from './settings/guards.js';
import { LogSettings } from './settings/logs.js';
import { ModelSettings } from './settings/model.js';
import { ObligationSettings } from './settings/obligations.js';
import { RepairSettings } from './settings/repair.js';

const lowerCase = (value: unknown) => (typeof value === 'string' ? value.toLowerCase() : value);
const Severities = z.record(z.string(), z.preprocess(lowerCase, z.enum(['error', 'warning', 'note', 'off'])));

/** `.sayso/config.yml`. The manual's page of settings is generated from the descriptions. */
export const Config = z.strictObject({
  version: z.literal(1).default(1).describe('The format of this file.'),
  enforce: z.boolean().default(true).describe('With `false`, sayso reports its verdict and blocks nothing.'),
  rules: Severities.default({}).describe('The severity of a rule, by its id: `error`, `warning`, `note` or `off`.'),
  overrides: z
    .array(
      z.strictObject({
        paths: z.array(z.string()).min(1).describe('Globs of the files that the override is for.'),
        rules: Severities.describe('Severities for findings in those files.'),
      }),
    )
    .default([])
    .describe('Severities by path. The last one that matches wins.'),
  test: z
    .string()
    .optional()
    .describe('The project\'s test command. It runs with the boundary tests and outranks the log on "tests pass".'),
  logs: LogSettings.prefault({}),
  guards: GuardSettings.prefault({}),
  obligations: ObligationSettings.prefault({}),
  boundary: BoundarySettings.prefault({}),
  model: ModelSettings.prefault({}),
  repair: RepairSettings.prefault({}),
  github: GitHubSettings.prefault({}),
});
export type Config = z.infer<typeof Config>;
