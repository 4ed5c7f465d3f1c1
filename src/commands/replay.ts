import { InputError } from '../errors.js';
import { landedChanges, type Landed } from '../git/history.js';
import { defaultBranch, requireCommit } from '../git/range.js';
import { Repository } from '../git/repository.js';
import { printableJson } from '../render/printable.js';
import { renderReplayed, renderReplayTotals, type Replayed } from '../render/replay.js';
import { CHECKS } from '../report/names.js';
import { mask } from '../report/secrets.js';
import { review, type ReviewOptions } from '../review.js';
import { defineCommand, print } from './command.js';
import { modelFlags, modelOptions, repoFlag } from './flags.js';

export const command = defineCommand({
  usage: 'replay',
  flags: {
    ...repoFlag,
    head: { value: 'REF', help: 'The branch whose history is replayed. Default: the default branch.' },
    last: { value: 'N', help: 'How many merged changes. Default: 20.' },
    commits: { help: 'Takes each commit alone instead of each merged change.' },
    tests: { help: "Also runs each change's boundary tests, with today's installed dependencies." },
    ...modelFlags,
    format: { value: 'F', help: 'text (default) or json.' },
  },
  async run(flags) {
    const { last = '20', format = 'text' } = flags;
    if (!/^[1-9]\d*$/.test(last))
      throw new InputError(`--last ${last} is not a count.`, 'Give a whole number above 0.');
    if (format !== 'text' && format !== 'json')
      throw new InputError(`"${format}" is not a format.`, 'Use text or json.');
    const repository = await Repository.open(flags.repo);
    const tip = flags.head ? await requireCommit(repository, flags.head, '--head') : await defaultBranch(repository);
    const only = CHECKS.filter((check) => flags.tests || check !== 'boundary');
    const options = { repo: repository.dir, model: modelOptions(flags), only };

    const changes: Replayed[] = [];
    for (const landed of await landedChanges(repository, tip, Number(last), flags.commits ?? false)) {
      const change = await replay(landed, options);
      changes.push(change);
      if (format === 'text') print(renderReplayed(change));
    }
    print(format === 'text' ? `\n${renderReplayTotals(changes)}` : printableJson({ version: 1, changes }));
    return 0;
  },
});

async function replay({ commit, subject, base, head, body }: Landed, options: ReviewOptions): Promise<Replayed> {
  const change = { commit, subject: mask(subject) };
  try {
    const { verdict, findings, gaps, usage, provenance } = await review({ ...options, base, head, body });
    return {
      ...change,
      verdict,
      findings,
      causes: gaps.map(({ cause }) => cause),
      logs: provenance.logs.length,
      usage,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...change, verdict: 'incomplete', findings: [], causes: [mask(error.message)], logs: 0 };
  }
}
