import type { Log } from '../record/types.js';
import { onThisMachine, Tracer } from './tracer.js';
import type { Activity } from './types.js';

/** `settings` is the config's `obligations` section. */
export function traceActivity(logs: Log[], settings: object): Activity {
  const effects = logs.flatMap(({ cwd, steps }) => {
    const tracer = new Tracer(cwd);
    return steps.flatMap((step) => (step.kind === 'tool' ? tracer.trace(step) : []));
  });
  return { effects: effects.flatMap(onThisMachine), ledger: [] };
}
