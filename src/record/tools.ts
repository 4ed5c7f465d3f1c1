// Every agent's tool names. The live hooks import this file, so it loads nothing heavy.
import { memoize } from '../support/memoize.js';
import { shellQuote } from '../support/shell-quote.js';
import { field, idOf, isObject, object, objects, string, strings, unpack, type Json } from './json.js';
import { patchActions, replaceBlocks } from './steps/patch.js';
import type { FileAction, ToolStep } from './types.js';

export type Call = Pick<ToolStep, 'role' | 'command' | 'cwd' | 'freshShell' | 'stops' | 'files' | 'urls' | 'delegate'>;

const PATH = ['file_path', 'filePath', 'path', 'absolute_path', 'notebook_path', 'target_file', 'target_notebook', 'filename', 'file']; // prettier-ignore
const FOLDER = ['dir_path', 'target_directory', 'targetDirectory', 'directory', 'dir', 'relative_workspace_path'];
const OLD = ['old_string', 'oldString', 'old_str', 'oldText', 'search'];
const NEW = ['new_string', 'newString', 'new_str', 'newText', 'new_source', 'replace', 'code_edit', 'insert_text'];
const CONTENT = ['content', 'contents', 'file_text', 'fileText', 'streamContent', 'text'];

/** The job's id where a harness has one terminal, as OpenHands has. */
export const FOREGROUND = 'foreground';

/** Keys for the program that holds the terminal, or an empty command that waits for it. */
const isTyping = ({ is_input, command, keystrokes }: Json) =>
  is_input === true || is_input === 'true' || /^(?:C-[cd])?$/.test(string(command ?? keystrokes)?.trim() ?? 'none');

/** The running command that a call reads, types into or stops. */
export const jobOf = (input: Json): string | undefined =>
  idOf(input.bash_id ?? input.shell_id ?? input.shellId ?? input.task_id ?? input.session_id ?? input.sessionId) ??
  (isTyping(input) ? FOREGROUND : undefined);

function shell(input: Json): Call {
  const given = input.command ?? input.cmd ?? input.keystrokes ?? input.commands ?? input.script ?? input.input;
  const cwd = field(input, 'workdir', 'working_directory', 'workingDirectory', 'cwd', ...FOLDER) || undefined;
  const command = Array.isArray(given) && !input.commands ? fromArgv(strings(given)) : strings(given).join('\n');
  if (!command.trim() || isTyping(input)) return { role: 'shell' };
  // Codex takes such a call for its patch tool, and starts no shell.
  const [isPatch, folder] = /^(?:cd (\S+) && )?apply_?patch\s/.exec(command) ?? [];
  const [, after] = isPatch ? command.split(/^\*\*\* End Patch/m) : [];
  if (after !== undefined && !folder && /^['"\s]*(?:\w+['"\s]*)?$/.test(after)) {
    return { role: 'edit', files: patchActions(Array.isArray(given) ? strings(given).join('\n') : command), cwd };
  }
  return { role: 'shell', command: input.keystrokes ? command.trimEnd() : command, cwd };
}

function fromArgv(argv: string[]): string {
  const [program = '', flag = '', script] = argv;
  if (argv.length === 3 && /(?:^|\/)(?:ba|z|da)?sh$/.test(program) && /^-l?c$/.test(flag)) return script!;
  return argv.map(shellQuote).join(' ');
}

const freshShell = (input: Json): Call => ({ ...shell(input), freshShell: true });

function read(input: Json): Call {
  const listed = () => [input.paths, input.include, objects(input.files).map(({ path }) => path)].flatMap(strings);
  const paths = strings(field(input, ...PATH, ...FOLDER) ?? listed()).filter(Boolean);
  return { role: 'read', files: paths.map((path) => ({ action: 'read', path })) };
}

/** A search reads the place in which it looks; its patterns are not paths. */
const search = (input: Json): Call => read({ ...input, include: undefined });

function change(input: Json, describe: (path: string) => FileAction[]): Call {
  const path = field(input, ...PATH);
  return { role: 'edit', files: path ? describe(path) : [] };
}

const write = (input: Json) => change(input, (path) => [{ action: 'write', path, added: field(input, ...CONTENT) }]);

const remove = (input: Json) => change(input, (path) => [{ action: 'delete', path }]);

function edit(input: Json): Call {
  if (Array.isArray(input.changes)) return { role: 'edit', files: objects(input.changes).flatMap(listedChange) };
  return change(input, (path) => {
    if (typeof input.diff === 'string') return [replaceBlocks(path, input.diff)];
    return (Array.isArray(input.edits) ? objects(input.edits) : [input]).map((one) => {
      const removed = field(one, ...OLD);
      return { action: removed === '' ? 'write' : 'edit', path, removed, added: field(one, ...NEW, ...CONTENT) };
    });
  });
}

function listedChange({ path, kind }: Json): FileAction[] {
  return strings(path).map((path) => ({ action: kind === 'add' ? 'write' : kind === 'delete' ? kind : 'edit', path }));
}

/** One tool for several jobs, whose `command` is no shell command. */
const editor = (input: Json) => (input.command === 'view' ? read : input.command === 'create' ? write : edit)(input);

function patch(input: Json): Call {
  return { role: 'edit', files: patchActions(field(input, 'input', 'patch', 'patchText', 'command') ?? '') };
}

function fetch(input: Json): Call {
  const named = [input.url, input.urls, object(input.action).url].flatMap(strings);
  // Gemini's tool takes its addresses inside a prompt, and OpenHands' inside a script.
  const inText = field(input, 'prompt', 'code', 'browser_actions')?.match(/https?:\/\/[^\s"'<>)]+/g) ?? [];
  return { role: 'fetch', urls: named.length > 0 ? named : inText.map((url) => url.replace(/[.,;:]$/, '')) };
}

function agent(input: Json): Call {
  const name = field(input, 'subagent_type', 'agent_type', 'agent_name', 'agent', 'mode') ?? 'general-purpose';
  return { role: 'agent', delegate: { name, recorded: false } };
}

/** Python that a notebook kernel runs, as the command that would do the same. */
function python({ code }: Json): Call {
  return { role: 'shell', command: `python3 - <<'PYTHON'\n${string(code) ?? ''}\nPYTHON` };
}

/** Names are compared in lower case and without underscores, so `WebFetch` and `web_fetch` are one. */
const TOOLS: [names: string, describe: (input: Json) => Call][] = [
  ['bash shell sh powershell terminal execute_bash execute_command bash_command async_bash run run_command run_commands run_terminal_cmd run_terminal_command run_in_terminal exec execute', shell],
  ['exec_command shell_command local_shell container.exec command_execution run_shell_command', freshShell],
  ['run_ipython execute_ipython_cell', python],
  ['bash_output task_output write_stdin read_bash write_bash list_bash read_async_bash read_powershell write_powershell', () => ({ role: 'shell' })],
  ['kill_shell kill_bash task_stop stop_bash stop_async_bash stop_powershell', (input) => ({ role: 'shell', stops: jobOf(input) })],
  ['read read_file read_files read_many_files notebook_read view view_image open ls list list_dir list_directory list_files', read],
  ['grep rg glob grep_search grep_files search_file_content search_files search_file search_dir find_file file_search glob_file_search codebase_search semantic_search sem_search list_code_definition_names goto scroll_up scroll_down', search],
  ['write write_file write_to_file create create_file', write],
  ['edit multi_edit notebook_edit edit_notebook edit_file str_replace replace replace_in_file apply_diff search_replace search_and_replace insert insert_content file_change', edit],
  ['str_replace_editor str_replace_based_edit_tool file_editor text_editor', editor],
  ['apply_patch patch', patch],
  ['delete delete_file', remove],
  ['web_fetch fetch fetch_url web_search google_web_search browse browse_interactive browser browser_action browser_navigate', fetch],
  ['task agent spawn_agent invoke_agent delegate delegate_to_agent new_task', agent],
]; // prettier-ignore

/** A tool's name without what differs between agents and releases. */
export const plainName = memoize((name: string) =>
  name
    .replace(/^functions\./, '')
    .replaceAll('_', '')
    .toLowerCase(),
);

const describers = new Map(TOOLS.flatMap(([names, is]) => names.split(' ').map((name) => [plainName(name), is])));

/** What a call means, whichever agent made it. `input` is an object, JSON in a string, or the tool's bare text. */
export function describeCall(name: string, input: unknown): Call {
  const given = unpack(input);
  return describers.get(plainName(name))?.(isObject(given) ? given : { input: given }) ?? { role: 'other' };
}
