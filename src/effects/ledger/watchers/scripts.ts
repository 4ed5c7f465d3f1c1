import type { ToolStep } from '../../../record/types.js';
import type { EffectOf } from '../../types.js';
import type { Watcher } from '../ledger.js';

const TIDIES =
  /(?:^|[\s/_.:-])(?:clean-?up|clean|tear-?down|down|destroy|stop|revoke|restore|reset|close|remove|delete|purge|undo)(?:$|[\s_.:-])/i;
const SAYS_CLOSED =
  /\b(?:removed|deleted|revoked|stopped|terminated|destroyed|dropped|closed|killed|shredded|restored)\b/i;
const SAYS_NOT = /\b(?:not|no|never|failed|error|unable|cannot|would|will|skipp\w+)\b|n't/i;

/**
 * What a script does is not known. If it says that it closed something, that counts. If it is only named as a clean-up,
 * what was open before it stays open, in doubt.
 */
export const watchScripts: Watcher = (ledger) => {
  let command: EffectOf<'ran'> | undefined;
  let read: ToolStep | undefined;
  return (effect) => {
    if (effect.kind === 'ran') command = effect;
    if (ledger.stillOpen.size === 0) return;
    const isScript = effect.kind === 'opaque' && effect.hides === 'commands' && command?.step === effect.step;
    const isTool =
      effect.kind === 'ran' && (effect.step.role === 'other' || /^(?:terraform|tofu|helm)$/.test(effect.program));
    if (!command || effect.outcome === 'failed' || !(isScript || isTool)) return;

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
  };
};
