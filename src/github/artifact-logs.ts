import { messageOf } from '../errors.js';
import type { LogBytes } from '../record/types.js';
import type { ReviewOptions } from '../review.js';
import { artifactsOfRun, download, newestArtifact } from './artifacts.js';
import { explain, statusOf, type GitHub } from './client.js';
import type { Pull } from './pull.js';

type Found = Required<Pick<ReviewOptions, 'gaps' | 'notices'>> & { logs: LogBytes[] };

/**
 * The agent's logs in workflow artifacts: this run's, or else the newest of any run. `{branch}`, `{sha}` and `{pr}` in a
 * name stand for the pull request's, which a workflow cannot spell for every event.
 */
export async function artifactLogs(github: GitHub, names: string[], pull: Pull, run?: number): Promise<Found> {
  const values = { branch: pull.branch.replace(/["\\/:<>|*?]/g, '-'), sha: pull.head, pr: String(pull.number) };
  const found: Found = { logs: [], gaps: [], notices: [] };
  for (const template of names) {
    const name = template.replace(/\{(branch|sha|pr)\}/g, (_, key: keyof typeof values) => values[key]);
    try {
      const here = run ? (await artifactsOfRun(github, run)).find((artifact) => artifact.name === name) : undefined;
      const artifact = here ?? (await newestArtifact(github, name, pull.head));
      // A person's pull request has no log. `logs.required` is for teams that want one always.
      if (!artifact) found.notices.push(`No workflow run has an artifact called \`${name}\`.`);
      else found.logs.push({ path: `${name}.zip`, bytes: await download(github, artifact) });
    } catch (error) {
      const { cause, remedy } = statusOf(error)
        ? explain(error, 'actions: read')
        : { cause: messageOf(error), remedy: 'Upload the log again, and re-run the job.' };
      const gap = { key: `log-artifact ${template}`, cause: `The agent's log could not be read: ${cause}.`, remedy };
      found.gaps.push({ ...gap, check: 'obligations' });
    }
  }
  return found;
}
