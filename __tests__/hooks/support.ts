import type { AgentName } from '../../src/hooks/agents.js';
import { respond } from '../../src/hooks/respond.js';
import { makeRepo, type Files } from '../support/repo.js';

delete process.env.CLAUDE_PROJECT_DIR;
delete process.env.GEMINI_PROJECT_DIR;

export const answer = (agent: AgentName, event: unknown): Promise<any> =>
  respond(agent, async () => (typeof event === 'string' ? event : JSON.stringify(event)), {
    onFault(message) {
      throw new Error(message);
    },
  });

export const reasonIn = (answered: any): string | undefined => answered?.hookSpecificOutput?.permissionDecisionReason;

/** A repository with a committed contract, and a Claude Code session in it. */
export function underContract(contract?: string, files: Files = {}) {
  const repo = makeRepo({ 'README.md': 'Read me.\n', ...(contract && { '.sayso/contract.yml': contract }), ...files });
  const event = (tool_name: string, tool_input: unknown, more = {}) => ({
    session_id: 'one',
    cwd: repo.dir,
    hook_event_name: 'PreToolUse',
    tool_name,
    tool_input,
    ...more,
  });
  /** Why the call is denied, if it is. */
  const call = async (...given: Parameters<typeof event>) => reasonIn(await answer('claude', event(...given)));
  return { ...repo, event, call, shell: (command: string, more = {}) => call('Bash', { command }, more) };
}
