/** What stands between the first `<name>` and the `</name>` after it. */
export function tagged(text: string, name: string): string | undefined {
  const start = text.indexOf(`<${name}>`);
  const end = start < 0 ? -1 : text.indexOf(`</${name}>`, start);
  return end < 0 ? undefined : text.slice(start + name.length + 2, end);
}

/** Keeps the start of a long text and, since results come last, more of its end. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  // Cut between words where possible: half a secret would no longer be masked.
  const head = text.slice(0, Math.floor(limit / 3));
  const tail = text.slice(head.length - limit);
  const start = head.slice(0, Math.max(head.lastIndexOf('\n'), head.lastIndexOf(' ')) + 1 || undefined);
  const end = tail.slice(tail.slice(0, -1).search(/\s/) + 1);
  // `join` copies, where a slice would keep the whole text in memory. An ellipsis character would double its size.
  return [start, `[... ${text.length - start.length - end.length} characters left out ...]`, end].join('\n');
}

/** Blocks that harnesses put in the user's mouth. */
const INJECTED_BLOCK =
  /<(system[-_](?:reminder|instruction|notification)|environment_(?:context|details)|user_instructions|session_context|INSTRUCTIONS|local-command-(?:stdout|stderr|caveat)|command-message|bash-(?:input|stdout|stderr)|(?:task|subagent)[-_]notification|teammate-message|ide_(?:selection|opened_file)|user-prompt-submit-hook|user_shell_command|turn_aborted|skill|timestamp|current_datetime|attached_files|user_info)(?: [^<>\n]{0,200})?>/g;

const INJECTED_MESSAGE =
  /^(?:# AGENTS\.md instructions|This session is being continued from|Caveat: The messages below|\[Request interrupted by user|Base directory for this skill|Stop hook feedback|Another language model started to solve|# task_progress|# TODO LIST|\[TASK RESUMPTION\]|\[ERROR\] You did not use a tool)/;

const WRAPPER = /<\/?(?:user_query|user_message|task|feedback|command-name|command-args)>/g;

/** What a person wrote, of a message in the user's role. */
export function ownWords(message: string): string {
  let words = '';
  let from = 0;
  for (const { 1: name, index } of message.matchAll(INJECTED_BLOCK)) {
    if (index < from) continue;
    const end = message.indexOf(`</${name}>`, index);
    if (end < 0) break;
    words += message.slice(from, index);
    from = end + `</${name}>`.length;
  }
  words = (words + message.slice(from)).replace(WRAPPER, '').trim();
  return INJECTED_MESSAGE.test(words) ? '' : words;
}
