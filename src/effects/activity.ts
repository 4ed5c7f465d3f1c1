import type { Log } from '../record/types.js';
import type { Activity } from './types.js';

/** `settings` is the config's `obligations` section. */
export function traceActivity(logs: Log[], settings: object): Activity {
  return { effects: [], ledger: [] };
}
