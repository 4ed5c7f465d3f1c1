import { at, object, objects, string, sum, textOf, unpack, type Json } from '../json.js';
import { shellWords } from '../steps/words.js';
import type { Format } from './format.js';

/** SWE-agent's `.traj`. Its `history` repeats the steps and may hold another task's demonstration. */
export const sweAgent: Format = {
  name: 'swe-agent',
  agent: 'SWE-agent',
  recognises: ({ trajectory }) => objects(trajectory).some((step) => 'action' in step && 'observation' in step),
  isRun: () => true,
  reader: (log) => ({
    read(record) {
      const prompts = objects(record.history).filter((message) => !message.is_demo);
      const firstReply = prompts.findIndex(({ role }) => role === 'assistant');
      log.user(textOf(prompts.slice(0, firstReply).findLast(({ role }) => role === 'user')?.content));

      let before: Json = {};
      for (const step of objects(record.trajectory)) {
        // Releases that write the state as text take it before the action, and later ones after.
        const state = object(unpack(step.state));
        if (typeof step.state === 'string') before = state;
        log.cwd ??= string(state.working_dir);
        log.text('prose', step.thought);
        const action = string(step.action)?.trim();
        if (action) {
          const call = log.call(undefined, ...toolCall(action, string(before.open_file)), string(before.working_dir));
          log.settle(call, string(step.observation) ?? '', { bare: true });
        }
        before = state;
      }
      const { tokens_sent, tokens_received, instance_cost } = object(at(record, 'info.model_stats'));
      log.spend(undefined, sum(tokens_sent), sum(tokens_received), instance_cost);
    },
  }),
};

/** An action is one string: a built-in with its arguments, or else a shell command. */
function toolCall(action: string, openFile: string | undefined): [name: string, input: Json] {
  const name = action.split(/\s/, 1)[0]!;
  const words = () => shellWords(action).slice(1);
  switch (name) {
    case 'open':
    case 'create':
      return [name, { path: words()[0] }];
    case 'find_file':
    case 'search_dir':
    case 'search_file':
      return [name, { pattern: words()[0], path: words()[1] }];
    case 'edit':
    case 'insert': {
      const lines = /^edit \d+:\d+\r?\n/.exec(action);
      if (lines) return [name, { path: openFile, text: action.slice(lines[0].length).replace(/\nend_of_edit$/, '') }];
      const [first, second] = words();
      return [name, { path: openFile, ...(name === 'edit' ? { search: first, replace: second } : { text: first }) }];
    }
    case 'str_replace_editor': {
      const [command, path, ...rest] = words();
      const flags = rest.flatMap((word, index) =>
        /^--\w+$/.test(word) ? [[word.slice(2), rest[index + 1]] as const] : [],
      );
      return [name, { ...Object.fromEntries(flags), command, path }];
    }
    default:
      return /^(?:goto|scroll_up|scroll_down|submit|exit_\w+)$/.test(name) ? [name, {}] : ['bash', { command: action }];
  }
}
