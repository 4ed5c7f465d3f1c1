import { createInterface } from 'node:readline/promises';
import { testCommand } from '../checks/boundary/command.js';
import { protectCommand, type Proposal } from '../checks/boundary/proposal.js';
import { InputError } from '../errors.js';
import type { Tree } from '../git/tree.js';
import type { Wish } from './note.js';

/** Fills in what the user left out: by asking in a terminal, and elsewhere from the proposal alone. */
export async function completeWish(given: Partial<Wish>, proposal: Proposal, head: Tree): Promise<Wish> {
  const { id, invariant, reason, protects = proposal.protects, files = proposal.files } = given;
  const run = given.run ?? (await testCommand(files, head));
  const isWhole = id && invariant && reason && run && files.length > 0;
  if (isWhole) return { ...given, id, invariant, reason, protects, files, run };
  if (process.stdin.isTTY) return interview(given, proposal, head);
  const example = protectCommand(id ?? proposal.id, {
    invariant: invariant ?? 'WHAT MUST STAY TRUE',
    reason: reason ?? 'WHY IT MATTERS',
    protects: protects.length > 0 ? protects : ['FILE::NAME'],
    files: files.length > 0 ? files : ['TEST'],
    run: run ?? 'COMMAND',
  });
  const parts = { 'an id': id, '--invariant': invariant, '--reason': reason, '--file': files[0], '--run': run };
  const missing = Object.entries(parts).flatMap(([name, value]) => (value ? [] : name));
  throw new InputError(
    `The invariant still needs ${new Intl.ListFormat('en-GB').format(missing)}. In a terminal, sayso asks.`,
    `For this change:\n${example}`,
  );
}

async function interview(given: Partial<Wish>, proposal: Proposal, head: Tree): Promise<Wish> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const lines = terminal[Symbol.asyncIterator]();
  const ask = async (question: string, offer = ''): Promise<string> => {
    terminal.setPrompt(`${question}${offer && ` [${offer}]`}: `);
    terminal.prompt();
    const line = await lines.next();
    if (line.done)
      throw new InputError('The questions were not answered.', 'Run it again, or give the answers as flags.');
    return line.value.trim() || offer || ask(question);
  };
  const askList = async (question: string, offer: string[]) =>
    (await ask(question, offer.join(', '))).split(',').map((item) => item.trim());
  try {
    const protects = given.protects ?? (await askList('Code to protect', proposal.protects));
    const files = given.files ?? (await askList('Test files', proposal.files));
    const run = given.run ?? (await ask('Command', await testCommand(files, head)));
    const invariant = given.invariant ?? (await ask('What must stay true, in one sentence'));
    const reason = given.reason ?? (await ask('What goes wrong otherwise'));
    return { ...given, protects, files, run, invariant, reason, id: given.id ?? (await ask('Id', proposal.id)) };
  } finally {
    terminal.close();
  }
}
