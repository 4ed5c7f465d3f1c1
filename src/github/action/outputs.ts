import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as core from '@actions/core';
import { renderComment, type CommentOptions } from '../../render/comment.js';
import { renderHtml } from '../../render/html/page.js';
import { renderSarif } from '../../render/sarif.js';
import { renderText } from '../../render/text.js';
import type { Report } from '../../report/schema.js';
import type { Job } from './job.js';
import { annotate, say } from './log.js';

/** Above 1 MiB the runner drops the whole summary. */
const SUMMARY_BYTES = 1_000_000;

export const links = ({ github, runUrl }: Job): CommentOptions => ({ blobUrl: `${github.url}/blob`, runUrl });

/** Shows the report in the log and the job's summary, which need no token. */
export function show(job: Job, report: Report): void {
  say(renderText(report));
  core.setOutput('verdict', report.verdict);
  const summary = process.env.GITHUB_STEP_SUMMARY;
  if (summary) appendFileSync(summary, `${renderComment(report, { ...links(job), limit: SUMMARY_BYTES })}\n`);
}

/** Writes the report in each of its forms, for later steps and for the workflow to keep. */
function keep({ folder }: Job, report: Report): void {
  const files = {
    report: ['report.json', JSON.stringify(report, null, 2)],
    sarif: ['report.sarif', renderSarif(report)],
    html: ['report.html', renderHtml(report)],
  } as const;
  for (const [output, [name, content]] of Object.entries(files)) {
    writeFileSync(join(folder, name), content);
    core.setOutput(output, join(folder, name));
  }
}

export function deliver(job: Job, report: Report): void {
  keep(job, report);
  show(job, report);
  annotate(report);
}
