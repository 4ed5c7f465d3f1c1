import type { Acceptance, BoundaryResult, Claim, Evidence, Finding, Gap, Repair, Report } from '../../report/schema.js';
import { title } from '../finding.js';
import { byPlace, whereIs } from '../evidence.js';
import { coverage, headline } from '../headline.js';
import { excerpt } from '../printable.js';
import { style } from './style.js';
import { Html, html, words } from './template.js';
import { renderTimeline, stepAnchor } from './timeline.js';

/** The whole report as one file, with no script and nothing to load. */
export function renderHtml(report: Report): string {
  const { findings, gaps, repairs, claims, boundary, timeline, symbols } = report;
  const order = ['refuted', 'confirmed', 'unverified'];
  const sorted = claims.toSorted((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict));
  const sections = Object.entries({
    Findings: [
      ...findings.map((finding) => findingCard(finding, report)),
      ...gaps.map(gapCard),
      ...repairs.map(repairCard),
    ],
    Claims: sorted.map((claim) => claimCard(claim, report)),
    'Boundary tests': boundary.map(boundaryCard),
    'The run': timeline.length > 0 ? [renderTimeline(timeline)] : [],
    'Changed code': symbols.map(
      ({ file, name, change, startLine }) =>
        html`<p><code>${name}</code> <small>${change} · ${file}:${startLine}</small></p>`,
    ),
    Provenance: [provenance(report)],
  }).filter(([, content]) => content.length > 0);
  const anchor = (name: string) => name.toLowerCase().replace(' ', '-');
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>sayso · ${headline(report)}</title>
        ${new Html(`<style>${style}</style>`)}
      </head>
      <body>
        <header class="${report.verdict}">
          <p class="soft">sayso</p>
          <h1>${headline(report)}</h1>
          <p>${coverage(report).join(' · ')}</p>
          ${report.notices.map((notice) => html`<p class="soft">${words(notice)}</p>`)}
          <nav aria-label="Sections">${sections.map(([name]) => html`<a href="#${anchor(name)}">${name}</a>`)}</nav>
        </header>
        <main>${sections.map(([name, content]) => html`<section id="${anchor(name)}"><h2>${name}</h2>${content}</section>`)}</main>
      </body>
    </html>`.markup;
}

function quote(evidence: Evidence, { timeline }: Report): Html {
  const step = evidence.source === 'log' && stepAnchor(timeline, evidence.path, evidence.step);
  const caption = step ? html`<a href="#${step}">${whereIs(evidence)}</a>` : whereIs(evidence);
  return html`<figure><figcaption>${caption}</figcaption>${block(excerpt(evidence.quote, 20).join('\n'))}</figure>`;
}

const block = (text?: string) => text !== undefined && html`<pre>${text}</pre>`;

const labelled = (label: string, text?: string) => !!text && html`<p><b>${label}:</b> ${words(text)}</p>`;

const acceptance = (accepted?: Acceptance) => accepted && labelled(`Accepted by ${accepted.by}`, accepted.reason);

const card = (
  tone: string,
  label: string,
  heading: string,
  id: string,
  ...content: (Html | Html[] | false | undefined)[]
) =>
  html`<article class="${tone}"><h3><span class="label">${label}</span> ${words(heading)} <small>${id}</small></h3>${content}</article>`;

const findingCard = (finding: Finding, report: Report) =>
  card(
    finding.accepted ? 'note' : finding.severity,
    finding.severity,
    title(finding.rule),
    finding.id,
    labelled('The agent said', finding.said),
    labelled('The evidence shows', finding.message),
    byPlace(finding.evidence).map((piece) => quote(piece, report)),
    labelled('Unguarded path', finding.route?.map(({ name }) => `\`${name}\``).join(' → ')),
    labelled('What to do', finding.remedy),
    block(finding.snippet),
    acceptance(finding.accepted),
  );

const gapCard = ({ id, cause, remedy, accepted }: Gap) =>
  card('incomplete', 'not checked', cause, id, labelled('What to do', remedy), acceptance(accepted));

const repairCard = ({ finding, outcome, detail, patch, protect }: Repair) =>
  card(outcome === 'none' ? 'note' : 'pass', `repair: ${outcome}`, detail, finding, block(patch), block(protect));

const boundaryCard = ({ id, status, invariant, reason, detail, output }: BoundaryResult) =>
  card(
    status,
    status,
    invariant,
    id,
    labelled('Reason', reason),
    labelled('This run', detail),
    output !== '' && html`<details><summary>Output</summary>${block(output)}</details>`,
  );

const claimCard = (claim: Claim, report: Report) =>
  html`<article class="sides ${claim.verdict}">
    <div>
      <span class="label">${claim.verdict}</span>
      <small>${claim.kind} · ${claim.origin ? whereIs(claim.origin) : 'assumed in silence'} · by the ${claim.by}</small>
      <blockquote>${words(claim.text)}</blockquote>
    </div>
    <div>
      <p>${words(claim.reason)}</p>
      ${byPlace(claim.evidence).map((piece) => quote(piece, report))}
    </div>
  </article>`;

function provenance({ provenance: { sayso, base, head, model, policy, logs }, agents, isolation }: Report): Html {
  const rows = [
    ...Object.entries({
      Version: sayso,
      Base: base,
      Head: head,
      Agents: agents.join(', '),
      Model: model,
      Isolation: isolation,
      Policy: policy,
    }),
    ...logs.map(({ path, format, sha256 }) => ['Log', `${path} (${format}) ${sha256}`]),
  ];
  return html`<dl>${rows.map(([name, value]) => !!value && html`<dt>${name}</dt><dd><code>${value}</code></dd>`)}</dl>`;
}
