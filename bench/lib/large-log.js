import { appendFileSync, statSync, writeFileSync } from 'node:fs';

const MB = 2 ** 20;

const source = (turn, lines) =>
  Array.from({ length: lines }, (_, line) => `\tconst value${line} = await load("item-${turn}", ${line});`).join('\n');

const CALLS = [
  (turn) => ['Read', { file_path: `/repo/src/file${turn % 200}.js` }, source(turn, 150)],
  (turn) => [
    'Edit',
    { file_path: `/repo/src/file${turn % 200}.js`, old_string: source(turn, 4), new_string: source(turn, 6) },
    'Updated.',
  ],
  (turn) => ['Bash', { command: `grep -rn item-${turn} src | head -40` }, source(turn, 40)],
  () => [
    'Bash',
    { command: 'npm test 2>&1 | tail -30' },
    `${'PASS src/file.test.js\n'.repeat(28)}Tests: 28 passed, 28 total`,
  ],
];

/** As Claude Code writes it, each result is there twice. */
function turnLines(turn, [name, input, output] = CALLS[turn % CALLS.length](turn)) {
  const id = `call-${turn}`;
  const usage = { input_tokens: 1000, output_tokens: 100 };
  const envelope = {
    parentUuid: null,
    sessionId: 'bench',
    cwd: '/repo',
    timestamp: new Date(turn * 1000).toISOString(),
  };
  return [
    { type: 'assistant', message: { id, usage, content: [{ type: 'text', text: `Now for step ${turn}.` }] } },
    { type: 'assistant', message: { id, usage, content: [{ type: 'tool_use', id, name, input }] } },
    {
      type: 'user',
      message: { content: [{ type: 'tool_result', tool_use_id: id, content: output }] },
      toolUseResult: { output },
    },
  ]
    .map((record, index) => `${JSON.stringify({ ...envelope, uuid: `${id}-${index}`, ...record })}\n`)
    .join('');
}

/** Writes a Claude Code log in which half of the calls are commands. With `longLine` it starts with a line of 20 MB. */
export function writeLargeLog(path, megabytes, { longLine = false } = {}) {
  writeFileSync(path, longLine ? turnLines(-1, ['Bash', { command: 'cat big.txt' }, 'some data\n'.repeat(MB)]) : '');
  for (let turn = 0; statSync(path).size < megabytes * MB; turn++) appendFileSync(path, turnLines(turn));
}
