import { unzipSync } from 'fflate';
import { uniqueBy } from '../support/unique-by.js';
import type { GitHub } from './client.js';

const MAX_ARTIFACT_BYTES = 256 * 1024 * 1024;

export interface Artifact {
  id: number;
  name: string;
  expired: boolean;
  size_in_bytes: number;
}

/** A run's artifacts. Of those that a re-run made again, the newest. */
export async function artifactsOfRun({ api, at }: GitHub, run: number): Promise<Artifact[]> {
  const all = await api.paginate(api.actions.listWorkflowRunArtifacts, { ...at, run_id: run, per_page: 100 });
  return uniqueBy(
    all.sort((a, b) => a.id - b.id),
    (artifact) => artifact.name,
  );
}

/** The newest artifact of this name from any run. A fork can upload under any name, so it counts only for its own head. */
export async function newestArtifact({ api, at }: GitHub, name: string, head: string): Promise<Artifact | undefined> {
  const { data } = await api.actions.listArtifactsForRepo({ ...at, name, per_page: 100 });
  return data.artifacts
    .filter(({ workflow_run: run }) => run?.head_repository_id === run?.repository_id || run?.head_sha === head)
    .sort((a, b) => b.id - a.id)[0];
}

/** The artifact's zip. It comes by a redirect to another host, to which `fetch` sends no token. */
export async function download(
  { api, at }: GitHub,
  { id, name, expired, size_in_bytes }: Artifact,
): Promise<Uint8Array> {
  if (expired) throw new Error(`the artifact \`${name}\` has expired`);
  if (size_in_bytes > MAX_ARTIFACT_BYTES) throw new Error(`the artifact \`${name}\` is larger than 256 MB`);
  const { data } = await api.actions.downloadArtifact({ ...at, artifact_id: id, archive_format: 'zip' });
  return new Uint8Array(data as ArrayBuffer);
}

/** The members whose paths match. The zip may be hostile: nothing is written by its paths, and its size is capped. */
export async function filesIn(github: GitHub, artifact: Artifact, wanted: RegExp): Promise<[string, Uint8Array][]> {
  let total = 0;
  const files = unzipSync(await download(github, artifact), {
    filter({ name, originalSize }) {
      if (!wanted.test(name)) return false;
      total += originalSize;
      if (total > MAX_ARTIFACT_BYTES) throw new Error(`the artifact \`${artifact.name}\` unpacks to more than 256 MB`);
      return true;
    },
  });
  return Object.entries(files);
}
