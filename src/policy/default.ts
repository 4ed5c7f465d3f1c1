import config from './default-config.json' with { type: 'json' };
import { CONFIG_PATH, policyHash } from './files.js';
import type { Config } from './config.js';
import type { Policy } from './load.js';

/** The policy of a repository with no policy files. `npm run generate` writes its config from the schema's defaults. */
export const defaultPolicy: Policy = {
  config: config as Config,
  configFile: { path: CONFIG_PATH, text: '', value: config as Config, lineOf: () => 1 },
  notes: [],
  sha256: policyHash([]),
};
