import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { zipSync } from 'fflate';
import { root } from '../cli.js';
import { gitEnv, scratch } from '../repo.js';
import { REPOSITORY } from './state.js';

export interface Step {
  serverUrl: string;
  event: string;
  payload: unknown;
  run: { id: number; path: string; run_attempt?: number };
  job: string;
  inputs: Record<string, string>;
  workspace?: string;
  onStart?: (child: ChildProcess) => void;
}

/** The pairs in a file such as `GITHUB_OUTPUT`. The last value of a name counts. */
const pairsIn = (path: string): Record<string, string> =>
  Object.fromEntries(
    [...readFileSync(path, 'utf8').matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm)].map(([, name, , value]) => [name, value]),
  );

export function zipFolder(folder: string): Uint8Array {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return zipSync(Object.fromEntries(files.map((name) => [name, new Uint8Array(readFileSync(join(folder, name)))])));
}

/** Runs the built Action as a runner does, with its post step where that has anything to do. */
export async function runStep({ serverUrl, event, payload, run, job, inputs, workspace, onStart }: Step) {
  const temp = scratch({ 'event.json': JSON.stringify(payload), output: '', state: '', summary: '' });
  const env = {
    ...gitEnv,
    PATH: process.env.PATH,
    HOME: temp,
    RUNNER_TEMP: temp,
    GITHUB_WORKSPACE: workspace ?? scratch(),
    GITHUB_SERVER_URL: serverUrl,
    GITHUB_API_URL: `${serverUrl}/api/v3`,
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_EVENT_NAME: event,
    GITHUB_EVENT_PATH: join(temp, 'event.json'),
    GITHUB_WORKFLOW: run.path,
    GITHUB_WORKFLOW_REF: `${REPOSITORY}/${run.path}@refs/heads/main`,
    GITHUB_JOB: job,
    GITHUB_RUN_ID: String(run.id),
    GITHUB_RUN_ATTEMPT: String(run.run_attempt ?? 1),
    GITHUB_OUTPUT: join(temp, 'output'),
    GITHUB_STATE: join(temp, 'state'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    ...Object.fromEntries(Object.entries(inputs).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
  };
  const start = async (state: Record<string, string>, onStart?: Step['onStart']) => {
    const saved = Object.fromEntries(Object.entries(state).map(([name, value]) => [`STATE_${name}`, value]));
    const child = spawn(process.execPath, [`${root}dist/action.js`], {
      cwd: env.GITHUB_WORKSPACE,
      env: { ...env, ...saved },
    });
    onStart?.(child);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { status, log: stdout + stderr };
  };
  const main = await start({}, onStart);
  const state = pairsIn(env.GITHUB_STATE);
  if (state.owed) await start(state);
  const outputs = pairsIn(env.GITHUB_OUTPUT);
  return {
    ...main,
    outputs,
    summary: readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8'),
    report: outputs.report && JSON.parse(readFileSync(outputs.report, 'utf8')),
    folder: join(temp, inputs.name ?? 'sayso'),
  };
}
