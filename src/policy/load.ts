import type { Tree } from '../git/tree.js';
import { sha256 } from '../report/digest.js';
import { Config } from './config.js';
import { Contract } from './contract.js';
import { Invariant } from './invariant.js';
import { parsePolicyFile, type PolicyFile } from './yaml.js';

export const POLICY_FOLDER = '.sayso';
export const CONFIG_PATH = '.sayso/config.yml';
export const CONTRACT_PATH = '.sayso/contract.yml';
export const INVARIANTS_FOLDER = '.sayso/invariants';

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

export interface TextFile {
  path: string;
  text: string;
}

/** The id of the invariant whose note is at this path, if it is one. */
export const noteId = (path: string): string | undefined => /^\.sayso\/invariants\/(.+)\.ya?ml$/i.exec(path)?.[1];

/** The files of one commit's policy folder. */
export async function policyFiles(tree: Tree): Promise<TextFile[]> {
  const paths = (await tree.list(POLICY_FOLDER)).filter((path) => /\.ya?ml$/i.test(path));
  return Promise.all(paths.map(async (path) => ({ path, text: (await tree.read(path)) ?? '' })));
}

/** `contract` stands in for the one among the files. */
export function parsePolicy(files: TextFile[], contract?: TextFile): Policy {
  const named = (wanted: string) => files.find(({ path }) => path.toLowerCase().replace(/yaml$/, 'yml') === wanted);
  const config = named(CONFIG_PATH) ?? { path: CONFIG_PATH, text: '' };
  contract ??= named(CONTRACT_PATH);
  const configFile = parsePolicyFile(config.path, config.text, Config);
  return {
    config: configFile.value,
    configFile,
    notes: files.flatMap(({ path, text }) => {
      const id = noteId(path);
      return id ? [{ id, ...parsePolicyFile(path, text, Invariant) }] : [];
    }),
    contract: contract && parsePolicyFile(contract.path, contract.text, Contract),
    sha256: sha256(JSON.stringify([files, contract?.text])),
  };
}
