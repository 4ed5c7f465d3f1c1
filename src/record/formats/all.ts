import { claudeCode } from './claude-code.js';
import { claudeStream } from './claude-stream.js';
import type { Format } from './format.js';

/** The first that recognises a record reads the log, so the more particular come first. */
export const FORMATS: Format[] = [claudeCode, claudeStream];
