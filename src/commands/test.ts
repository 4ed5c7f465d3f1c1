import { parseShard } from '../checks/boundary/shard.js';
import { review } from '../review.js';
import { defineCommand, progress } from './command.js';
import { formatFlag, rangeFlags, reportPrinter } from './flags.js';

export const command = defineCommand({
  usage: 'test',
  flags: {
    ...rangeFlags,
    shard: { value: 'I/N', help: 'Runs only this part of the tests, as in 2/4.' },
    ...formatFlag,
  },
  async run(flags) {
    const show = await reportPrinter(flags);
    const { repo, base, head } = flags;
    const shard = flags.shard === undefined ? undefined : parseShard(flags.shard);
    return show(await review({ repo, base, head, shard, only: ['boundary'], onProgress: progress }));
  },
});
