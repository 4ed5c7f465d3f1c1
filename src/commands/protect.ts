import { proposeInvariant } from '../checks/boundary/proposal.js';
import { InputError } from '../errors.js';
import { proveDraft } from '../protect/draft.js';
import { readFix, Refusal } from '../protect/fix.js';
import { completeWish } from '../protect/interview.js';
import type { Wish } from '../protect/note.js';
import { proveWish, record } from '../protect/protect.js';
import { printable } from '../render/printable.js';
import { Report, type Finding } from '../report/schema.js';
import { mask } from '../report/secrets.js';
import { count } from '../support/count.js';
import { defineCommand, print, progress, readText, type Values } from './command.js';
import { modelFlags, modelOptions, repoFlag } from './flags.js';

const OUTPUT_LINES = 20;

const protectFlags = {
  invariant: { value: 'TEXT', help: 'What must stay true, as one sentence.' },
  reason: { value: 'TEXT', help: 'What goes wrong if it does not.' },
  protects: { value: 'SYMBOL', multiple: true, help: 'file::name, or a glob. Repeatable. Default: what changed.' },
  file: { value: 'TEST', multiple: true, help: 'A test file or fixture. Repeatable. Default: those that changed.' },
  run: { value: 'COMMAND', help: "Runs the test. Default: the usual command of the file's runner." },
  timeout: {
    value: 'SECONDS',
    help: 'How long the test may take. Default: five times what it takes here, and 120 at least.',
  },
  ...repoFlag,
  base: { value: 'REF', help: 'The code before the fix. Default: the default branch.' },
  ...modelFlags,
  finding: { value: 'ID', help: 'With --model: the finding that the fix answers, from --report.' },
  report: { value: 'FILE', help: 'The JSON report of an earlier review.' },
  'no-memory': { help: 'Leaves AGENTS.md and CLAUDE.md alone.' },
  refresh: { help: 'Only rewrites the section in AGENTS.md, after a note was edited or removed.' },
} as const;

export const command = defineCommand({
  usage: 'protect [ID]',
  flags: protectFlags,
  async run(flags, operands) {
    if (operands.length > 1)
      throw new InputError(`"${operands[1]}" follows no flag.`, 'Put a sentence or a command in quotes.');
    try {
      await protect(flags, operands[0]);
      return 0;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const output = error.output
        ? error.output
            .split('\n')
            .slice(-OUTPUT_LINES)
            .map((line) => `  | ${line}`)
        : [];
      progress(printable(mask([`not recorded: ${error.message}`, ...output, `  help: ${error.remedy}`].join('\n'))));
      return 1;
    }
  },
});

async function protect(flags: Values<typeof protectFlags>, id?: string): Promise<void> {
  const fix = await readFix(flags.repo, flags.base);
  if (flags.refresh) return print(`Wrote ${record(fix, undefined, true).join(', ')}.`);
  if (fix.change.files.length === 0) {
    throw new Refusal(
      'The working tree does not differ from the base, so there is no fix.',
      'If the fix is merged, name a commit before it: --base HEAD^ if it is the last one.',
    );
  }
  const { invariant, reason, protects, file: files, run } = flags;
  const wanted = { id, invariant, reason, protects, files, run, timeout: flags.timeout && Number(flags.timeout) };
  const given = Object.fromEntries(Object.entries(wanted).filter(([, value]) => value !== undefined)) as Partial<Wish>;
  const [proposal, model, finding] = [await proposeInvariant(fix.change), modelOptions(flags), namedFinding(flags)];
  const reviewer = model && (await import('../reviewer/reviewer.js')).createReviewer(model, fix.policy.config.model);
  const proved = reviewer
    ? await proveDraft(fix, { reviewer, given, proposal, finding, progress })
    : await proveWish(await completeWish(given, proposal, fix.range.head), fix, progress);

  const written = record(fix, proved, !flags['no-memory']);
  const { length } = proved.note.cases;
  const lines = [
    `Proved ${proved.id}: ${proved.note.invariant}`,
    `  before the fix: ${proved.failure}`,
    `  after the fix:  passes, with ${count(length, 'case')} recorded.`,
    `Wrote ${written.join(', ')}. Commit this${fix.range.uncommitted ? ' with the fix and its test' : ''}: it binds once merged.`,
  ];
  print(printable(mask(lines.join('\n'))));
}

function namedFinding({ finding: id, report, model }: Values<typeof protectFlags>): Finding | undefined {
  if (!id) return undefined;
  const remedy = 'Give --finding with --model, and with --report and the output of `sayso review --format json`.';
  if (!report || !model) throw new InputError(`--finding lacks ${report ? '--model' : '--report'}.`, remedy);
  const text = readText(report, '--report');
  try {
    const finding = Report.parse(JSON.parse(text)).findings.find((finding) => finding.id === id);
    if (finding) return finding;
  } catch {
    throw new InputError(`${report} is not a report of sayso's.`, remedy);
  }
  throw new InputError(`${report} has no finding ${id}.`, remedy);
}
