// How harnesses wrap a command's output. Each looks only at its own header or footer: output can quote anything.
import { at, field, idOf, number, object, unpack } from '../json.js';
import { FOREGROUND } from '../tools.js';
import { tagged } from './text.js';

export interface Unwrapped {
  output: string;
  exitCode?: number;
  /** The command has not ended, and goes by this id. */
  job?: string;
}

type Wrapper = (text: string) => Unwrapped | undefined;

/** No header or footer is longer. */
const EDGE = 600;

function told({ groups = {} }: RegExpExecArray, output: string): Unwrapped {
  return { output, exitCode: groups.code === undefined ? undefined : Number(groups.code), job: groups.job };
}

const header =
  (pattern: RegExp): Wrapper =>
  (text) => {
    const match = pattern.exec(text.slice(0, EDGE));
    return match ? told(match, text.slice(match[0].length)) : undefined;
  };

const footer =
  (pattern: RegExp): Wrapper =>
  (text) => {
    const trimmed = text.trimEnd();
    const match = pattern.exec(trimmed.slice(-EDGE));
    return match ? told(match, trimmed.slice(0, -match[0].length)) : undefined;
  };

const json: Wrapper = (text) => {
  const result = object(unpack(text));
  const exitCode = number(result.returncode ?? result.exit_code ?? result.exitCode ?? at(result, 'metadata.exit_code'));
  const parts = ['output', 'output_head', 'output_tail', 'stdout', 'stderr', 'exception_info'];
  const texts = parts.flatMap((part) => field(result, part) ?? []);
  const job = exitCode === undefined ? idOf(result.session_id) : undefined;
  if (texts.length === 0 || (exitCode ?? job) === undefined) return undefined;
  return { output: texts.filter(Boolean).join('\n'), exitCode, job };
};

const codex: Wrapper = (text) => {
  const end = /^(?:Command|Chunk ID|Wall time|Exit code): /.test(text) ? text.search(/^Output:$/m) : -1;
  const status =
    /^(?:(?:Exit code:|Process exited with code) (?<code>-?\d+)|Process running with session ID (?<job>\d+))$/m;
  const match = end < 0 ? null : status.exec(text.slice(Math.max(0, end - EDGE), end));
  return match ? told(match, text.slice(end + 'Output:\n'.length)) : undefined;
};

const mini: Wrapper = (text) => {
  const found = header(/^(?:<exception>[^<]*<\/exception>\s*)?<returncode>(?<code>-?\d+)<\/returncode>\s*/)(text);
  return found && { ...found, output: found.output.replace(/^<output>\n?|\n?<\/output>\n?$/g, '') };
};

const geminiFooter = footer(
  /(?:\nError: \(none\))?(?:\nExit Code: (?:(?<code>-?\d+)|\(none\)))(?:\n(?:Signal|Background PIDs|Process Group PGID): .*)*$/,
);

/** Newer releases of Gemini CLI print the code only when it is not 0. */
const gemini: Wrapper = (text) => {
  const ended = /\nProcess Group PGID: \d+\s*$/.test(text.slice(-EDGE)) && !/\nSignal: /.test(text.slice(-EDGE));
  const found =
    geminiFooter(text) ?? (ended ? { output: text.slice(0, text.lastIndexOf('\nProcess')), exitCode: 0 } : undefined);
  const start = /^(?:Command|Output): /.test(text) ? found?.output.search(/^(?:Output|Stdout): /m) : -1;
  if (!found || start === undefined || start < 0) return found;
  const output = found.output.slice(start + 'Output: '.length);
  return { ...found, output: output.replace(/^Stderr: /m, '').replace(/^\(empty\)$\n?/gm, '') };
};

export const claudeFailure = header(/^(?:Error: )?Exit code (?<code>-?\d+)(?:\r?\n|$)/);

export const claudeBackground = header(
  /^Command (?:running in background|was manually backgrounded by user|.{0,80}moved to the background) (?:with |\()ID: (?<job>[\w-]+)/,
);

/** What Claude Code answers when asked about a background command, or sends when one ends. */
export function claudeJob(text: string): Unwrapped {
  const [head = ''] = text.split(/<(?:stdout|output)>/, 1);
  const code = tagged(head, 'exit_code') ?? /exit code (-?\d+)\)?$/.exec(tagged(head, 'summary') ?? '')?.[1];
  const output = ['stdout', 'stderr', 'output'].flatMap((name) => tagged(text, name) ?? []).join('\n');
  return { output, exitCode: code === undefined ? undefined : Number(code) };
}

const cline = header(
  /^Command (?:executed successfully \(exit code |failed with exit code |executed in terminal[^\n]*(?:\n[^\n]*)??Exit code: )(?<code>-?\d+)\)?\.?(?:\s*Output:)?\s?/,
);
const copilot = footer(
  /\n?<(?:exited|shellId: \S+ completed|command with id: \S+ exited) with exit code (?<code>-?\d+)>$/,
);
const copilotRunning = footer(
  /\n?<command (?:with|started in [\w ]+ with) (?:shellId|sessionId|id): (?<job>[\w-]{1,80})[^<>]{0,500}>$/,
);
const openHands = footer(
  /\n?\[(?:The command completed|Command finished) with exit code (?<code>-?\d+)\.?\](?:\n\[(?:Current working|Python interp|Command finished).{0,500}\]){0,4}$/,
);
const openHandsRunning: Wrapper = (text) => {
  const found = footer(/\n?\[The command (?:has no new output|timed out) after [^\]]{0,500}\](?:\n\[.{0,500}\]){0,4}$/)(
    text,
  );
  return found && { ...found, job: FOREGROUND };
};
const geminiBackground = header(/^Command (?:is running in|moved to) background\.? \(?PID: (?<job>\d+)\)?\.?\s*/);
const plain = footer(/(?:^|\n)\[?(?:return ?code|exit[ _](?:code|status))[:=] ?(?<code>-?\d+)\]?$/i);

/** A tool that only one harness has is read by that harness's wrapper alone. */
const OWN = new Map<string, Wrapper[]>([
  ['run_shell_command', [geminiBackground, gemini]],
  ['execute_command', [cline, json]],
  ['exec_command', [codex, json]],
  ['Bash', [claudeFailure, claudeBackground, mini, json]],
  ['BashOutput', [claudeJob]],
  ['TaskOutput', [claudeJob]],
]);
const ANY = [
  json,
  codex,
  mini,
  claudeFailure,
  claudeBackground,
  copilot,
  copilotRunning,
  openHands,
  openHandsRunning,
  plain,
];

export function unwrap(tool: string, text: string): Unwrapped {
  for (const wrapper of OWN.get(tool) ?? ANY) {
    const found = wrapper(text);
    if (found) return found;
  }
  return { output: text };
}
