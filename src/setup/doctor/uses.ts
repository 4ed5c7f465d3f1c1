import * as z from 'zod';
import type { Repository } from '../../git/repository.js';
import { parsePolicyFile } from '../../policy/yaml.js';
import { workflowsIn } from '../survey.js';

const Mapping = z.record(z.string(), z.unknown());
const Permissions = z.union([z.string(), z.record(z.string(), z.string())]).optional();
const Step = z.looseObject({ uses: z.string().default(''), run: z.unknown().optional(), with: Mapping.default({}) });
const Job = z.looseObject({ steps: z.array(Step).default([]), permissions: Permissions });
const Trigger = z
  .looseObject({ types: z.union([z.string(), z.array(z.string())]).optional() })
  .nullable()
  .catch(null);
const Workflow = z.looseObject({
  on: z
    .union([z.string(), z.array(z.string()), z.record(z.string(), Trigger)])
    .transform((on): Record<string, z.infer<typeof Trigger>> =>
      typeof on === 'string' || Array.isArray(on) ? Object.fromEntries([on].flat().map((name) => [name, null])) : on,
    ),
  permissions: Permissions,
  jobs: z.record(z.string(), Job),
});

/** One step that runs the Action. */
export interface Use {
  /** `file:line` */
  place: string;
  mode: string;
  step: z.infer<typeof Step>;
  job: z.infer<typeof Job>;
  workflow: z.infer<typeof Workflow>;
}

/** Every use of the Action. Throws an InputError for a workflow that names sayso and cannot be read. */
export function findUses(repository: Repository): Use[] {
  return workflowsIn(repository).flatMap(({ path, text }) => {
    if (!/sayso/i.test(text)) return [];
    const { value: workflow, lineOf } = parsePolicyFile(path, text, Workflow);
    return Object.entries(workflow.jobs).flatMap(([id, job]) =>
      job.steps.flatMap((step, index) => {
        const place = `${path}:${lineOf(['jobs', id, 'steps', index])}`;
        const mode = typeof step.with.mode === 'string' ? step.with.mode.toLowerCase() : 'all';
        const isSayso = /sayso[^/]{0,100}(@|$)/i.test(step.uses) || (step.uses.startsWith('./') && 'mode' in step.with);
        return isSayso ? [{ place, mode, step, job, workflow }] : [];
      }),
    );
  });
}
