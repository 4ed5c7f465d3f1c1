import { existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import * as core from '@actions/core';
import { context } from '@actions/github';
import { defaults } from '@actions/github/lib/utils';
import { InputError } from '../../errors.js';
import { shortId } from '../../report/digest.js';
import { keepSecret } from '../../report/secrets.js';
import { connect, type GitHub } from '../client.js';

const MODES = ['all', 'review', 'test', 'repair'] as const;

/** The job that the Action runs in. */
export interface Job {
  github: GitHub;
  inputs: ReturnType<typeof readInputs>;
  event: string;
  payload: unknown;
  /** The workflow came with the pull request, so its code may run here. Other events hold the repository's secrets. */
  isPullsOwn: boolean;
  /** The same on every run of this job, and different for any other. */
  key: string;
  /** The name of the workflow's file. */
  workflow: string;
  runId: number;
  isRerun: boolean;
  runUrl: string;
  workspace: string;
  temp: string;
  /** What the workflow keeps as an artifact. */
  folder: string;
}

export function readJob(): Job {
  const { RUNNER_TEMP, GITHUB_WORKSPACE, GITHUB_WORKFLOW_REF = '' } = process.env;
  const { eventName: event, payload, serverUrl, apiUrl, runId, runAttempt } = context;
  const inputs = readInputs();
  // The toolkit's transport knows a self-hosted runner's proxy.
  const transport = defaults.request?.fetch as typeof fetch;
  const github = connect({ serverUrl, apiUrl, ...context.repo, token: inputs.token }, transport);
  const temp = RUNNER_TEMP || mkdtempSync(join(tmpdir(), 'sayso-'));
  const folder = join(temp, inputs.name);
  mkdirSync(folder, { recursive: true });
  return {
    github,
    inputs,
    event,
    payload,
    isPullsOwn: event === 'pull_request' || event === 'merge_group',
    key: shortId(context.workflow, context.job, inputs.name),
    workflow: basename(GITHUB_WORKFLOW_REF.split('@refs/')[0]!),
    runId: runId || 0,
    isRerun: runAttempt > 1,
    runUrl: `${github.url}/actions/runs/${runId}/attempts/${runAttempt || 1}`,
    workspace: checkoutIn(GITHUB_WORKSPACE || '.', inputs.path),
    temp,
    folder,
  };
}

function checkoutIn(workspace: string, path?: string): string {
  if (path === undefined) return workspace;
  if (existsSync(resolve(workspace, path, '.git'))) return resolve(workspace, path);
  throw new InputError(`There is no checkout at \`${path}\`.`, 'Give `path` as the checkout step has it.');
}

function readInputs() {
  const text = (name: string) => core.getInput(name) || undefined;
  const lines = (name: string) => core.getMultilineInput(name).filter(Boolean);
  const mode = MODES.find((mode) => mode === (text('mode') ?? 'all').toLowerCase());
  if (!mode) throw new InputError(`"${text('mode')}" is not a mode.`, `Use one of ${MODES.join(', ')}.`);
  const name = text('name') ?? 'sayso';
  if (!/^\w[\w.-]{0,60}$/.test(name))
    throw new InputError(`"${name}" cannot be a name.`, 'Use letters, digits and dashes.');
  if (text('shard') && mode !== 'test') {
    throw new InputError('`shard` needs `mode: test`.', 'Run the shards in a matrix, and one review job after them.');
  }
  const apiKey = text('api-key') ?? (process.env.OPENAI_API_KEY || undefined);
  keepSecret(apiKey);
  return {
    mode,
    name,
    token: text('github-token'),
    model: text('model'),
    apiKey,
    baseUrl: text('base-url') ?? (process.env.OPENAI_BASE_URL || undefined),
    logs: lines('log'),
    logArtifacts: lines('log-artifact'),
    scanners: lines('scanner'),
    junit: lines('junit'),
    path: text('path'),
    shard: text('shard'),
    tests: text('tests'),
    testWorkflow: text('test-workflow'),
  };
}
