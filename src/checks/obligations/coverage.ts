import type { Change, ChangedFile } from '../../change/types.js';
import { covers } from '../../effects/ledger/glob.js';
import type { Activity } from '../../effects/types.js';
import type { FindingDraft } from '../../report/rule.js';
import type { Evidence } from '../../report/schema.js';
import { listSome } from '../../support/list-some.js';
import { rules } from './rules.js';

const MAX_NAMED = 5;
const MAX_GLOBS = 200;

/** A note that names the changed files which nothing in the log wrote. What the log shows says nothing about those. */
export function notInLog({ files }: Change, { effects }: Activity): FindingDraft[] {
  const paths = effects.flatMap((effect) => {
    if (effect.outcome === 'failed') return [];
    if (effect.kind === 'moved') return [effect.from, effect.to];
    return effect.kind === 'removed' ||
      (effect.kind === 'wrote' && !/^(?:folder|formatted|restored)$/.test(effect.how ?? ''))
      ? effect.path
      : [];
  });
  const written = new Set(paths);
  const globs = [...written].filter((path) => path.includes('*')).slice(0, MAX_GLOBS);
  // The agent may have worked in another checkout, or in a folder of this one.
  const endings = new Set(
    [...written].flatMap((path) => path.split('/').map((_, at, parts) => parts.slice(at).join('/'))),
  );
  const installed = effects.some(({ kind }) => kind === 'installed');
  const isTouched = (path: string) =>
    endings.has(path) ||
    path
      .split('/')
      .some((_, at, parts) => written.has(parts.slice(0, at).join('/')) || written.has(parts.slice(at).join('/'))) ||
    globs.some((glob) => covers(glob, path)) ||
    (installed &&
      /lock|(?:^|\/)(?:package\.json|go\.(?:mod|sum)|Cargo\.toml|pyproject\.toml|Gemfile|composer\.json)$/.test(path));

  const untouched = files.filter(({ path, oldPath }) => !isTouched(path) && !isTouched(oldPath));
  if (untouched.length === 0) return [];
  const names = untouched.map(({ path }) => `\`${path}\``);
  return [
    {
      rule: rules['not-in-log'],
      key: '',
      message: `The log shows no edit of ${listSome(names, MAX_NAMED)}. A script, a person or another run made those changes.`,
      evidence: untouched.flatMap(firstLine).slice(0, 1),
    },
  ];
}

function firstLine({ path, oldPath, hunks }: ChangedFile): Evidence[] {
  const first = (side: 'added' | 'removed') => hunks[0]?.[side].find(({ text }) => text.trim() && text.length < 200);
  const [added, removed] = [first('added'), first('removed')];
  if (added) return [{ source: 'code', path, line: added.line, quote: added.text }];
  return removed ? [{ source: 'base', path: oldPath, line: removed.line, quote: removed.text }] : [];
}
