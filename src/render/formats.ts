import type { Report } from '../report/schema.js';

type Renderer = (report: Report) => string;

/** What `--format` chooses from. Each is loaded when it is chosen. */
export const formats = {
  async text() {
    const { renderText } = await import('./text.js');
    return (report) => renderText(report, { colour: process.stdout.isTTY && process.stdout.hasColors() });
  },
  json: async () => (await import('./printable.js')).printableJson,
  markdown: async () => (await import('./comment.js')).renderComment,
  sarif: async () => (await import('./sarif.js')).renderSarif,
  html: async () => (await import('./html/page.js')).renderHtml,
} satisfies Record<string, () => Promise<Renderer>>;

export type Format = keyof typeof formats;
