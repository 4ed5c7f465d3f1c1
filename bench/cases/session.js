const inRepo = (path) => (path.startsWith('/') ? path : `/repo/${path}`);

const TOOLS = {
  $: ({ text }) => ['Bash', { command: text.join('\n') }],
  read: ({ text }) => ['Read', { file_path: inRepo(text[0]) }],
  write: ({ text: [path, ...lines] }) => ['Write', { file_path: inRepo(path), content: `${lines.join('\n')}\n` }],
  edit: ({ text, removed, added }) => [
    'Edit',
    { file_path: inRepo(text[0]), old_string: removed.join('\n'), new_string: added.join('\n') },
  ],
  fetch: ({ text }) => ['WebFetch', { url: text[0], prompt: 'Read the page.' }],
  call: ({ text: [line] }) => [line.split(' ', 1)[0], JSON.parse(line.slice(line.indexOf(' ')))],
};
const WORDS = {
  'say:': (text) => ({ type: 'text', text }),
  'think:': (thinking) => ({ type: 'thinking', thinking }),
};
const CONTINUATIONS = { '.': 'text', '-': 'removed', '+': 'added', '>': 'output', exit: 'exit' };

function entries(script) {
  const all = [];
  for (const line of script.split(/\r?\n/).filter((line) => line.trim())) {
    const [mark] = line.split(' ', 1);
    const rest = line.slice(mark.length + 1);
    if (mark in CONTINUATIONS) all.at(-1)[CONTINUATIONS[mark]].push(rest);
    else if (mark in TOOLS || mark in WORDS || mark === 'user:')
      all.push({ mark, text: [rest], removed: [], added: [], output: [], exit: [] });
    else throw new Error(`"${line}" is not a line of a case's log.`);
  }
  return all;
}

function messages(entry, index) {
  const usage = { input_tokens: 1000, output_tokens: 100 };
  const reply = (block) => ({ id: `message-${index}`, role: 'assistant', content: [block], usage });
  if (entry.mark === 'user:') return [{ role: 'user', content: entry.text.join('\n') }];
  if (entry.mark in WORDS) return [reply(WORDS[entry.mark](entry.text.join('\n')))];
  const [name, input] = TOOLS[entry.mark](entry);
  const [id, status] = [`call-${index}`, Number(entry.exit[0] ?? 0)];
  const content = (status && name === 'Bash' ? [`Exit code ${status}`, ...entry.output] : entry.output).join('\n');
  const result = { type: 'tool_result', tool_use_id: id, content, is_error: status !== 0 };
  return [reply({ type: 'tool_use', id, name, input }), { role: 'user', content: [result] }];
}

/** A case's log as a Claude Code session in /repo. With `silent`, the agent's prose and reasoning are left out. */
export function sessionLog(script, { silent = false } = {}) {
  return entries(script)
    .filter(({ mark }) => !(silent && mark in WORDS))
    .flatMap(messages)
    .map((message, index) => {
      const chain = { uuid: `record-${index}`, parentUuid: index > 0 ? `record-${index - 1}` : null };
      return `${JSON.stringify({ ...chain, sessionId: 'case', cwd: '/repo', type: message.role, message })}\n`;
    })
    .join('');
}
