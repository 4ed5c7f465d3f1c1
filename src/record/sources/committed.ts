import { resolve } from 'node:path';
import { InputError } from '../../errors.js';
import type { Tree } from '../../git/tree.js';
import type { Transcript } from '../steps/transcript.js';
import { readFromGit } from './blobs.js';

/** Where `sayso attach` puts a log. */
export const LOG_FOLDER = '.sayso/logs';

const LOG_TYPE = /\.(?:jsonl|ndjson|traj)(?:\.gz)?$/i;
/** Other files have these endings too, so the name must say more. */
const GENERAL_TYPE = /\.(?:json|log|txt|md)(?:\.gz)?$|\.zip$/i;
const LOG_NAME =
  /(?:^|[/._-])(?:logs?|transcripts?|traj|trajector(?:y|ies)|sessions?|rollout|runs?|execution|conversation|history)[/._-]/i;
const SAYS_SO = /(?:^|\/)\.?(?:agent|ai)[._-]?(?:logs?|runs?|sessions?|transcripts?)\b|^\.aider\.chat\.history\.md$/i;
const FIXTURE =
  /(?:^|[/._-])(?:tests?|testing|test-?data|specs?|e2e|fixtures?|examples?|samples?|mocks?|snapshots?|goldens?|cassettes?|demos?|demonstrations|corpus|data|datasets?|evals?|bench(?:marks?)?|vendor|node_modules)[/._-]/i;

/**
 * The files of a change that are the record of its own making. A project may also keep logs as fixtures or data,
 * so outside a folder named for it a log counts only if its run worked on another file of the change.
 */
export async function committedLogs(head: Tree, paths: string[], given: Transcript[]) {
  const found = { logs: [] as Transcript[], files: [] as string[], notices: [] as string[] };
  const named = new Set(given.map(({ path }) => resolve(path)));
  for (const path of paths) {
    const isAttached = path.startsWith(`${LOG_FOLDER}/`);
    if (named.has(resolve(head.repository.dir, path))) found.files.push(path);
    else if (isAttached || mayBeLog(path)) {
      try {
        const logs = await readFromGit(head.repository, path, [`${head.commit}:${path}`]);
        if (!isAttached && !logs.some((log) => isOfChange(log, path, paths))) continue;
        found.logs.push(...logs);
        found.files.push(path);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (isAttached) found.notices.push(`${error.message} It was not used as a log.`);
      }
    }
  }
  return found;
}

const mayBeLog = (path: string) =>
  (LOG_TYPE.test(path) || (GENERAL_TYPE.test(path) && LOG_NAME.test(path))) && !FIXTURE.test(path);

function isOfChange({ steps }: Transcript, own: string, paths: string[]): boolean {
  const calls = steps.filter((step) => step.kind === 'tool');
  if (calls.length > 0 && SAYS_SO.test(own)) return true;
  const names = new Set(paths.filter((path) => path !== own).map((path) => path.split('/').at(-1)));
  return calls
    .filter(({ role }) => role === 'edit' || role === 'shell')
    .flatMap(({ command = '', files = [] }) => [command, ...files.map(({ path }) => path)])
    .some((text) => [text.split(/[/\\]/).at(-1), ...text.split(/[\s/\\'";<>|&()]+/)].some((word) => names.has(word)));
}
