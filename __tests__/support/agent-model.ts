import { text } from 'node:stream/consumers';
import { loopback } from '../../bench/lib/loopback.js';

/** A closing message, or a tool call. */
export type Turn = string | { tool: string; input: object };

function anthropicEvents(turn: Turn, id: string) {
  const usage = { input_tokens: 10, output_tokens: 5 };
  const [block, delta, stop_reason] =
    typeof turn === 'string'
      ? [{ type: 'text', text: '' }, { type: 'text_delta', text: turn }, 'end_turn']
      : [
          { type: 'tool_use', id: `toolu_${id}`, name: turn.tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(turn.input) },
          'tool_use',
        ];
  const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ];
}

function responsesEvents(turn: Turn, id: string) {
  const item =
    typeof turn === 'string'
      ? { type: 'message', role: 'assistant', id: `msg_${id}`, content: [{ type: 'output_text', text: turn }] }
      : { type: 'function_call', call_id: `call_${id}`, name: turn.tool, arguments: JSON.stringify(turn.input) };
  const usage = { input_tokens: 10, output_tokens: 5, total_tokens: 15 };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, usage } },
  ];
}

/** A loopback model that has a real agent take these turns. `requests` is what the agent sent before each. */
export async function agentModel(turns: Turn[]) {
  const requests: string[] = [];
  const server = await loopback(async (request, response) => {
    const body = await text(request);
    const path = request.url!.split('?')[0]!;
    const eventsOf = { '/v1/messages': anthropicEvents, '/v1/responses': responsesEvents }[path];
    if (!eventsOf) return void response.writeHead(404).end('{}');
    // An agent also asks for titles and summaries, with no tools on offer.
    const isTurn = JSON.parse(body).tools?.length > 0;
    const turn = (isTurn && turns[requests.push(body) - 1]) || 'Nothing more.';
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of eventsOf(turn, String(requests.length)))
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  return { ...server, requests };
}
