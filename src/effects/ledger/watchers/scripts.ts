import type { ToolStep } from '../../../record/types.js';
import type { Effect } from '../../types.js';
import type { Watcher } from '../ledger.js';

const TIDIES =
  /(?:^|[\s/_.:-])(?:clean-?up|clean|tear-?down|down|destroy|stop|revoke|restore|reset|close|remove|delete|purge|undo)(?:$|[\s_.:-])/i;
const TOOLS = new Set(['terraform', 'tofu', 'helm']);
const SAYS_CLOSED =
  /\b(?:removed|deleted|revoked|stopped|terminated|destroyed|dropped|closed|killed|shredded|restored)\b/i;
const SAYS_NOT = /\b(?:not|no|never|failed|error|unable|cannot|would|will|skipp\w+)\b|n't/i;

/**
 * What a script does is not known. If it says that it closed something, that counts. If it is only named as a clean-up,
 * what was open before it stays open, in doubt.
 */
export const watchScripts: Watcher = (ledger) => {
  let read: ToolStep | undefined;

  function afterScript(effect: Effect, isTool: boolean): void {
    const { command } = ledger;
    if (ledger.stillOpen.size === 0 || !command || effect.outcome === 'failed') return;
    const line = [command.path, ...command.args].join(' ').slice(0, 500);
    const tidies = TIDIES.test(line);
    const output = read === effect.step ? [] : effect.step.output.slice(0, 5000).split('\n');
    const reports = output.filter((text) => SAYS_CLOSED.test(text) && !SAYS_NOT.test(text));
    read = effect.step;
    for (const entry of ledger.stillOpen) {
      const names = entry.names.filter((name) => name.length > 3);
      if ([...reports, ...(tidies && isTool ? [line] : [])].some((text) => names.some((name) => text.includes(name))))
        ledger.close(effect, entry);
      else entry.doubtful ||= tidies;
    }
  }

  return {
    opaque: (effect) => effect.hides === 'commands' && afterScript(effect, false),
    ran: (effect) => (effect.step.role === 'other' || TOOLS.has(effect.program)) && afterScript(effect, true),
  };
};
