import type * as z from 'zod';
import type { GapDraft } from '../report/rule.js';
import type { Usage } from '../report/schema.js';

export interface ModelOptions {
  name: string;
  baseUrl?: string;
  apiKey?: string;
  /** Where answers are kept between runs. Entries are signed with the key, so that code without it cannot forge one. */
  cacheDir?: string;
}

/** The limits of one review, from the config's `model` section. Times are in seconds. */
export interface Limits {
  budget: number;
  deadline: number;
  timeout: number;
  concurrency: number;
  requestTokens: number;
  answerTokens: number;
  boundAnswers: boolean;
  prices?: { input: number; output: number };
}

/** Untrusted text under a one-line title. It is masked and fenced before it is sent. */
export type Section = [title: string, text: string];

export interface Question<T> {
  /** The text of a file in prompts/. The answer's shape and a warning about the data are added to it. */
  prompt: string;
  data: Section[];
  /** An object of strings, numbers, booleans, enums, arrays and objects. Endpoints differ on anything else. */
  answer: z.ZodType<T>;
  /** Leaves the cache alone: the endpoint is asked, and its answer is not kept. */
  fresh?: boolean;
  /** The question is itself a retry, so its answer is bounded, and an invalid one gets no other. */
  once?: boolean;
}

/** Why there is no answer. It can go into a check's gaps as it is. */
export interface ModelFailure extends GapDraft {
  /** The endpoint or a limit is at fault, and not one answer, so other questions would fail too. */
  outage: boolean;
}

/** Something that went unjudged, as the report names it. */
export interface Missed {
  failure: ModelFailure;
  what: string;
}

/** `calls` counts the requests that were answered one after another: 0 from the cache, 2 after an invalid answer. */
export type Answer<T> = ({ ok: true; value: T } | { ok: false; failure: ModelFailure }) & { calls: number };

/** Values kept by content between runs. */
export interface Memory {
  recall<T>(key: unknown, schema: z.ZodType<T>): Promise<T | undefined>;
  remember(key: unknown, value: unknown): Promise<void>;
}

export interface Reviewer {
  model: string;
  limits: Limits;
  usage: Usage;
  /** Never throws for a fault of the model's or the endpoint's. */
  ask<T>(question: Question<T>): Promise<Answer<T>>;
  /** For a caller that asks about many things at once, and keeps the answer to each apart. */
  memory: Memory;
}
