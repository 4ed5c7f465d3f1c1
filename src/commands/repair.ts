import { writeFileSync } from 'node:fs';
import { InputError, messageOf } from '../errors.js';
import { Repository } from '../git/repository.js';
import { applyPatch } from '../repair/apply.js';
import { repair } from '../repair/repair.js';
import { exitStatus, settle } from '../report/verdict.js';
import { defineCommand, progress } from './command.js';
import { formatFlag, reportPrinter, reviewFlags, reviewOptions } from './flags.js';

export const command = defineCommand({
  usage: 'repair',
  flags: {
    apply: { help: 'Applies the patch to the working tree, unless a file of it has uncommitted edits.' },
    output: { value: 'FILE', help: 'Saves the patch, for `git apply`.' },
    'rules-only': { help: 'Reviews by the rules alone. The model only writes the patch.' },
    ...reviewFlags,
    ...formatFlag,
  },
  async run(flags) {
    const show = await reportPrinter(flags);
    const report = await repair({ ...reviewOptions(flags), rulesOnly: flags['rules-only'] });
    const status = show(report);
    const patch = report.repairs.map(({ patch = '' }) => patch).join('');
    if (!patch) return status;
    if (flags.output) save(flags.output, patch);
    if (!flags.apply) {
      progress('The working tree is unchanged. To apply the patch, add --apply.');
      return status;
    }
    const paths = await applyPatch(patch, report.provenance.head!, await Repository.open(flags.repo));
    progress(`Patched ${paths.join(', ')}. Nothing is committed.`);
    const ended = report.repairs.filter(({ outcome }) => outcome !== 'none').map(({ finding }) => finding);
    return exitStatus(settle({ ...report, findings: report.findings.filter(({ id }) => !ended.includes(id)) }));
  },
});

function save(path: string, patch: string): void {
  try {
    writeFileSync(path, patch);
  } catch (error) {
    throw new InputError(
      `${path} could not be written: ${messageOf(error)}.`,
      'Give --output a file in a folder that exists.',
    );
  }
}
