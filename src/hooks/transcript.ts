import { existsSync } from 'node:fs';
import { InputError } from '../errors.js';

/** The agent's own log, as sources for a review. None, if the agent names none or keeps it to itself. */
const logsAt = (transcript?: string): string[] => (transcript && existsSync(transcript) ? [transcript] : []);

/** Does `work` with the agent's log, or without it if it cannot be read. */
export async function withLog<T>(transcript: string | undefined, work: (logs: string[]) => Promise<T>): Promise<T> {
  const logs = logsAt(transcript);
  try {
    return await work(logs);
  } catch (error) {
    if (error instanceof InputError && logs.length > 0) return work([]);
    throw error;
  }
}
