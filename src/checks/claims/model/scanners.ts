import type { FindingDraft, GapDraft } from '../../../report/rule.js';
import type { Evidence } from '../../../report/schema.js';
import { groupBy } from '../../../support/group-by.js';
import { uniqueBy } from '../../../support/unique-by.js';
import type { Subject } from '../../subject.js';
import { rules } from './rules.js';
import { readSarif } from './sarif.js';
import type { Warning } from './types.js';

const MAX_FLOW_STEPS = 12;

/** The scanners' live warnings that stand in a changed symbol, or flow through one. */
export async function scan({ scanners, change, range }: Subject): Promise<{ warnings: Warning[]; gaps: GapDraft[] }> {
  if (scanners.length === 0) return { warnings: [], gaps: [] };
  const scans = (await Promise.all(scanners.map(readSarif))).flat();
  const files = new Set(await range.head.list());
  const live = change.symbols.filter(({ after }) => after && !after.isTest);
  const symbolsByFile = groupBy(live, ({ current }) => current.file);
  const innermost = ({ path, line }: { path: string; line: number }) =>
    (symbolsByFile.get(path) ?? [])
      .filter(({ current }) => current.startLine <= line && line <= current.endLine)
      .sort((a, b) => a.current.text.length - b.current.text.length)[0];
  const cite = async ({ path, line }: { path: string; line: number }): Promise<Evidence> => {
    const quote = (await range.head.read(path))?.split('\n', line)[line - 1]?.trim() ?? '';
    return { source: 'code', path, line, quote };
  };

  const warnings = new Map<string, Warning>();
  for (const { tool, results } of scans) {
    for (const { rule, message, places: given } of results) {
      const found = given.map(({ path, line }) => ({ path: inRepository(path, files), line }));
      const places = uniqueBy(found, (place) => `${place.path}:${place.line}`);
      const symbol = places.map(innermost).find(Boolean);
      if (!symbol) continue;
      const evidence = (await Promise.all(places.slice(0, MAX_FLOW_STEPS).map(cite))).filter(({ quote }) => quote);
      const warning = { tool, rule, message: message.trim(), symbol, evidence };
      if (evidence.length > 0) warnings.set(keyOf(warning), warning);
    }
  }
  const gaps = scans
    .filter(({ finished }) => !finished)
    .map(({ tool }) => ({
      key: `scanner-failed:${tool}`,
      cause: `The SARIF of \`${tool}\` says that its scan did not finish.`,
      remedy: "Mend the scanner's run, and review again.",
    }));
  return { warnings: [...warnings.values()], gaps };
}

/** An absolute path is that of another checkout, so its longest end that is one of our files is taken. */
function inRepository(path: string, files: Set<string>): string {
  if (!path.startsWith('/')) return path;
  const parts = path.split('/');
  return parts.map((_, from) => parts.slice(from).join('/')).find((end) => files.has(end)) ?? path;
}

const keyOf = ({ tool, rule, symbol, evidence }: Warning) =>
  [tool, rule, symbol.current.id, evidence[0]?.quote].join('\n');

export const describe = ({ tool, rule, symbol, message }: Warning): string =>
  `${tool} reports \`${rule}\` in \`${symbol.current.name}\`: ${message}`;

export const noteOn = (warning: Warning): FindingDraft => ({
  rule: rules['scanner-warning'],
  key: keyOf(warning),
  message: describe(warning),
  symbol: warning.symbol.current.id,
  evidence: warning.evidence,
});
