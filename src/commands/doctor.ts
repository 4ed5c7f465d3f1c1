import { openWorkingTree } from '../git/working-tree.js';
import { oneLine } from '../render/printable.js';
import { mask } from '../report/secrets.js';
import { examine } from '../setup/doctor/doctor.js';
import { count } from '../support/count.js';
import { defineCommand, print } from './command.js';
import { modelOptions, repoFlag } from './flags.js';

export const command = defineCommand({
  usage: 'doctor',
  flags: {
    ...repoFlag,
    model: { value: 'NAME', help: 'Puts one question to this model, with OPENAI_BASE_URL and OPENAI_API_KEY.' },
    offline: { help: "Does not ask GitHub for the branch's rules." },
  },
  async run(flags) {
    const repository = await openWorkingTree(flags.repo);
    const tally = { ok: 0, note: 0, warning: 0, error: 0 };
    for await (const [part, diagnoses] of examine(repository, { model: modelOptions(flags), offline: flags.offline })) {
      for (const { level, message, remedy } of diagnoses) {
        tally[level]++;
        print(`${level.padEnd(8)} ${part.padEnd(9)} ${oneLine(mask(message))}`);
        if (remedy) print(`${''.padEnd(18)} help: ${oneLine(remedy)}`);
      }
    }
    print(`\n${count(tally.error, 'error')}, ${count(tally.warning, 'warning')}.`);
    return tally.error > 0 ? 1 : 0;
  },
});
