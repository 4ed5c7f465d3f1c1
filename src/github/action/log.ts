import { randomUUID } from 'node:crypto';
import * as core from '@actions/core';
import { title } from '../../render/finding.js';
import { oneLine, printable } from '../../render/printable.js';
import type { Report } from '../../report/schema.js';
import { mask } from '../../report/secrets.js';
import { explain } from '../client.js';

/** The runner shows no more of one level for a step. */
const MAX_ANNOTATIONS = 10;

const safe = (text: string) => oneLine(mask(text));

/** Prints text that may come from the pull request, with the runner's commands switched off. */
export function say(text: string): void {
  const resume = randomUUID();
  process.stdout.write(`::stop-commands::${resume}\n${printable(mask(text))}\n::${resume}::\n`);
}

const warn = (text: string): void => core.warning(safe(text));

export function fail(text: string, status: number): void {
  core.error(safe(text));
  process.exitCode = status;
}

/** Runs a request whose failure must not stop the rest. `what` follows "could not". */
export async function attempt<T>(what: string, permission: string, request: () => Promise<T>): Promise<T | undefined> {
  try {
    return await request();
  } catch (error) {
    const { cause, remedy } = explain(error, permission);
    warn(`sayso could not ${what}: ${cause}. ${remedy}`);
    return undefined;
  }
}

/** Annotations need no token, so a fork's pull request gets them too. */
export function annotate({ findings, gaps, enforced }: Report): void {
  const annotations = [
    ...gaps
      .filter(({ accepted }) => !accepted)
      .map(({ cause, remedy }) => ({ severity: 'error', text: `${cause} ${remedy}`, title: 'Could not finish' })),
    ...findings
      .filter(({ severity, accepted }) => severity !== 'note' && !accepted)
      .map(({ severity, rule, message, remedy, evidence }) => {
        const inHead = evidence.find(({ source }) => source === 'code');
        // A removed line has no number in the head, so it gets its file alone.
        const place = inHead ?? evidence.find(({ source }) => source === 'base');
        const file = place?.path && oneLine(place.path);
        return { severity, text: `${message} ${remedy}`, title: title(rule), file, startLine: inHead?.line };
      }),
  ];
  for (const level of ['error', 'warning'] as const) {
    const shown = annotations.filter(({ severity }) => (enforced ? severity : 'warning') === level);
    for (const annotation of shown.slice(0, MAX_ANNOTATIONS)) core[level](safe(annotation.text), annotation);
  }
}
