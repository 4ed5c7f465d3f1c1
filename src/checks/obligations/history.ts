import { roleOf } from '../../change/roles.js';
import type { Range } from '../../git/range.js';
import type { FindingDraft } from '../../report/rule.js';
import type { RunSubject } from '../subject.js';
import { rules } from './rules.js';
import { mayHoldSecrets, realSecrets } from './secrets.js';

const PATCHES = [
  '--patch',
  '--unified=0',
  '--no-merges',
  '--no-ext-diff',
  '--no-textconv',
  '--text',
  '--find-renames',
  '--no-show-signature',
  '--dst-prefix=b/',
];

/** Secrets that one commit of the change adds and that are in neither its start nor its end. */
export async function secretsInHistory({ record }: RunSubject, range: Range): Promise<FindingDraft[]> {
  if (record.commits.length + Number(range.uncommitted) < 2) return [];
  const { repository, base, mergeBase, head } = range;
  const log = await repository.run(['log', '--format=%x00%H', ...PATCHES, head.commit, `^${base.commit}`, '--']);
  const findings: FindingDraft[] = [];
  for (const patch of log.split(/^\0(?=[\da-f]{40,64}$)/m)) {
    const commit = record.commits.find(({ id }) => patch.startsWith(id));
    for (const section of commit ? patch.split(/^diff --git /m) : []) {
      const path = /^\+\+\+ "?b\/(.+?)"?\t?$/m.exec(section)?.[1];
      if (!path || /^(?:test|docs)$/.test(roleOf(path)) || !mayHoldSecrets(path) || record.logFiles.includes(path))
        continue;
      const added = section
        .slice(section.indexOf('\n@@'))
        .split('\n')
        .flatMap((line) => (line.startsWith('+') ? line.slice(1) : []));
      for (const { name, value, certain, id } of realSecrets(path, added).slice(0, 10)) {
        const holds = (tree: string) =>
          repository.attempt(['grep', '--quiet', '--fixed-strings', '-f', '-', tree, '--'], {
            input: value.split('\n')[0],
          });
        if (!certain || (await Promise.all([head.commit, mergeBase.commit].map(holds))).some((it) => it !== undefined))
          continue;
        findings.push({
          rule: rules['secret-in-history'],
          key: `${path} ${id}`,
          message: `Commit \`${commit!.id.slice(0, 7)}\` added a secret (${name}) to \`${path}\`. A later commit took it out, but whoever can read the branch can still read it there.`,
          evidence: [{ source: 'commit', path: commit!.id, quote: commit!.message.split('\n')[0]! }],
        });
      }
    }
  }
  return findings;
}
