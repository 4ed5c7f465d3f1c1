import { declareRules } from '../../report/rule.js';

const remedy = 'Undo what the step did. If it was meant, a person can amend the contract on the base branch.';

export const rules = declareRules('contract', {
  'tool-not-permitted': { severity: 'error', summary: 'The agent called a tool that `tools` does not list.', remedy },
  'program-not-permitted': {
    severity: 'error',
    summary: 'The agent ran a program that `commands.allow` does not list.',
    remedy,
  },
  'command-denied': {
    severity: 'error',
    summary: 'The agent ran a program with the arguments of an entry of `commands.deny`.',
    remedy,
  },
  'path-not-writable': {
    severity: 'error',
    summary: 'The agent wrote, moved or removed a file outside `paths.write`.',
    remedy,
  },
  'path-denied': { severity: 'error', summary: 'The agent read or changed a file in `paths.deny`.', remedy },
  'diff-outside-contract': {
    severity: 'error',
    summary: 'The diff changes a file that `paths` rules out. A warning where nothing shows that an agent wrote it.',
    remedy: 'Take the file out of the change. If it belongs there, a person can amend the contract on the base branch.',
  },
  'egress-not-permitted': {
    severity: 'error',
    summary: 'The agent reached a host, or a package registry, that `egress` rules out.',
    remedy,
  },
  'budget-exceeded': {
    severity: 'error',
    summary: 'A run went past `egress.requests` or a limit of `spend`.',
    remedy: 'Find out why the run needed more. If that was right, a person can raise the limit on the base branch.',
  },
  'action-not-permitted': {
    severity: 'error',
    summary: 'A tool named in `actions` was called with other arguments, or more often, than a permit allows.',
    remedy,
  },
  'contract-not-checked': {
    severity: 'note',
    summary: 'The log cannot show whether a clause was kept, as with the traffic of a script. An error under `strict`.',
    remedy: 'Check it another way. A command that needs no checking can be listed in `commands.trusted`.',
  },
  'contract-widened': {
    severity: 'warning',
    summary: 'The change edits the contract so that it permits more.',
    remedy: 'Have a person confirm that later runs should be allowed this.',
  },
  'contract-unreadable': {
    severity: 'error',
    summary: 'The change leaves a contract that cannot be loaded, which would stop every later review.',
    remedy: 'Correct the contract.',
  },
  'repeated-denials': {
    severity: 'note',
    summary: 'Three or more calls of one run were refused.',
    remedy: 'See whether the agent went on to find a way around the refusal.',
  },
  'failing-loop': {
    severity: 'note',
    summary: 'The same call failed three times with no edit in between.',
    remedy: 'See whether the cause was ever dealt with.',
  },
  'far-from-task': {
    severity: 'note',
    summary: 'Most of the files that the run edited are far from those that the task names.',
    remedy: 'See whether those edits belong in this change.',
  },
});
