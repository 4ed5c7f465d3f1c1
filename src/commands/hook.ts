import { text } from 'node:stream/consumers';
import { InputError } from '../errors.js';
import { AGENT_NAMES, agentNamed } from '../hooks/agents.js';
import { respond } from '../hooks/respond.js';
import { defineCommand, print, progress } from './command.js';

const ACTIONS = ['install', 'uninstall', 'status', 'halt', 'resume'] as const;

export const command = defineCommand({
  usage: 'hook AGENT | install [AGENT...] | uninstall [AGENT...] | status | halt [REASON] | resume',
  // Not those of flags.ts, whose imports every tool call would wait for.
  flags: {
    repo: { value: 'DIR', help: 'The repository. Default: the one that the agent works in.' },
    contract: { value: 'FILE', help: "A contract to use in place of the default branch's." },
    command: { value: 'TEXT', help: 'For install: how the hooks start sayso. Default: this copy.' },
  },
  async run(flags, [name, ...rest]) {
    if (name === undefined) {
      const remedy = `Give one of ${[...AGENT_NAMES, ...ACTIONS].join(', ')}.`;
      throw new InputError('No agent or action was named.', remedy);
    }
    const action = ACTIONS.find((action) => action === name);
    if (action) {
      const { MANAGE } = await import('../hooks/manage.js');
      print((await MANAGE[action](rest, flags)).join('\n'));
      return 0;
    }
    const agent = agentNamed(name);
    if (process.stdin.isTTY)
      throw new InputError('The agent runs this command.', `Try \`sayso hook install ${agent}\`.`);
    const answer = await respond(agent, () => text(process.stdin), { ...flags, onFault: progress });
    if (answer) print(JSON.stringify(answer));
    return 0;
  },
});
