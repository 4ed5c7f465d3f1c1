import { draftContract } from '../checks/contract/draft.js';
import { loadContract } from '../checks/contract/load.js';
import { traceActivity } from '../effects/activity.js';
import { InputError } from '../errors.js';
import { CONTRACT_PATH } from '../policy/files.js';
import { gatherRecord } from '../record/gather.js';
import { printable } from '../render/printable.js';
import { mask } from '../report/secrets.js';
import { defineCommand, print, progress, readText } from './command.js';

export const command = defineCommand({
  usage: 'contract draft LOG... | check [FILE]',
  flags: {
    'latest-log': { help: "Drafts from the agent's latest run in this repository on this machine." },
    depth: { value: 'N', help: 'Permits whole folders, N deep, in place of single files.' },
    headroom: { value: 'PERCENT', help: 'Sets each budget this much above the most that a run used.' },
  },
  async run({ 'latest-log': latestLog, depth, headroom = '0' }, [action, ...operands]) {
    if (action === 'check') {
      const [path = CONTRACT_PATH] = operands;
      loadContract({ path, text: readText(path, '`contract check`') });
      print(`${path} is a valid contract.`);
      return 0;
    }
    if (action !== 'draft' || (operands.length === 0 && !latestLog))
      throw new InputError('No run to draft from was named.', 'Run `sayso contract draft LOG...`.');
    if (depth !== undefined && !/^[1-9]\d?$/.test(depth))
      throw new InputError(`"${depth}" is not a depth.`, 'Give --depth a whole number from 1.');
    if (!/^\d{1,4}%?$/.test(headroom))
      throw new InputError(`"${headroom}" is not a percentage.`, 'Give --headroom a whole number, such as 50.');
    const room = { depth: Number(depth ?? Infinity), headroom: parseInt(headroom) };
    const { logs, notices } = await gatherRecord({ logs: operands, latestLog });
    for (const notice of notices) progress(printable(mask(notice)));
    print(mask(draftContract(logs, traceActivity(logs).effects, room)).trimEnd());
    return 0;
  },
});
