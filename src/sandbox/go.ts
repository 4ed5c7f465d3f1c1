import { homedir } from 'node:os';
import { delimiter, join, relative } from 'node:path';
import { isInside } from './dependencies.js';

/**
 * Without modules, Go knows a package by its place under GOPATH. The checkout of a repository that lies there gets the
 * same place in a workspace of its own, which comes first.
 */
export function goWorkspace(repository: string, scratch: string, allowed: Record<string, string>) {
  const { GO111MODULE = 'on', GOPATH = join(homedir(), 'go') } = allowed;
  const roots = GOPATH.split(delimiter);
  const sources = roots.map((root) => join(root, 'src')).find((folder) => isInside(folder, repository));
  if (GO111MODULE === 'on' || !sources) return undefined;
  const { GOMODCACHE = join(roots[0]!, 'pkg/mod') } = allowed;
  return {
    sources,
    dir: join(scratch, 'go/src', relative(sources, repository)),
    variables: { GOPATH: [join(scratch, 'go'), ...roots].join(delimiter), GOMODCACHE },
  };
}
