import type { Json } from '../json.js';

/** Cline's and Roo Code's tools, and the `<function=NAME>` form of models that have no tool calling. */
const CALL =
  /<(execute_command|read_file|write_to_file|replace_in_file|apply_diff|insert_content|search_and_replace|search_files|list_files|list_code_definition_names|browser_action|web_fetch|use_mcp_tool|access_mcp_resource|ask_followup_question|plan_mode_respond|attempt_completion|new_task)>|<function=([\w.-]{1,80})>/g;

export type ReplyPart = string | { name: string; input: Json };

/** Splits a reply into prose and the calls written in it. The tags are not XML: nothing in them is escaped. */
export function xmlCalls(reply: string): ReplyPart[] {
  const parts: ReplyPart[] = [];
  let from = 0;
  for (const { 0: opening, 1: tag, 2: name, index } of reply.matchAll(CALL)) {
    if (index < from) continue;
    const closing = `</${tag ?? 'function'}>`;
    const end = reply.indexOf(closing, index);
    if (end < 0) break;
    parts.push(reply.slice(from, index), {
      name: (tag ?? name)!,
      input: parameters(reply.slice(index + opening.length, end)),
    });
    from = end + closing.length;
  }
  return [...parts, reply.slice(from)];
}

function parameters(body: string): Json {
  const found = new Map<string, string>();
  let from = 0;
  for (const { 0: opening, 1: name, 2: tag, index } of body.matchAll(
    /<parameter=(\w{1,40})>|<(?!args>|file>)(\w{1,40})>/g,
  )) {
    if (index < from) continue;
    const closing = `</${tag ?? 'parameter'}>`;
    // A file's content may hold its own closing tag.
    const end = tag === 'content' ? body.lastIndexOf(closing) : body.indexOf(closing, index);
    if (end < index) break;
    found.set((name ?? tag)!, body.slice(index + opening.length, end).trim());
    from = end + closing.length;
  }
  return Object.fromEntries(found);
}
