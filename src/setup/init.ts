import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, messageOf } from '../errors.js';
import type { Repository } from '../git/repository.js';
import { CONFIG_PATH } from '../policy/files.js';
import { startingConfig } from './config.js';
import type { Survey } from './survey.js';
import {
  defaultWorkflow,
  hardenedReviewWorkflow,
  hardenedTestWorkflow,
  PLACEHOLDER,
  TEST_WORKFLOW,
  WORKFLOWS_FOLDER,
} from './workflows.js';

export interface InitChoices {
  action?: string;
  hardened?: boolean;
  reportOnly?: boolean;
  model?: string;
}

/** The files of a set-up, by path. */
export function plannedFiles({ install, test }: Survey, choices: InitChoices): Record<string, string> {
  const { action = PLACEHOLDER, hardened, reportOnly, model } = choices;
  if (!/^([\w.-]+\/[\w./-]+@[\w./-]+|\.\/[\w./-]*)$/.test(action)) {
    throw new InputError(`"${action}" does not name an Action.`, `Write it as ${PLACEHOLDER}.`);
  }
  const workflow = { action, model, install };
  return {
    [`${WORKFLOWS_FOLDER}/sayso.yml`]: (hardened ? hardenedReviewWorkflow : defaultWorkflow)(workflow),
    ...(hardened && { [`${WORKFLOWS_FOLDER}/${TEST_WORKFLOW}`]: hardenedTestWorkflow(workflow) }),
    [CONFIG_PATH]: startingConfig({ test, enforce: !reportOnly }),
  };
}

/** Writes a file unless it is there, under either spelling of YAML's extension. Says whether it did. */
export function writeNew({ dir }: Repository, path: string, text: string): boolean {
  const target = join(dir, path);
  try {
    if ([target, target.replace(/yml$/, 'yaml')].some((name) => lstatSync(name, { throwIfNoEntry: false })))
      return false;
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, text, { flag: 'wx' });
    return true;
  } catch (error) {
    throw new InputError(`${path} could not be written: ${messageOf(error)}.`, 'Clear the way, and run init again.');
  }
}

/** What only a person can do, as numbered steps. */
export function nextSteps({ action, hardened, model }: InitChoices, hasOwners: boolean): string {
  const where = hardened ? 'the environment' : 'Settings > Secrets and variables > Actions';
  const steps = [
    !action &&
      `Replace ${PLACEHOLDER} in the workflow${hardened ? 's' : ''} with your copy of sayso and a commit of it.`,
    hardened && 'In Settings > Environments, create `sayso` and limit it to the default branch.',
    model && `Add the model's key to ${where} as the secret SAYSO_API_KEY.`,
    hardened &&
      'To post as your own App, add its variable SAYSO_APP_ID and its secret SAYSO_APP_KEY there.\n' +
        '   It needs to read actions and contents, and to write pull requests and commit statuses.',
    'Run `sayso replay` to see what the gate would have said of your last merges.',
    'Commit the files to the default branch, and open any pull request so that GitHub sees the statuses.',
    'In Settings > Rules > Rulesets, require the status checks sayso/security and sayso/boundary-tests' +
      (hardened ? ',\n   with your App as their source.' : '.'),
    hasOwners
      ? 'Require a review from code owners there too. CODEOWNERS already covers .sayso/ and the workflows.'
      : 'Require a review from code owners there too, and add to .github/CODEOWNERS:\n' +
        '     /.sayso/   @your-team\n' +
        '     /.github/  @your-team',
    'Run `sayso doctor` to check it all.',
  ];
  return steps
    .filter(Boolean)
    .map((step, index) => `${index + 1}. ${step}`)
    .join('\n');
}
