// Each agent's hook protocol: where its settings are, and how it is answered.
import { InputError } from '../errors.js';

/** What a hook has decided, in no agent's words. */
export type Decision =
  /** No decision: the agent's own permission rules still apply. */
  | { kind: 'pass'; note?: string; atStop?: boolean }
  | { kind: 'deny'; reason: string; /** The person should see it too. */ urgent?: boolean }
  | { kind: 'send-back'; reason: string };

/** How every denial begins. The log readers know a refused call by such words. */
export const DENIED = 'Denied by the sayso hook';

export interface Protocol {
  product: string;
  /** The files by which its use in a repository shows. */
  signs: string[];
  /** The settings file in the repository. */
  file: string;
  /** Its other files that can turn a hook off. */
  otherFiles: string[];
  /** What the file must hold beside the hooks. */
  header?: Record<string, unknown>;
  /** The names of its events: before a tool, and at stop. */
  events: [before: string, stop: string];
  /** One item of an event's list in the settings. */
  entry: (command: string, seconds: number, atStop: boolean) => object;
  /** Names the folder in which the agent started, where its events follow `cd`. */
  folderVariable?: string;
  /** A `cd` or a variable outlives the call that made it, and the events do not show that. */
  keepsShell?: boolean;
  /** What only a person can do after the settings are written. */
  afterInstall?: string;
  /** Nothing is printed for `undefined`. */
  answer: (decision: Decision) => object | undefined;
}

const nested = (command: string, timeout: number) => ({ hooks: [{ type: 'command', command, timeout }] });

const shown = ({ reason, urgent }: Decision & { kind: 'deny' }) => urgent && { systemMessage: reason };

function likeClaude(decision: Decision): object | undefined {
  const beforeTool = (fields: object) => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } });
  if (decision.kind === 'send-back') return { decision: 'block', reason: decision.reason };
  if (decision.kind === 'pass') return decision.note ? beforeTool({ additionalContext: decision.note }) : undefined;
  return {
    ...beforeTool({ permissionDecision: 'deny', permissionDecisionReason: decision.reason }),
    ...shown(decision),
  };
}

export const AGENTS = {
  claude: {
    product: 'Claude Code',
    signs: ['CLAUDE.md', '.claude'],
    file: '.claude/settings.json',
    otherFiles: ['.claude/settings.local.json', '~/.claude/settings.json'],
    events: ['PreToolUse', 'Stop'],
    entry: nested,
    folderVariable: 'CLAUDE_PROJECT_DIR',
    answer: likeClaude,
  },
  codex: {
    product: 'Codex',
    signs: ['.codex'],
    file: '.codex/hooks.json',
    otherFiles: ['.codex/config.toml', '~/.codex/{config.toml,hooks.json}'],
    events: ['PreToolUse', 'Stop'],
    entry: nested,
    afterInstall: 'Codex skips a hook until you trust it: open /hooks there.',
    answer: likeClaude,
  },
  gemini: {
    product: 'Gemini CLI',
    signs: ['GEMINI.md', '.gemini'],
    file: '.gemini/settings.json',
    otherFiles: ['~/.gemini/settings.json'],
    events: ['BeforeTool', 'AfterAgent'],
    entry: (command, seconds) => nested(command, seconds * 1000),
    folderVariable: 'GEMINI_PROJECT_DIR',
    answer: (decision) =>
      decision.kind === 'pass'
        ? {}
        : { decision: 'deny', reason: decision.reason, ...(decision.kind === 'deny' && shown(decision)) },
  },
  cursor: {
    product: 'Cursor',
    signs: ['.cursor', '.cursorrules'],
    file: '.cursor/hooks.json',
    otherFiles: ['~/.cursor/hooks.json'],
    header: { version: 1 },
    events: ['preToolUse', 'stop'],
    entry: (command, timeout, atStop) => ({ command, timeout, ...(!atStop && { failClosed: true }) }),
    keepsShell: true,
    answer(decision) {
      if (decision.kind === 'send-back') return { followup_message: decision.reason };
      // Cursor takes an answer without a permission for a fault, and blocks the call.
      if (decision.kind === 'pass') return decision.atStop ? {} : { permission: 'allow' };
      return { permission: 'deny', user_message: decision.reason, agent_message: decision.reason };
    },
  },
  copilot: {
    product: 'Copilot',
    signs: ['.github/copilot-instructions.md', '.github/hooks'],
    file: '.github/hooks/sayso.json',
    otherFiles: [],
    header: { version: 1 },
    events: ['preToolUse', 'agentStop'],
    entry: (command, timeoutSec) => ({ type: 'command', bash: command, powershell: command, timeoutSec }),
    keepsShell: true,
    answer(decision) {
      if (decision.kind === 'send-back') return { decision: 'block', reason: decision.reason };
      if (decision.kind === 'pass') return undefined;
      return { permissionDecision: 'deny', permissionDecisionReason: decision.reason };
    },
  },
} satisfies Record<string, Protocol>;

export type AgentName = keyof typeof AGENTS;
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

export const protocolOf = (agent: AgentName): Protocol => AGENTS[agent];

export function agentNamed(name: string): AgentName {
  const agent = AGENT_NAMES.find((known) => known === name.toLowerCase());
  if (!agent) throw new InputError(`"${name}" is not an agent with hooks.`, `Use one of ${AGENT_NAMES.join(', ')}.`);
  return agent;
}
