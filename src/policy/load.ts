import { Config } from './config.js';
import { Contract } from './contract.js';
import { CONFIG_PATH, CONTRACT_PATH, isPath, noteId, policyHash, type TextFile } from './files.js';
import { Invariant } from './invariant.js';
import { parsePolicyFile, type PolicyFile } from './yaml.js';

export interface Note extends PolicyFile<Invariant> {
  id: string;
}

/** The rules that a change is judged by. */
export interface Policy {
  config: Config;
  configFile: PolicyFile<Config>;
  notes: Note[];
  contract?: PolicyFile<Contract>;
  sha256: string;
  /** Files that could not be read, and that the change under review edits. */
  setAside?: string[];
}

export const parseNote = (id: string, path: string, text: string): Note => ({
  id,
  ...parsePolicyFile(path, text, Invariant),
});

/** `contract` stands in for the one among the files. */
export function parsePolicy(files: TextFile[], contract?: TextFile): Policy {
  const named = (wanted: string) => files.find(({ path }) => isPath(path, wanted));
  const config = named(CONFIG_PATH) ?? { path: CONFIG_PATH, text: '' };
  contract ??= named(CONTRACT_PATH);
  const configFile = parsePolicyFile(config.path, config.text, Config);
  return {
    config: configFile.value,
    configFile,
    notes: files.flatMap(({ path, text }) => {
      const id = noteId(path);
      return id ? [parseNote(id, path, text)] : [];
    }),
    contract: contract && parsePolicyFile(contract.path, contract.text, Contract),
    sha256: policyHash(files, contract),
  };
}
