import { openWorkingTree } from '../git/working-tree.js';
import { agentsAmong } from '../hooks/in-use.js';
import { installFor } from '../hooks/manage.js';
import { CONTRACT_PATH } from '../policy/files.js';
import { STARTING_CONTRACT } from '../setup/contract.js';
import { examineOwners } from '../setup/doctor/owners.js';
import { nextSteps, plannedFiles, writeNew } from '../setup/init.js';
import { survey } from '../setup/survey.js';
import { defineCommand, print } from './command.js';
import { repoFlag } from './flags.js';

export const command = defineCommand({
  usage: 'init',
  flags: {
    ...repoFlag,
    action: { value: 'REF', help: 'Where your copy of the Action is, as OWNER/sayso@REF.' },
    hardened: { help: 'Reviews from the default branch, out of reach of the pull request. Best for gating.' },
    'report-only': { help: 'Reports the verdict and blocks nothing, for the first weeks.' },
    contract: { help: 'Writes a contract to start from.' },
    hooks: { help: 'Installs the live hooks of the agents in use.' },
    model: { value: 'NAME', help: 'Turns the reviewer model on in the workflow.' },
  },
  async run(flags) {
    const repository = await openWorkingTree(flags.repo);
    const found = await survey(repository);
    const choices = { ...flags, reportOnly: flags['report-only'] };
    const files = { ...plannedFiles(found, choices), ...(flags.contract && { [CONTRACT_PATH]: STARTING_CONTRACT }) };
    const list = (names: string[]) => names.join(', ') || 'none found';
    print(`Languages: ${list(found.languages)}`);
    print(`Tests:     ${found.test ?? 'none found'}`);
    print(`Agents:    ${list(found.agents)}\n`);
    for (const [path, text] of Object.entries(files)) {
      print(
        writeNew(repository, path, text)
          ? `Wrote ${path}`
          : `Kept  ${path}, which was there. Remove it to get a new one.`,
      );
    }
    if (flags.hooks) {
      const lines = installFor(repository.dir, agentsAmong(found.agents));
      print(lines.join('\n') || 'No agent with hooks is in use here. Name yours: `sayso hook install AGENT`.');
    }
    const hasOwners = examineOwners(repository).every(({ level }) => level === 'ok');
    print(`\nNext:\n${nextSteps(choices, hasOwners)}`);
    return 0;
  },
});
