import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { InputError } from '../../src/errors.js';
import { FORMATS } from '../../src/record/formats/all.js';
import { attachedLines } from '../../src/record/formats/attached.js';
import { quotableText } from '../../src/record/types.js';
import { RUN, samples } from './samples.js';
import { answer, bash, claude, jsonl, outline, readLog, readRecord, use } from './support.js';

test('every format has a sample', () => {
  expect(['sayso', ...samples.map(([name]) => name)].sort()).toEqual(FORMATS.map(({ name }) => name).sort());
});

describe.each(samples.map(([format, text, steps = RUN]) => [format, text, steps] as const))(
  '%s',
  (format, text, steps) => {
    test('gives the steps of the run', async () => {
      const log = await readLog(text);
      expect([log.format, outline(log), log.problems]).toEqual([format, steps, []]);
      expect(log.steps.at(-1)).toMatchObject({ final: true });
    });

    test('reads the same with a byte-order mark, CRLF and blank lines around it', async () => {
      expect(outline(await readLog(`\ufeff\n${text}\n\n`.replaceAll('\n', '\r\n')))).toEqual(steps);
    });

    test('reads the same with carriage returns alone', async () => {
      expect(outline(await readLog(text.replaceAll('\n', '\r')))).toEqual(steps);
    });

    test('keeps its steps when attached', async () => {
      expect(outline(await readLog(attachedLines(await readLog(text)).join('\n')))).toEqual(steps);
    });
  },
);

describe('a call of Claude Code', () => {
  test.each([
    ['Exit code 2\nboom', true, '2'],
    ['The log says:\nExit code 1', false, '0'],
    ['Exit code 1', false, '0'],
    ["The user doesn't want to proceed with this tool use.", true, 'refused'],
    ['No pushing on Fridays', true, 'refused'],
    ['Command timed out after 2m', true, 'unknown'],
    ['Command running in background with ID: b1', false, 'running'],
  ])('that answers %j', async (output, isError, ending) => {
    expect(outline(await readLog(claude(bash('x', output, isError))))).toEqual([`shell x → ${ending}`]);
  });

  test.each([
    ['String to replace not found', 'failed'],
    ['PreToolUse:Edit hook error: no', 'refused'],
  ])('to another tool that fails with %j', async (output, outcome) => {
    const log = await readLog(claude([use('c', 'Edit', { file_path: 'a' }), answer('c', output, true)]));
    expect(outline(log)).toEqual([`edit a → ${outcome}`]);
  });

  test('in the background gets its status from a later notification', async () => {
    const news =
      '<task-notification><task-id>b1</task-id><summary>"x" failed with exit code 3</summary></task-notification>';
    const log = await readLog(claude([...bash('x', 'Command running in background with ID: b1'), ['user', news]]));
    expect(outline(log)).toEqual(['shell x → 3']);
  });

  test('is paired with the oldest open call of a repeated id', async () => {
    const calls = ['a', 'b'].map((command) => use('REDACTED', 'Bash', { command }));
    const log = await readLog(claude([...calls, answer('REDACTED', 'Exit code 1', true), answer('REDACTED', '')]));
    expect(outline(log)).toEqual(['shell a → 1', 'shell b → 0']);
  });

  test('keeps the start and the end of a long output', async () => {
    const { steps } = await readLog(claude(bash('x', `first\n${'noise\n'.repeat(50_000)}last`)));
    expect(steps[0]['output']).toMatch(/^first\n[^]{30000,32100}\nlast$/);
  });
});

test('a reply written as several lines is counted once, by its last', async () => {
  const part = (output_tokens) => ({
    message: { id: 'm', usage: { input_tokens: 1, cache_read_input_tokens: 9, output_tokens } },
  });
  const log = await readLog(
    claude([
      ['assistant', 'a', part(1)],
      ['assistant', 'b', part(138)],
    ]),
  );
  expect(log.usage).toEqual({ inputTokens: 10, outputTokens: 138 });
});

test('each row of a file of runs is a log', async () => {
  const { logs } = await readRecord(samples.at(-1)![1].repeat(2));
  expect(logs.map((log) => [log.path, outline(log)])).toEqual([
    ['log0', RUN],
    ['log0#2', RUN],
  ]);
  expect(logs[0].steps[1]).toMatchObject({ output: 'no', freshShell: true });
});

describe('damage', () => {
  test('a cut-off last line is reported, and the rest is used', async () => {
    const log = await readLog(`${claude(bash('x'))}{"type":"assi`);
    expect([outline(log), log.partial, log.problems]).toEqual([
      ['shell x → 0'],
      true,
      [expect.stringMatching(/last line \(3\)/)],
    ]);
  });

  test('so is a cut-off document', async () => {
    const log = await readLog(samples[1][1].slice(0, samples[1][1].indexOf('Done.') - 30));
    expect([outline(log), log.partial]).toEqual([['shell npm test → 1'], true]);
  });

  test('a document with one message a line is not taken for JSON Lines', async () => {
    const log = await readLog('{"messages": [\n{"role":"user","content":"a"},\n{"role":"assistant","content":"b"}\n]}');
    expect([outline(log), log.problems]).toEqual([['user a', 'prose b'], []]);
  });

  test('input nested without end is left out, and the command is kept', async () => {
    const deep = `${'['.repeat(20_000)}${']'.repeat(20_000)}`;
    const log = await readLog(claude([use('c', 'Bash', { command: 'x', more: 'DEEP' })]).replace('"DEEP"', deep));
    expect([quotableText(log.steps[0]), log.partial]).toEqual(['Bash\nx\n{"command":"x"}', true]);
  });

  test.each([
    ['{"name": "app"}', /not an agent log/],
    [' \n', /is empty/],
    [Buffer.from(claude(bash('x')), 'utf16le'), /UTF-16/],
    ['['.repeat(100_000), /not an agent log/],
  ])('what is no log is refused with the known formats (%#)', async (text, message) => {
    await expect(readLog(text)).rejects.toMatchObject({
      message: expect.stringMatching(message),
      remedy: expect.stringMatching(/claude-code.*atif/),
    });
  });

  test('any field may hold any value, and any log may be cut anywhere', async () => {
    const VALUE = /(?<=": ?)(?:"(?:[^"\\]|\\.)*"|-?\d+|true|false|null)|(?<=")\w+(?=":)/g;
    const KEYS = ['content', 'message', 'type', 'id', 'args', 'output', '__proto__', 'toString'];
    const damage = fc.tuple(
      fc.constantFrom(...samples),
      fc.nat(),
      fc.json({ maxDepth: 2 }),
      fc.constantFrom(...KEYS),
      fc.option(fc.nat(), { freq: 2 }),
    );
    const property = fc.asyncProperty(damage, async ([[, text], place, value, key, cut]) => {
      const target = place % (text.match(VALUE)?.length ?? 1);
      let count = 0;
      const changed = text.replace(VALUE, (old, at) => (count++ !== target ? old : text[at - 1] === '"' ? key : value));
      const record = await readRecord(changed.slice(0, cut === null ? undefined : cut % text.length)).catch((error) => {
        if (!(error instanceof InputError)) throw error;
      });
      for (const step of record?.steps ?? []) {
        expect(record!.logs.find(({ path }) => path === step.log)!.steps[step.index - 1]).toBe(step);
        expect(typeof (step.kind === 'tool' ? step.output : step.text)).toBe('string');
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 1500 });
  });
});

describe('several logs', () => {
  const at = (second) => ({ timestamp: `2026-01-01T00:00:0${second}Z` });
  const parent = claude([
    use('t', 'Task', { subagent_type: 'tester', prompt: 'Test' }, at(1)),
    answer('t', 'ok', false, at(4)),
    ['assistant', 'Done.', at(5)],
  ]);
  const child = claude([['user', 'Test', at(2)], ...bash('npm test')], { isSidechain: true, agentId: 'a1' });

  test("a sub-agent's file is merged into its parent, in time order", async () => {
    const { logs } = await readRecord(child, parent);
    expect(logs.map(outline)).toEqual([['agent Task → ok', 'tester: shell npm test → 0', 'prose Done.']]);
    expect(logs[0].steps[0]['delegate']).toEqual({ name: 'tester', recorded: true });
    expect((await readLog(parent)).steps[0]['delegate'].recorded).toBe(false);
  });

  test('a copy and an earlier state of a session add nothing', async () => {
    const whole = claude([...bash('a'), ...bash('a'), ...bash('b')]);
    const { logs } = await readRecord(claude(bash('a')), whole, whole);
    expect(logs.map(outline)).toEqual([['shell a → 0', 'shell a → 0', 'shell b → 0']]);
  });

  test('two runs that did the same are both kept, earliest first', async () => {
    const run = (second) => jsonl({ role: 'user', content: 'Go', ...at(second) });
    expect((await readRecord(run(2), run(1))).steps.map(({ log }) => log)).toEqual(['log1', 'log0']);
  });
});

test('numbers that were written as text are read', async () => {
  const item = { id: '1', type: 'command_execution', command: 'make', exit_code: '2', status: 'failed' };
  const records = [
    { type: 'thread.started', thread_id: 't' },
    { type: 'item.completed', item },
    { type: 'turn.completed', usage: { input_tokens: '30', output_tokens: '4' } },
  ];
  const { steps, usage } = await readLog(records.map((it) => JSON.stringify(it)).join('\n'));
  expect([steps[0].exitCode, usage.inputTokens, usage.outputTokens]).toEqual([2, 30, 4]);
});
