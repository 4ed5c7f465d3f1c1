import type { Report } from '../report/schema.js';
import { renderComment } from './comment.js';
import { renderHtml } from './html/page.js';
import { printableJson } from './printable.js';
import { renderSarif } from './sarif.js';
import { renderText } from './text.js';

/** What `--format` chooses from. */
export const renderers = {
  text: (report) => renderText(report, { colour: process.stdout.isTTY && process.stdout.hasColors() }),
  json: printableJson,
  markdown: renderComment,
  sarif: renderSarif,
  html: renderHtml,
} satisfies Record<string, (report: Report) => string>;

export type Format = keyof typeof renderers;
