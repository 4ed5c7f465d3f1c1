import { at, object, objects, string, type Json } from '../json.js';
import { readUsage } from '../steps/messages.js';
import type { Format } from './format.js';

/** The Copilot cloud agent's session log: `data:` lines of chat completion chunks. */
export const copilotCloud: Format = {
  name: 'copilot-cloud',
  agent: 'Copilot',
  recognises: (record) => record.object === 'chat.completion.chunk',
  reader(log) {
    let prose = '';
    let reply: unknown;
    const flush = () => {
      log.text('prose', prose);
      prose = '';
    };

    /** A call comes once when it starts, with no content, and again with its output as the content. */
    function readCall(call: Json, output: string): void {
      const { name, arguments: input } = object(call.function);
      // `run_setup` is the runner's own preparation.
      if (!name || name === 'run_setup') return;
      const id = string(call.id) ?? `${string(name)} ${string(input)}`;
      const step = log.pending(id) ?? log.call(id, name, input);
      if (output) log.settle(step, step.role === 'shell' ? withoutEcho(output, step.command) : output);
    }

    return {
      read(record) {
        if (record.id !== reply) flush();
        reply = record.id;
        log.clock(record.created);
        for (const choice of objects(record.choices)) {
          const calls = objects(at(choice, 'delta.tool_calls'));
          const content = string(at(choice, 'delta.content')) ?? '';
          if (calls.length > 0) flush();
          log.text('reasoning', at(choice, 'delta.reasoning_text'));
          for (const call of calls) readCall(call, content);
          if (calls.length === 0 && at(choice, 'delta.role') === 'user') log.user(content);
          else if (calls.length === 0) prose += content;
          if (choice.finish_reason) flush();
        }
        readUsage(log, record.id, record.usage);
      },
      end: flush,
    };
  },
};

const withoutEcho = (output: string, command = '') =>
  output.startsWith(`$ ${command}\n`) ? output.slice(command.length + 3) : output;
