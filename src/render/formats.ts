import type { Report } from '../report/schema.js';

const json = (report: Report) => JSON.stringify(report, null, 2);

export const renderers = { text: json, json, markdown: json, sarif: json, html: json };
export type Format = keyof typeof renderers;
