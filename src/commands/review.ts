import { review } from '../review.js';
import { defineCommand } from './command.js';
import { formatFlag, reportPrinter, reviewFlags, reviewOptions } from './flags.js';

export const command = defineCommand({
  usage: 'review',
  flags: { ...reviewFlags, ...formatFlag },
  async run(flags) {
    const show = reportPrinter(flags);
    return show(await review(reviewOptions(flags)));
  },
});
