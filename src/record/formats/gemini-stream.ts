import { at, string, sum } from '../json.js';
import type { Format } from './format.js';

/** `gemini --output-format stream-json` */
export const geminiStream: Format = {
  name: 'gemini-stream',
  agent: 'Gemini CLI',
  recognises: (record) =>
    (record.type === 'init' && 'session_id' in record) || (record.type === 'tool_use' && 'tool_id' in record),
  reader(log) {
    let prose = '';
    const flush = () => {
      log.text('prose', prose);
      prose = '';
    };
    return {
      read(record) {
        const isReply = record.type === 'message' && record.role === 'assistant';
        if (!(isReply && record.delta) && record.type !== 'error') flush();
        log.session ??= string(record.session_id);
        log.clock(record.timestamp);
        const id = string(record.tool_id);
        if (isReply) prose += string(record.content) ?? '';
        else if (record.type === 'message') log.user(string(record.content) ?? '');
        else if (record.type === 'tool_use') log.call(id, record.tool_name, record.parameters);
        else if (record.type === 'result')
          log.spend(undefined, sum(at(record, 'stats.input_tokens')), sum(at(record, 'stats.output_tokens')));
        else if (record.type === 'tool_result') {
          const output = string(record.output) || (string(at(record, 'error.message')) ?? '');
          const neverRan = /not_registered|invalid_tool_params|policy_violation/.test(
            string(at(record, 'error.type')) ?? '',
          );
          log.result(id, output, { failed: record.status === 'error', outcome: neverRan ? 'refused' : undefined });
        }
      },
      end: flush,
    };
  },
};
