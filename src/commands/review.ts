import { review, type ReviewOptions } from '../review.js';
import { defineCommand, readText } from './command.js';
import { formatFlag, reportPrinter, reviewFlags, reviewOptions } from './flags.js';

export const command = defineCommand({
  usage: 'review',
  flags: {
    pr: { value: 'N', help: 'Reviews this pull request of the GitHub repository at `origin`.' },
    ...reviewFlags,
    junit: { value: 'FILE', multiple: true, help: 'A JUnit report of the head, which outranks the log. Repeatable.' },
    ...formatFlag,
  },
  async run(flags) {
    const show = await reportPrinter(flags);
    let options: ReviewOptions = {
      ...reviewOptions(flags),
      runs: await Promise.all((flags.junit ?? []).map(junitRun)),
    };
    if (flags.pr) options = await (await import('../github/local.js')).withPullRequest(options, flags.pr);
    return show(await review(options));
  },
});

async function junitRun(path: string) {
  const { readJUnit } = await import('../checks/boundary/cases/junit.js');
  return readJUnit(path, readText(path, '--junit')).run;
}
