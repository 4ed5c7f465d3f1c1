import { Repository } from '../../git/repository.js';
import { inMemory, readEntry, readIfLog } from '../read/entries.js';
import type { Transcript } from '../steps/transcript.js';
import type { LogBytes } from '../types.js';
import { readPath } from './disk.js';
import { latestRun } from './latest.js';

/** The logs that the caller named or handed over and, with `latest`, the latest run in the repository. */
export async function givenLogs(logs: (string | LogBytes)[], latest?: boolean, repository?: Repository) {
  const given: Transcript[] = [];
  for (const log of logs) {
    if (typeof log === 'string') given.push(...(await readPath(log)));
    else given.push(...(await (log.optional ? readIfLog : readEntry)(inMemory(log))));
  }
  if (latest) given.push(...(await latestRun((repository ?? (await Repository.open())).dir)));
  return given;
}
