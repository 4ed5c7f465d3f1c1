import type { Location, Log, Result } from 'sarif';
import { catalogue } from '../checks/catalogue.js';
import type { Evidence, Finding, Report } from '../report/schema.js';
import { whereIs } from './evidence.js';
import { urlPath } from './markup.js';
import { oneLine, printableJson } from './printable.js';

// In a SARIF message, square brackets make a link and braces a placeholder.
const message = (text: string) => ({
  text: oneLine(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

export function renderSarif(report: Report): string {
  const rules = catalogue
    .filter(({ id }) => report.findings.some(({ rule }) => rule === id))
    .map(({ id, check, severity, summary, remedy }) => ({
      id,
      shortDescription: { text: summary },
      help: { text: remedy },
      defaultConfiguration: { level: severity },
      properties: { tags: [check] },
    }));
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'sayso', version: report.provenance.sayso, rules } },
        automationDetails: { id: 'sayso/' },
        invocations: [
          {
            executionSuccessful: report.gaps.length === 0,
            toolExecutionNotifications: report.gaps.map(({ cause, remedy }) => ({
              level: 'error',
              message: message(`${cause} ${remedy}`),
            })),
          },
        ],
        results: report.findings.map((finding) => result(finding, report)),
      },
    ],
  };
  return printableJson(log);
}

function result(finding: Finding, { symbols }: Report): Result {
  const { id, rule, severity, said, remedy, evidence, accepted } = finding;
  const inHead = evidence.find(({ source }) => source === 'code');
  const symbol = symbols.find(({ file, name }) => `${file}::${name}` === finding.symbol);
  // GitHub rejects a whole upload for one result with no file, so a finding in a log is pinned to the policy.
  const anchor = inHead ??
    (symbol && { path: symbol.file, line: symbol.startLine }) ??
    evidence.find(({ source }) => source === 'base') ?? { path: '.sayso/config.yml' };
  const text = [
    finding.message,
    said && `The agent said: "${said}"`,
    !inHead && evidence[0] && `See ${whereIs(evidence[0])}.`,
    remedy,
  ];
  return {
    ruleId: rule,
    level: severity,
    message: message(text.filter(Boolean).join(' ')),
    locations: [location(anchor)],
    relatedLocations: evidence
      .filter((piece) => piece !== inHead && piece.source === 'code')
      .map((piece, id) => ({ id, ...location(piece) })),
    // The only fingerprint that GitHub reads.
    partialFingerprints: { primaryLocationLineHash: id },
    suppressions: accepted && [
      { kind: 'external', status: 'accepted', justification: `${accepted.by}: ${accepted.reason}` },
    ],
  };
}

const location = ({ path = '', line = 1 }: Pick<Evidence, 'path' | 'line'>): Location => ({
  physicalLocation: { artifactLocation: { uri: urlPath(path) }, region: { startLine: line } },
});
