import type { Moment } from '../../report/schema.js';
import { html, words, type Html } from './template.js';

const MAX_LANES = 8;

export const stepAnchor = (timeline: Moment[], log?: string, step?: number): string | undefined => {
  const index = timeline.findIndex((moment) => moment.log === log && moment.step === step);
  return index < 0 ? undefined : `step-${index}`;
};

/** The run, with a bar beside the steps during which each obligation was open. */
export function renderTimeline(timeline: Moment[]): Html {
  const spans = timeline.flatMap(({ opened }, from) =>
    opened.map((label) => {
      const to = timeline.findIndex(({ closed }, index) => index >= from && closed.includes(label));
      return { label, from, to: to < 0 ? Infinity : to };
    }),
  );
  const tone = ({ to }: { to: number }) => (to === Infinity ? 'error' : 'pass');
  const lanes = spans.toSorted((a, b) => Number(b.to === Infinity) - Number(a.to === Infinity)).slice(0, MAX_LANES);
  const rows = timeline.map(({ step, kind, summary, failed, closed }, index) => {
    const bars = lanes.map((span) => html`<i class="${span.from <= index && index <= span.to && tone(span)}"></i>`);
    const opens = spans
      .filter(({ from }) => from === index)
      .map((span) => mark(tone(span), span.to === Infinity ? 'opened, never closed' : 'opened', span.label));
    const isWords = ['user', 'prose', 'reasoning'].includes(kind);
    return html`<li id="step-${index}">
      <p class="soft">${step}</p>
      <span class="lanes" aria-hidden="true">${bars}</span>
      <div>
        <p><small>${kind}${failed && ', failed'}</small> ${isWords ? words(summary) : html`<code>${summary}</code>`}</p>
        ${opens}${closed.map((label) => mark('pass', 'closed', label))}
      </div>
    </li>`;
  });
  return html`<ol class="timeline">${rows}</ol>`;
}

const mark = (tone: string, event: string, label: string) =>
  html`<p class="${tone}"><span class="label">${event}</span> ${words(label)}</p>`;
