import type { Tree } from '../git/tree.js';
import { sha256 } from '../report/digest.js';

export const POLICY_FOLDER = '.sayso';
export const CONFIG_PATH = '.sayso/config.yml';
export const CONTRACT_PATH = '.sayso/contract.yml';
export const INVARIANTS_FOLDER = '.sayso/invariants';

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

/** Whether a path is `wanted`, in any letter case and with either of YAML's extensions. */
export const isPath = (path: string, wanted: string): boolean => path.toLowerCase().replace(/yaml$/, 'yml') === wanted;

export const isContractPath = (path: string): boolean => isPath(path, CONTRACT_PATH);

export const policyHash = (files: TextFile[], contract?: TextFile): string =>
  sha256(JSON.stringify([files, contract?.text]));
