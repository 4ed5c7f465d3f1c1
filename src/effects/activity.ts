import type { Log } from '../record/types.js';
import { asCommand, startLedger, type LedgerSettings } from './ledger/build.js';
import { onThisMachine, Tracer } from './tracer.js';
import type { Activity, Effect } from './types.js';

/** What the runs did, and what they opened and closed. `settings` is the config's `obligations` section. */
export function traceActivity(logs: Log[], settings: LedgerSettings = {}): Activity {
  const ledger = startLedger(settings);
  const effects: Effect[] = [];
  for (const { cwd, steps } of logs) {
    const tracer = new Tracer(cwd);
    for (const step of steps) {
      if (step.kind !== 'tool' || step.outcome === 'refused') continue;
      for (const effect of tracer.trace(step)) {
        const here = onThisMachine(effect);
        if (here) effects.push(here);
        for (const news of ledger.enter(effect, tracer.roots)) effects.push(news);
      }
      if (step.role === 'other') effects.push(...ledger.enter(asCommand(step), tracer.roots));
    }
  }
  return { effects, ...ledger.finish(logs) };
}
