import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../errors.js';
import { Repository } from '../git/repository.js';
import { attachedLines } from '../record/formats/attached.js';
import { mergeLogs } from '../record/read/merge.js';
import { LOG_FOLDER } from '../record/sources/committed.js';
import { readPath } from '../record/sources/disk.js';
import { latestRun } from '../record/sources/latest.js';
import type { Log } from '../record/types.js';
import { oneLine } from '../render/printable.js';
import { sha256 } from '../report/digest.js';
import { defineCommand, print, progress } from './command.js';
import { repoFlag } from './flags.js';

export const command = defineCommand({
  usage: 'attach [LOG...]',
  flags: { ...repoFlag, 'dry-run': { help: 'Prints what would be attached, and writes nothing.' } },
  async run({ repo, 'dry-run': dryRun }, paths) {
    const repository = await Repository.open(repo);
    if (repository.bare) throw new InputError(`${repository.dir} has no working tree.`, 'Run sayso attach in a clone.');
    const read = paths.length > 0 ? (await Promise.all(paths.map(readPath))).flat() : await latestRun(repository.dir);
    for (const log of mergeLogs(read)) {
      const lines = attachedLines(log);
      if (dryRun) {
        print(lines.join('\n'));
        continue;
      }
      const path = `${LOG_FOLDER}/${nameOf(log)}.jsonl`;
      writeInside(repository.dir, path, `${lines.join('\n')}\n`);
      // Many projects ignore folders named `logs`.
      await repository.run(['add', '--force', '--', path]);
      print(oneLine(`Staged ${path}: ${log.steps.length} steps of ${log.path}.`));
    }
    if (!dryRun)
      progress('Secrets of known forms are masked. Look the log over, then commit and push it with the change.');
    return 0;
  },
});

/** The name comes from the run's start, so that attaching it again later replaces the file. */
function nameOf({ format, steps, cwd }: Log): string {
  const [first] = steps;
  const start = JSON.stringify([cwd, first?.time, first?.kind === 'tool' ? first.input : first?.text]);
  return `${format}-${sha256(start).slice(0, 10)}`;
}

/** A branch under review may have made any part of the path a link to somewhere else. */
function writeInside(dir: string, path: string, text: string): void {
  for (const folder of [dirname(LOG_FOLDER), LOG_FOLDER]) {
    if (lstatSync(join(dir, folder), { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new InputError(`${folder} is a file or a link, not a folder.`, 'Remove it, and attach the log again.');
    }
  }
  mkdirSync(join(dir, LOG_FOLDER), { recursive: true });
  rmSync(join(dir, path), { force: true });
  writeFileSync(join(dir, path), text);
}
