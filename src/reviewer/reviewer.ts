import type { Usage } from '../report/schema.js';

export interface ModelOptions {
  name: string;
  baseUrl?: string;
  apiKey?: string;
  /** Where answers are kept between runs. Entries are signed with the key, so that code without it cannot forge one. */
  cacheDir?: string;
}

export interface Reviewer {
  model: string;
  usage: Usage;
}

/** `settings` is the config's `model` section. */
export function createReviewer(options: ModelOptions, settings: object): Reviewer {
  return { model: options.name, usage: { calls: 0, inputTokens: 0, outputTokens: 0 } };
}
