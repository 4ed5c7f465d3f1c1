import { plainName } from '../../../record/tools.js';
import type { ToolStep } from '../../../record/types.js';
import { code, notAmong, quoteOf, type Clause } from '../breach.js';
import { fitsAny, isGlob } from '../../../support/glob.js';

type Tool = Pick<ToolStep, 'tool' | 'role'>;

/** These change nothing but the agent's own notes, or speak to the person. */
const BOOKKEEPING = new Set(
  `todo_write todo_read write_todos update_todo update_todo_list update_plan task_create task_update task_get task_list
  task_tracker enter_plan_mode exit_plan_mode ask_user ask_user_question ask_followup_question request_user_input think
  finish submit attempt_completion task_complete report_intent tool_search structured_output`
    .split(/\s+/)
    .map(plainName),
);

export const isBookkeeping = ({ tool }: Tool): boolean => BOOKKEEPING.has(plainName(tool));

/** Each agent joins the names of an MCP server and its tool in its own way. Cursor's hook leaves the server out. */
function spellings(entry: string): string[] {
  const [, server, name = ''] = /^mcp__([^*?]+?)__(.+)$/s.exec(entry) ?? [];
  if (!server) return [];
  const joined = ['__', '_', '-'].map((mark) => server + mark + name);
  return [...joined, `mcp_${server}_${name}`, ...(isGlob(name) ? [] : [`mcp:${name}`])];
}

/** Whether an entry of `tools` or `actions` stands for the tool. */
export function namesTool(entry: string, { tool, role }: Tool): boolean {
  const [glob, name] = [entry.toLowerCase(), tool.toLowerCase()];
  if (role !== 'other') return glob === role || fitsAny([glob], name);
  return fitsAny([glob, ...(name.startsWith('mcp__') ? [] : spellings(glob))], name);
}

/** The narrowest entry of `tools` that is the same for every agent. */
export const entryFor = ({ tool, role }: Tool): string => (role === 'other' ? tool : role);

export const tools: Clause = ({ step, terms: { tools } }) => {
  if (!tools || isBookkeeping(step) || tools.some((entry) => namesTool(entry, step))) return [];
  const kind = step.role === 'other' ? '' : `, of the kind ${code(step.role)},`;
  return [
    {
      rule: 'tool-not-permitted',
      about: step.tool,
      problem: `the tool ${code(step.tool)}${kind} is not in`,
      clause: ['tools'],
      quote: quoteOf(step),
      ...notAmong(tools, entryFor(step)),
    },
  ];
};
