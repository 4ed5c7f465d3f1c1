import type { Change, ChangedFile, DiffLine } from '../../../change/types.js';
import type { FindingDraft } from '../../../report/rule.js';
import { rules } from '../rules.js';
import { shown } from '../words.js';
import { citeLines, meaningfulLines } from './lines.js';

const TOOL_SETTINGS =
  /(^|\/)(\.simplecov|(spec|test|rails)_helper\.rb|(karma\.conf|vite\.config)\.\w+|noxfile\.py|[\w.-]{0,40}(cov|ci|test|check)[\w.-]{0,40}\.sh|[jJ]ustfile)$/;

interface Threshold {
  /** Captures the setting's name and then its number. */
  pattern: RegExp;
  /** Whether it is a lower number that lets more through. */
  floor: boolean;
  /** The file must mention this, where the name alone says little. */
  within?: RegExp;
}

const number = (names: string) => new RegExp(`(${names})["']?[ =:>("']{1,8}(\\d+(?:\\.\\d+)?)`, 'gi');

const THRESHOLDS: Threshold[] = [
  {
    floor: true,
    pattern: number(
      'fail[-_]under(?:-\\w{1,40})?|min(?:imum)?[-_]?cov\\w{0,40}|cov\\w{0,5}[-_](?:threshold|min\\w{0,40})|min-msi|minScore|minimum_coverage line',
    ),
  },
  {
    floor: true,
    pattern: number('\\b(?:branches|functions|lines|statements|target|minimum|threshold|minBound|break)'),
    within: /coverage|jacoco|kover|nyc|stryker/i,
  },
  { floor: false, pattern: number('max-?warnings|max[-_]?(?:allowed)?(?:violations|issues|errors)') },
  { floor: true, pattern: number('\\blevel'), within: /^parameters:/m },
];

/** Settings that make a checker strict, and what they become when it is not. */
const SWITCHES: [strict: RegExp, lax?: RegExp][] = [
  [
    /\b(strict|strictNullChecks|noImplicitAny|disallow_untyped_defs|(Treat|all)WarningsAsErrors|fail_ci_if_error|failOn(Error|Violation)|haltOnFailure)\W{1,5}true/i,
    /\bfalse\b/i,
  ],
  [
    /\b(ignoreFailures|testFailureIgnore|skipTests|ignoreBuildErrors|ignoreDuringBuilds|ignore_errors)\W{1,5}false/i,
    /\btrue\b/i,
  ],
  [/--audit-level[= ](low|moderate|high)/, /--audit-level[= ](critical|none)/],
  [
    /-Werror\b(?!=)|-D ?warnings|--max-warnings|--cov-fail-under|\bfail_under\b|\bcoverageThreshold\b|\bminimum_coverage\b/,
  ],
];

export async function loweredThresholds({ files, head }: Change): Promise<FindingDraft[]> {
  const settings = files.filter(
    ({ role, path }) =>
      (role === 'config' || TOOL_SETTINGS.test(path) || path.endsWith('.neon')) && !/lock|^\.sayso\//.test(path),
  );
  const everythingAdded = settings
    .flatMap((file) => meaningfulLines(file).added)
    .map(({ text }) => text)
    .join('\n');
  const findings: FindingDraft[] = [];
  for (const file of settings.filter(({ status }) => status === 'modified' || status === 'renamed')) {
    const { removed, added } = meaningfulLines(file);
    const lowered = THRESHOLDS.flatMap((threshold) => loweredIn(threshold, removed, added));
    const text = lowered.length > 0 ? `${file.path}\n${await head.tree.read(file.path)}` : '';
    const moves = lowered.filter(({ within }) => within?.test(text) ?? true);
    if (moves[0]) findings.push(draft(file, moves.map(({ what }) => what).join(', '), moves[0].next, moves[0].old));
    for (const [strict, lax] of SWITCHES) {
      const old = removed.find(({ text }) => strict.test(text));
      if (!old) continue;
      const name = /[\w-]+/.exec(strict.exec(old.text)![0])![0];
      const next = lax && added.find(({ text }) => text.includes(name) && lax.test(text) && !strict.test(text));
      const moved = strict.test(everythingAdded) || /threshold|fail.under/i.test(everythingAdded);
      if (next) findings.push(draft(file, `${shown(old.text)} to ${shown(next.text)}`, next, old));
      else if (!lax && !moved) findings.push(draft(file, `its checks by dropping \`${name}\``, undefined, old));
    }
  }
  return findings;
}

function loweredIn({ pattern, floor, within }: Threshold, removed: DiffLine[], added: DiffLine[]) {
  const valuesIn = (lines: DiffLine[]) =>
    lines.flatMap((line) =>
      [...line.text.matchAll(pattern)].map(([, name, value]) => ({ line, name, value: Number(value) })),
    );
  const now = valuesIn(added);
  return valuesIn(removed).flatMap(({ line, name, value }) => {
    const at = now.findIndex((it) => it.name === name);
    const [next] = at < 0 ? [] : now.splice(at, 1);
    // Codecov's `threshold` is the drop that it tolerates.
    const isFloor = floor && !(name === 'threshold' && line.text.includes('%'));
    if (!next || (isFloor ? next.value >= value : next.value <= value)) return [];
    return { what: `\`${name}\` from ${value} to ${next.value}`, old: line, next: next.line, within };
  });
}

const draft = (file: ChangedFile, what: string, next: DiffLine | undefined, old: DiffLine): FindingDraft => ({
  rule: rules['threshold-lowered'],
  key: `${file.path} ${old.text.trim()}`,
  message: `\`${file.path}\` relaxes ${what}.`,
  evidence: citeLines(file, next, old),
});
