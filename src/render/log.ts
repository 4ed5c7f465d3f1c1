import { stripVTControlCharacters } from 'node:util';
import { maskJson } from '../record/masking.js';
import { totalUsage } from '../record/read/merge.js';
import { clip } from '../record/steps/text.js';
import type { AgentRecord, Log, Step } from '../record/types.js';
import { mask } from '../report/secrets.js';
import { printable } from './printable.js';

const SHOWN_OUTPUT = 600;

const safeJson = (value: unknown) => JSON.stringify(maskJson(value)).replaceAll('##[', '##\\u005b');

/** The record's logs as JSON, in parts, one step a line. */
export function* logAsJson({ logs, steps }: AgentRecord): Generator<string> {
  const summary = {
    format: [...new Set(logs.map(({ format }) => format))].join(', '),
    usage: totalUsage(logs.map(({ usage }) => usage)) ?? { inputTokens: 0, outputTokens: 0 },
    logs: logs.map((log) => ({ ...log, steps: log.steps.length })),
  };
  yield `${safeJson(summary).slice(0, -1)},"steps":[`;
  for (const [index, step] of steps.entries()) yield safeJson(step) + (index < steps.length - 1 ? ',' : '');
  yield ']}';
}

/** The record's logs for a terminal, in parts. */
export function* logAsText({ logs }: AgentRecord): Generator<string> {
  for (const log of logs) {
    yield printable(mask(heading(log)));
    for (const step of log.steps) {
      const label = `${String(step.index).padStart(5)}  ${(step.kind === 'tool' ? step.role : step.kind).padEnd(9)} `;
      const who = step.subagent ? `(${mask(step.subagent)}) ` : '';
      yield (
        label +
        printable(stripVTControlCharacters(who + describe(step))).replaceAll(
          '\n',
          `\n${' '.repeat(label.length - 2)}| `,
        )
      );
    }
  }
}

function heading({ path, format, cwd, steps, usage, problems }: Log): string {
  const tokens = usage && `${usage.inputTokens} tokens in, ${usage.outputTokens} out`;
  const facts = [format, `${steps.length} steps`, cwd && `in ${cwd}`, tokens].filter(Boolean).join(', ');
  const lines = [`Log ${path}: ${facts}`, ...problems.map((problem) => `Warning: ${problem}`)];
  return lines.map((line) => line.replaceAll('\n', ' ')).join('\n');
}

function describe(step: Step): string {
  if (step.kind !== 'tool') return mask(step.text);
  const targets = [...new Set([...(step.files ?? []).map(({ path }) => path), ...(step.urls ?? [])])];
  const subject = targets.join(', ') || clip(JSON.stringify(maskJson(step.input)), SHOWN_OUTPUT);
  const call = step.command === undefined ? `${step.tool} ${subject}` : `$ ${step.command}`;
  const ending = step.exitCode === undefined ? step.outcome : `exit ${step.exitCode}`;
  const output = step.role === 'read' && step.outcome === 'ok' ? '' : clip(mask(step.output).trim(), SHOWN_OUTPUT);
  return `${mask(call)}  [${ending}]${output && `\n${output}`}`;
}
