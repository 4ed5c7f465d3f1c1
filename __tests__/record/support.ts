import { gatherRecord } from '../../src/record/gather.js';

export const jsonl = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const readRecord = (...texts) =>
  gatherRecord({ logs: texts.map((text, index) => ({ path: `log${index}`, bytes: Buffer.from(text) })) });

export const readLog = async (text) => (await readRecord(text)).logs[0];

/** One line a step: `prose Done.`, `shell npm test → 1`, `edit a.js → ok`. */
export const outline = ({ steps }) =>
  steps.map((step) => {
    const who = step.subagent ? `${step.subagent}: ` : '';
    if (step.kind !== 'tool') return `${who}${step.kind} ${step.text}`;
    const subject = step.command ?? step.files?.map(({ path }) => path).join(' ') ?? step.tool;
    return `${who}${step.role} ${subject} → ${step.exitCode ?? step.outcome}`;
  });

/** A Claude Code session. Each entry is `[role, content, other fields]`. */
export const claude = (entries, common = {}) =>
  jsonl(
    ...entries.map(([type, content, { message, ...rest } = {} as any], index) => ({
      uuid: `${common['agentId'] ?? 'main'}-${index}`,
      parentUuid: null,
      sessionId: 'session',
      cwd: '/repo',
      type,
      message: { role: type, content, ...message },
      ...common,
      ...rest,
    })),
  );

export const use = (id, name, input, rest = {}) => ['assistant', [{ type: 'tool_use', id, name, input }], rest];

export const answer = (id, content, is_error = false, rest = {}) => [
  'user',
  [{ type: 'tool_result', tool_use_id: id, content, is_error }],
  rest,
];

export const bash = (command, output = '', isError = false) => [
  use(command, 'Bash', { command }),
  answer(command, output, isError),
];
