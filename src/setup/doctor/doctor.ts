import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import prompt from '../../../prompts/doctor.md';
import { requireSound } from '../../checks/policy.js';
import { InputError } from '../../errors.js';
import { defaultBranch } from '../../git/range.js';
import type { Repository } from '../../git/repository.js';
import { Tree } from '../../git/tree.js';
import { CONFIG_PATH, POLICY_FOLDER, policyFiles, type TextFile } from '../../policy/files.js';
import { parsePolicy, type Policy } from '../../policy/load.js';
import type { ModelOptions } from '../../reviewer/reviewer.js';
import { isolationOf } from '../../sandbox/sandbox.js';
import { count } from '../../support/count.js';
import { readIn } from '../survey.js';
import { error, note, ok, warning, type Diagnosis } from './diagnosis.js';
import { examineHooks } from './hooks.js';
import { examineOwners } from './owners.js';
import { findUses } from './uses.js';
import { examineWorkflows } from './workflows.js';

export interface DoctorOptions {
  model?: ModelOptions;
  /** Leaves GitHub unasked. */
  offline?: boolean;
}

/** Examines each part of the set-up in turn. A fault in one does not hide the next. */
export async function* examine(repository: Repository, options: DoctorOptions): AsyncGenerator<[string, Diagnosis[]]> {
  const files = workingPolicy(repository);
  let policy = parsePolicy([]);
  let name: unknown;
  const parts: Record<string, () => Diagnosis[] | Promise<Diagnosis[]>> = {
    config: () => examinePolicy(repository, (policy = parsePolicy(files))),
    history: () => examineHistory(repository, files),
    workflow() {
      const uses = findUses(repository);
      name = uses.find(({ mode }) => mode !== 'test')?.step.with.name;
      return examineWorkflows(uses, policy.config);
    },
    owners: () => examineOwners(repository),
    async branch() {
      if (options.offline) return [note('Not checked, as asked.')];
      return (await import('./branch.js')).examineBranch(repository, typeof name === 'string' ? name : undefined);
    },
    model: () => examineModel(policy, options.model),
    sandbox: () => examineSandbox(policy),
    hooks: () => examineHooks(repository, policy),
  };
  for (const [part, look] of Object.entries(parts)) {
    try {
      yield [part, await look()];
    } catch (fault) {
      if (!(fault instanceof InputError)) throw fault;
      yield [part, [error(fault.message, fault.remedy)]];
    }
  }
}

function workingPolicy(repository: Repository): TextFile[] {
  const folder = join(repository.dir, POLICY_FOLDER);
  return (existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [])
    .filter((name) => /\.ya?ml$/i.test(name))
    .map((name) => `${POLICY_FOLDER}/${name.replaceAll('\\', '/')}`)
    .map((path) => ({ path, text: readIn(repository, path) ?? '' }));
}

function examinePolicy({ dir }: Repository, policy: Policy): Diagnosis[] {
  requireSound(policy);
  const { config, notes, contract } = policy;
  const lost = notes.flatMap(({ path, value }) =>
    value.files
      .filter((file) => !/[*?{]/.test(file) && !existsSync(join(dir, file)))
      .map((file) => error(`${path} names \`${file}\`, which is not there.`, 'Restore the file, or correct the note.')),
  );
  return [
    ok(`The policy is valid: ${count(notes.length, 'invariant')} and ${contract ? 'a' : 'no'} contract.`),
    ...lost,
    ...(notes.length > 0 ? [] : [note('Nothing is protected yet.', 'After a security fix, run `sayso protect`.')]),
    ...(config.enforce ? [] : [note('sayso only reports.', `To block, set \`enforce: true\` in ${CONFIG_PATH}.`)]),
  ];
}

async function examineHistory(repository: Repository, files: TextFile[]): Promise<Diagnosis[]> {
  if (!(await repository.commitOf('HEAD'))) return [note('There is no commit yet.')];
  const binding = await policyFiles(new Tree(repository, await defaultBranch(repository)));
  const spelled = (list: TextFile[]) =>
    list
      .map(({ path, text }) => `${path}\0${text.replaceAll('\r\n', '\n')}`)
      .sort()
      .join('\0');
  const isShallow = (await repository.run(['rev-parse', '--is-shallow-repository'])) === 'true';
  return [
    isShallow
      ? warning(
          'The clone is shallow, so a review here may not find where a change starts.',
          'Run `git fetch --unshallow`.',
        )
      : ok('The history is whole, and the default branch is known.'),
    ...(spelled(binding) === spelled(files)
      ? []
      : [
          note(
            `${POLICY_FOLDER}/ differs from the default branch's, which is the one that binds.`,
            'Commit and merge it.',
          ),
        ]),
  ];
}

async function examineModel({ config }: Policy, model?: ModelOptions): Promise<Diagnosis[]> {
  if (!model)
    return [note('Not checked.', 'To try one, pass --model NAME with OPENAI_BASE_URL and OPENAI_API_KEY set.')];
  const { createReviewer } = await import('../../reviewer/reviewer.js');
  const question = { prompt, data: [], answer: z.object({ ready: z.boolean() }), fresh: true };
  const answer = await createReviewer(model, config.model).ask(question);
  return [
    answer.ok
      ? ok(`${model.name} answers in the form that sayso needs.`)
      : error(answer.failure.cause, answer.failure.remedy),
  ];
}

function examineSandbox({ config }: Policy): Diagnosis[] {
  const { description, hidesSecrets } = isolationOf(config.boundary);
  const message = `On this machine, tests get ${description}.`;
  if (hidesSecrets) return [ok(message)];
  const level = config.boundary.sandbox === 'required' ? error : warning;
  return [level(message, 'Install bubblewrap and allow user namespaces. Probes and repair do not run without it.')];
}
