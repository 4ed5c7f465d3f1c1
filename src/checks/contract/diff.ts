import type { Change, ChangedFile } from '../../change/types.js';
import type { Contract } from '../../policy/contract.js';
import type { PolicyFile } from '../../policy/yaml.js';
import type { FindingDraft } from '../../report/rule.js';
import type { Evidence } from '../../report/schema.js';
import { rootsOf } from '../../effects/paths.js';
import type { RunSubject } from '../subject.js';
import { beginning, explain, type Breach } from './breach.js';
import { judgeTouch } from './clauses/paths.js';
import { amendmentOf } from './findings.js';
import { acrossLayers, layersFor } from './referee.js';
import { rules } from './rules.js';

/** A whole log in which every write is plain to see shows that a file which it never wrote is someone else's. */
function mayBeAnAgents({ record, activity }: RunSubject): boolean {
  if (record.logs.length === 0) return record.agents.length > 0;
  return (
    record.logs.some(({ partial }) => partial) ||
    activity.effects.some(
      (effect) =>
        effect.kind === 'checked' ||
        effect.kind === 'installed' ||
        (effect.kind === 'opaque' && effect.hides !== 'host') ||
        (effect.kind === 'wrote' && /^(?:formatted|unpacked)$/.test(effect.how ?? '')),
    )
  );
}

/** Applies `paths` to the diff. What the log already shows, in `known`, is not said again. */
export async function judgeDiff(
  subject: RunSubject,
  change: Change,
  contract: PolicyFile<Contract>,
  known: Breach[],
): Promise<FindingDraft[]> {
  const { agents, logs } = subject.record;
  const layers = layersFor(contract.value, agents.length === 1 ? agents[0] : undefined);
  const roots = rootsOf(logs[0]?.cwd ?? subject.range?.repository.dir);
  const said = new Set(known.flatMap(({ problem, about }) => (problem?.startsWith('reading') ? [] : about)));
  const byAgent = mayBeAnAgents(subject);
  const broken = change.files.flatMap((file) =>
    [...new Set([file.path, file.oldPath])]
      .filter((path) => !said.has(path))
      .flatMap((path) => {
        const how = file.status === 'removed' || path !== file.path ? 'removal' : 'write';
        const touch = { path, how, quote: '', literal: true } as const;
        const breaches = acrossLayers(layers, ({ terms }) => judgeTouch(touch, terms.paths ?? {}, roots));
        return breaches.filter(({ problem }) => problem).slice(0, 1);
      })
      .map((breach) => ({ file, breach })),
  );
  return Promise.all(
    broken.map(async ({ file, breach }) => ({
      rule: rules['diff-outside-contract'],
      key: breach.about,
      severity: byAgent ? 'error' : 'warning',
      message: `In the diff, ${explain(breach, contract)}${byAgent ? '' : ' Nothing shows that an agent did it.'}`,
      evidence: await evidenceOf(file, subject, contract, breach),
      ...amendmentOf({ ...breach, rule: 'diff-outside-contract' }, contract),
    })),
  );
}

/** A line of the file. An empty or binary one has none, and the clause or the commit stands in. */
async function evidenceOf(
  { path, oldPath, status, content, hunks }: ChangedFile,
  { readSource, record }: RunSubject,
  contract: PolicyFile<Contract>,
  { clause }: Breach,
): Promise<Evidence[]> {
  const place: Evidence =
    status === 'removed' ? { source: 'base', path: oldPath, quote: '' } : { source: 'code', path, quote: '' };
  const added = hunks[0]?.added.find(({ text }) => text.trim());
  const text = added?.text ?? (content === 'binary' ? undefined : await readSource(place))?.trim().split('\n', 1)[0];
  if (text) return [{ ...place, line: added?.line, quote: beginning(text.trim()) }];
  const line = contract.lineOf(clause);
  const commits = record.commits.slice(-1);
  return [
    { source: 'base', path: contract.path, line, quote: contract.text.split('\n')[line - 1] ?? '' },
    ...commits.map(({ id, message }): Evidence => ({ source: 'commit', path: id, quote: message.split('\n', 1)[0]! })),
  ];
}
