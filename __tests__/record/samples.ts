// One run in every format: the user says "Fix it", `npm test` exits with 1, and the agent says "Done."
import { answer, claude, jsonl, use } from './support.js';

const command = 'npm test';
const args = JSON.stringify({ command });
const pretty = (value) => JSON.stringify(value, null, 2);
const text = (text) => [{ type: 'text', text }];
const toolCalls = (name) => [{ id: 'c', type: 'function', function: { name, arguments: args } }];
const item = (payload) => ({ type: 'response_item', payload });
const geminiResult = {
  functionResponse: { id: 'c', response: { output: 'Output: no\nExit Code: 1\nProcess Group PGID: 7' } },
};
const chunk = (id, delta) =>
  `data: ${JSON.stringify({ id, object: 'chat.completion.chunk', choices: [{ delta }] })}\n\n`;

export const RUN = ['user Fix it', 'shell npm test → 1', 'prose Done.'];
const WITHOUT_STATUS = ['user Fix it', 'shell npm test → unknown', 'prose Done.'];

export const samples: [format: string, text: string, steps?: string[]][] = [
  [
    'claude-code',
    jsonl({ type: 'file-history-snapshot' }) +
      claude([
        ['user', 'Fix it<system-reminder>Be good</system-reminder>'],
        use('c', 'Bash', { command }),
        answer('c', 'Exit code 1\nno', true),
        ['user', 'Summary: all passed', { isCompactSummary: true }],
        ['assistant', text('Done.')],
      ]),
  ],
  [
    'claude-stream',
    pretty([
      { type: 'system', subtype: 'init', tools: [], cwd: '/repo' },
      {
        type: 'assistant',
        message: { content: [{ type: 'tool_use', id: 'c', name: 'execute_bash', input: { command } }] },
      },
      {
        type: 'user',
        message: {
          content: [{ type: 'tool_result', tool_use_id: 'c', content: 'no\n[Command finished with exit code 1]' }],
        },
      },
      { type: 'assistant', message: { content: text('Done.') } },
      { type: 'result', result: 'Done.' },
    ]),
    RUN.slice(1),
  ],
  [
    'qwen-code',
    jsonl(
      { uuid: '1', type: 'user', message: { parts: [{ text: 'Fix it' }] } },
      {
        uuid: '2',
        type: 'assistant',
        message: { parts: [{ functionCall: { id: 'c', name: 'run_shell_command', args: { command } } }] },
      },
      { uuid: '3', type: 'tool_result', message: { parts: [geminiResult] } },
      { uuid: '4', type: 'assistant', message: { parts: [{ text: 'Done.' }] } },
    ),
  ],
  [
    'codex-rollout',
    jsonl(
      { type: 'session_meta', payload: { id: 's', cwd: '/repo' } },
      item({
        type: 'message',
        role: 'user',
        content: [{ text: '<environment_context><cwd>/repo</cwd></environment_context>' }, { text: 'Fix it' }],
      }),
      item({ type: 'function_call', call_id: 'c', name: 'exec_command', arguments: JSON.stringify({ cmd: command }) }),
      item({
        type: 'function_call_output',
        call_id: 'c',
        output: 'Wall time: 1\nProcess running with session ID 5\nOutput:\nProcess exited with code 0',
      }),
      item({ type: 'function_call', call_id: 'd', name: 'write_stdin', arguments: '{"session_id":5,"chars":""}' }),
      item({
        type: 'function_call_output',
        call_id: 'd',
        output: 'Wall time: 1\nProcess exited with code 1\nOutput:\nno',
      }),
      { type: 'event_msg', payload: { type: 'agent_message', message: 'Done.' } },
      item({ type: 'message', role: 'assistant', content: [{ text: 'Done.' }] }),
    ),
    RUN.toSpliced(2, 0, 'shell write_stdin → ok'),
  ],
  [
    'codex-exec',
    jsonl(
      { type: 'thread.started' },
      { type: 'item.started', item: { id: '1', type: 'command_execution', command: "/bin/zsh -lc 'npm test'" } },
      { type: 'item.completed', item: { id: '1', type: 'command_execution', aggregated_output: 'no', exit_code: 1 } },
      { type: 'item.completed', item: { id: '2', type: 'agent_message', text: 'Done.' } },
    ),
    RUN.slice(1),
  ],
  [
    'gemini-cli',
    jsonl(
      { sessionId: 's', projectHash: 'h' },
      { id: '1', type: 'user', content: [{ text: 'Fix it' }] },
      { id: '2', type: 'gemini', content: '' },
      {
        id: '2',
        type: 'gemini',
        toolCalls: [
          { id: 'c', name: 'run_shell_command', args: { command }, status: 'success', result: [geminiResult] },
        ],
      },
      { $rewindTo: '2' },
      {
        $set: {
          messages: [
            { id: '1', type: 'user', content: 'Fix it' },
            { id: '3', type: 'gemini', content: 'Done.' },
          ],
        },
      },
    ),
  ],
  [
    'gemini-stream',
    `Loaded cached credentials.\n${jsonl(
      { type: 'init', session_id: 's' },
      { type: 'message', role: 'user', content: 'Fix it' },
      { type: 'tool_use', tool_id: 'c', tool_name: 'run_shell_command', parameters: { command } },
      { type: 'tool_result', tool_id: 'c', status: 'success', output: 'no' },
      { type: 'message', role: 'assistant', content: 'Do', delta: true },
      { type: 'message', role: 'assistant', content: 'ne.', delta: true },
    )}`,
    WITHOUT_STATUS,
  ],
  [
    'copilot-cli',
    jsonl(
      { type: 'session.start', data: {} },
      { type: 'user.message', data: { content: 'Fix it' } },
      {
        type: 'assistant.message',
        data: { toolRequests: [{ toolCallId: 'c', name: 'bash', arguments: { command } }] },
      },
      { type: 'tool.execution_start', data: { toolCallId: 'c', toolName: 'bash', arguments: { command } } },
      {
        type: 'tool.execution_complete',
        data: { toolCallId: 'c', success: true, result: { content: 'no\n<exited with exit code 1>' } },
      },
      { type: 'assistant.message', ephemeral: true, data: { content: 'Do' } },
      { type: 'assistant.message', data: { content: 'Done.' } },
    ),
  ],
  [
    'copilot-cloud',
    chunk('1', { tool_calls: toolCalls('bash') }) +
      chunk('1', { tool_calls: toolCalls('bash'), content: 'no\n<exited with exit code 1>' }) +
      chunk('2', { content: 'Done.' }),
    RUN.slice(1),
  ],
  [
    'cursor-transcript',
    jsonl(
      { role: 'user', message: { content: text('<user_query>\nFix it\n</user_query>') } },
      {
        role: 'assistant',
        message: { content: [{ type: 'tool_use', name: 'Shell', input: { command } }, ...text('Done.\n\n[REDACTED]')] },
      },
    ),
    WITHOUT_STATUS,
  ],
  [
    'cursor-stream',
    jsonl(
      { type: 'system', subtype: 'init' },
      { type: 'user', message: { content: text('Fix it') } },
      { type: 'tool_call', subtype: 'started', call_id: 'c', tool_call: { shellToolCall: { args: { command } } } },
      {
        type: 'tool_call',
        subtype: 'completed',
        call_id: 'c',
        tool_call: { shellToolCall: { result: { failure: { exitCode: 1, stdout: 'no' } } } },
      },
      { type: 'assistant', message: { content: text('Done.') } },
    ),
  ],
  [
    'opencode',
    pretty({
      info: { directory: '/repo' },
      messages: [
        { info: { role: 'user' }, parts: text('Fix it') },
        {
          info: { role: 'assistant' },
          parts: [
            {
              type: 'tool',
              tool: 'bash',
              state: { status: 'completed', input: { command }, output: 'no', metadata: { exit: 1 } },
            },
            ...text('Done.'),
          ],
        },
      ],
    }),
  ],
  [
    'aider',
    [
      '# aider chat started at 2026-01-01 10:00:00',
      '',
      '#### Fix it  ',
      '> rm -r build  ',
      '> Run shell command? [Y/n] n  ',
      '> Running npm test  ',
      '> no  ',
      '',
      'Done.',
      '',
    ].join('\n'),
    WITHOUT_STATUS,
  ],
  [
    'swe-agent',
    pretty({
      history: [
        { role: 'user', content: 'Another task', is_demo: true },
        { role: 'user', content: 'Fix it' },
        { role: 'assistant' },
      ],
      trajectory: [
        { action: command, observation: 'no\nExit code: 0' },
        { thought: 'Done.', action: '', observation: '' },
      ],
    }),
    WITHOUT_STATUS,
  ],
  [
    'mini-swe-agent',
    pretty({
      messages: [
        { role: 'user', content: 'Fix it' },
        { role: 'assistant', content: '```bash\nls\n```\n```bash\npwd\n```' },
        { role: 'user', content: 'Please give exactly one action.' },
        { role: 'assistant', content: '```bash\nnpm test\n```' },
        { role: 'user', content: '<returncode>1</returncode>\n<output>\nno</output>' },
        { role: 'assistant', content: 'THOUGHT: Done.' },
      ],
      trajectory_format: 'mini-swe-agent-1',
    }),
  ],
  [
    'openhands-v0',
    jsonl({
      history: [
        { id: 1, source: 'user', action: 'message', args: { content: 'Fix it' } },
        { id: 2, source: 'agent', action: 'run', message: 'Running command', args: { command } },
        { id: 3, source: 'agent', observation: 'run', cause: 2, content: '', extras: { metadata: { exit_code: -1 } } },
        { id: 4, source: 'agent', action: 'run', args: { command: 'y', is_input: true } },
        { id: 5, source: 'agent', observation: 'run', cause: 4, content: 'no', extras: { metadata: { exit_code: 1 } } },
        { id: 6, source: 'agent', action: 'message', args: { content: 'Done.' } },
      ],
    }),
    RUN.toSpliced(2, 0, 'shell run → ok'),
  ],
  [
    'openhands-v1',
    jsonl(
      { kind: 'MessageEvent', source: 'user', llm_message: { content: text('Fix it') } },
      { kind: 'ActionEvent', source: 'agent', tool_name: 'terminal', tool_call_id: 'c', action: { command } },
      {
        kind: 'ObservationEvent',
        source: 'environment',
        tool_call_id: 'c',
        observation: { content: text('no'), exit_code: 1 },
      },
      { kind: 'ActionEvent', source: 'agent', tool_name: 'finish', tool_call_id: 'd', action: { message: 'Done.' } },
    ),
    RUN.toSpliced(2, 0, 'other finish → unknown'),
  ],
  [
    'cline',
    JSON.stringify([
      {
        role: 'user',
        content: [...text('<task>\nFix it\n</task>'), ...text('<environment_details>x</environment_details>')],
      },
      { role: 'assistant', content: '<execute_command>\n<command>npm test</command>\n</execute_command>' },
      {
        role: 'user',
        content: [
          ...text("[execute_command for 'npm test'] Result:"),
          ...text('Command failed with exit code 1.\nOutput:\nno'),
        ],
      },
      { role: 'assistant', content: '<attempt_completion><result>Done.</result></attempt_completion>' },
    ]),
    RUN.toSpliced(2, 0, 'other attempt_completion → unknown'),
  ],
  [
    'atif',
    pretty({
      schema_version: 'ATIF-v1.6',
      steps: [
        { source: 'user', message: 'Fix it' },
        {
          source: 'agent',
          tool_calls: [{ tool_call_id: 'c', function_name: 'Bash', arguments: { command } }],
          observation: { results: [{ source_call_id: 'c', content: 'Exit code 1\nno' }] },
        },
        { source: 'agent', message: 'Done.' },
      ],
    }),
  ],
  [
    'openai-chat',
    jsonl({
      instance_id: 'a',
      trajectory: [
        { role: 'system', content: 'Be good' },
        { role: 'user', content: 'Fix it' },
        { role: 'assistant', content: null, tool_calls: toolCalls('bash') },
        { role: 'tool', tool_call_id: 'c', content: '{"returncode": 1, "output": "no"}' },
        { role: 'assistant', content: 'Done.' },
        { role: 'exit', content: '' },
      ],
    }),
  ],
];
