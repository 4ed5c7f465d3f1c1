import { InputError } from '../errors.js';
import { formats, type Format } from '../render/formats.js';
import type { Report } from '../report/schema.js';
import { keepSecret } from '../report/secrets.js';
import { exitStatus } from '../report/verdict.js';
import type { ReviewOptions } from '../review.js';
import type { ModelOptions } from '../reviewer/reviewer.js';
import { cacheFolder } from '../support/cache-folder.js';
import { print, progress, readText, type Values } from './command.js';

export const repoFlag = { repo: { value: 'DIR', help: 'The repository. Default: the current one.' } } as const;

export const rangeFlags = {
  ...repoFlag,
  base: { value: 'REF', help: 'The change starts at the merge base with this ref. Default: the default branch.' },
  head: { value: 'REF', help: 'The change ends here. Default: the working tree.' },
} as const;

export const modelFlags = {
  model: { value: 'NAME', help: 'Turns the reviewer model on, with OPENAI_BASE_URL and OPENAI_API_KEY.' },
  cache: { value: 'DIR', help: "Where the model's answers are kept. Default: sayso in the user's cache folder." },
  'no-cache': { help: 'Asks the model again, and keeps no answer.' },
} as const;

export const latestLogFlag = {
  'latest-log': { help: "Takes the agent's latest run in this repository from this machine." },
};

export const contractFlag = {
  contract: { value: 'FILE', help: "A contract to use in place of the base branch's." },
} as const;

export const formatFlag = { format: { value: 'F', help: 'text (default), json, markdown, sarif or html.' } } as const;

export const reviewFlags = {
  ...rangeFlags,
  body: { value: 'FILE', help: "The pull request's description." },
  log: { value: 'PATH', multiple: true, help: 'An agent log, a folder, a glob or an archive of them. Repeatable.' },
  ...latestLogFlag,
  scanner: { value: 'FILE', multiple: true, help: 'SARIF from CodeQL, Semgrep or another scanner. Repeatable.' },
  ...contractFlag,
  ...modelFlags,
} as const;

export function modelOptions(flags: Values<typeof modelFlags>): ModelOptions | undefined {
  const { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: apiKey } = process.env;
  keepSecret(apiKey);
  if (!flags.model) return undefined;
  const cacheDir = flags['no-cache'] ? undefined : (flags.cache ?? cacheFolder('sayso'));
  return { name: flags.model, baseUrl, apiKey, cacheDir };
}

export function reviewOptions(flags: Values<typeof reviewFlags>): ReviewOptions {
  const { repo, base, head, body, contract } = flags;
  return {
    repo,
    base,
    head,
    body: body && readText(body, '--body'),
    logs: flags.log,
    latestLog: flags['latest-log'],
    scanners: flags.scanner,
    contract: contract === undefined ? undefined : { path: contract, text: readText(contract, '--contract') },
    model: modelOptions(flags),
    onProgress: progress,
  };
}

/** Checks `--format` before any work is done. The function returned prints a report and gives its exit status. */
export async function reportPrinter({ format = 'text' }: Values<typeof formatFlag>) {
  const name = format.toLowerCase();
  if (!Object.hasOwn(formats, name)) {
    throw new InputError(`"${format}" is not a format.`, `Use one of ${Object.keys(formats).join(', ')}.`);
  }
  const render = await formats[name as Format]();
  return (report: Report): number => {
    print(render(report));
    return exitStatus(report);
  };
}
