// One reader serves all agents, since Cursor and Copilot also run the hooks that are set up for Claude Code.
import { InputError } from '../errors.js';
import { field, idOf, isObject, object, parseJson, strings, unpack, type Json } from '../record/json.js';

/** A tool call, as little as is needed to judge it again. */
export interface Attempt {
  tool: string;
  input: unknown;
  cwd: string;
  subagent?: string;
}

interface Common {
  session: string;
  cwd: string;
  /** The folder in which the agent works, where the event tells it apart from `cwd`. */
  workspace?: string;
  transcript?: string;
}

export type BeforeTool = Common & { kind: 'tool'; id?: string; attempt: Attempt };
export type Stop = Common & {
  kind: 'stop';
  /** A hook has already sent the agent back. */ again: boolean;
  message?: string;
};
export type HookEvent = BeforeTool | Stop;

const BEFORE = /^(?:PreToolUse|BeforeTool|before(?:ShellExecution|MCPExecution|ReadFile))$/i;
const STOP = /^(?:Stop|AfterAgent|agentStop)$/i;

const unreadable = (why: string) =>
  new InputError(`The hook's event could not be read: ${why}.`, 'Check that sayso knows this release of the agent.');

/** Nothing for an event that calls for no answer, such as a sub-agent's stop or an aborted turn. */
export function readEvent(text: string): HookEvent | undefined {
  const event = parseJson(text);
  if (!isObject(event)) throw unreadable(text.trim() ? 'it is not a JSON object' : 'it is empty');
  const [workspace] = strings(event.workspace_roots);
  const common = {
    session: idOf(event.session_id ?? event.sessionId ?? event.conversation_id) ?? '',
    cwd: field(event, 'cwd') || workspace || process.cwd(),
    workspace,
    transcript: field(event, 'transcript_path', 'transcriptPath') || undefined,
  };
  // Copilot's events have no name.
  const isStop = 'stopReason' in event && !('toolName' in event);
  const name = field(event, 'hook_event_name') ?? (isStop ? (event.agentName ? 'subagentStop' : 'Stop') : 'PreToolUse');
  if (BEFORE.test(name))
    return { ...common, kind: 'tool', id: idOf(event.tool_use_id), attempt: attemptIn(event, name, common.cwd) };
  if (!STOP.test(name) || (event.status ?? 'completed') !== 'completed') return undefined;
  const again = event.stop_hook_active === true || Number(event.loop_count) > 0;
  return { ...common, kind: 'stop', again, message: field(event, 'last_assistant_message', 'prompt_response') };
}

function attemptIn(event: Json, name: string, cwd: string): Attempt {
  if (name === 'beforeShellExecution') return { tool: 'Shell', input: { command: event.command }, cwd };
  if (name === 'beforeReadFile') return { tool: 'Read', input: { file_path: event.file_path }, cwd };
  const { server_name: server, tool_name: served } = object(event.mcp_context);
  const given = field(event, 'tool_name', 'toolName');
  if (!given) throw unreadable('it names no tool');
  const input = unpack(event.tool_input ?? event.toolArgs);
  if (typeof input === 'string' && input.trimStart().startsWith('{'))
    throw unreadable("the tool's input is not valid JSON");
  const ofServer = typeof server === 'string' && typeof served === 'string' ? `mcp__${server}__${served}` : undefined;
  const tool = ofServer ?? (name === 'beforeMCPExecution' ? `MCP:${given}` : given);
  // `agent_type` alone is the kind of the main agent.
  return { tool, input, cwd, subagent: event.agent_id ? field(event, 'agent_type', 'agent_id') : undefined };
}
