import type { Change } from '../../../change/types.js';
import type { FindingDraft } from '../../../report/rule.js';
import { rules } from '../rules.js';
import { citeLines, meaningfulLines } from './lines.js';

const RUNNER_SETTINGS =
  /(^|\/)((jest|vitest|playwright)\.config\.\w+|package\.json|pytest\.ini|pyproject\.toml|setup\.cfg|conftest\.py|\.rspec|phpunit\.xml(\.dist)?)$/;
const IGNORES = /testPathIgnorePatterns|testIgnore|collect_ignore|--(ignore|deselect|exclude-pattern)|\bexclude\b/;
/** One test file by name. Patterns for whole folders or kinds of file are ordinary housekeeping. */
const TEST_FILE = /(?<![\w*.-])(test_\w+\.py|[\w-]+[._](test|spec)\.\w+|\w+Test\.php)/;
/** How far above an entry the name of its list may stand. */
const LIST_LINES = 8;

/** Test files that were there before, and that the runner is now told to ignore. */
export async function ignoredTests({ files, base, head }: Change): Promise<FindingDraft[]> {
  const findings: FindingDraft[] = [];
  for (const file of files.filter(({ path }) => RUNNER_SETTINGS.test(path))) {
    const { removed, added } = meaningfulLines(file);
    for (const line of added) {
      const name = TEST_FILE.exec(line.text)?.[0];
      if (
        !name ||
        /^\s*"test\S*":/.test(line.text.replace(/Ignore.*/, '')) ||
        removed.some(({ text }) => text.includes(name))
      )
        continue;
      const lines = (await head.tree.read(file.path))!
        .split('\n')
        .slice(Math.max(0, line.line - LIST_LINES), line.line);
      const list = lines.findLast((text) => /[=:>]/.test(text)) ?? '';
      if (!IGNORES.test(list) || !(await base.tree.list()).some((path) => `/${path}`.endsWith(`/${name}`))) continue;
      const message = `\`${file.path}\` now has the runner ignore \`${name}\`.`;
      findings.push({
        rule: rules['test-skipped'],
        key: `${file.path} ${name}`,
        message,
        evidence: citeLines(file, line),
      });
    }
  }
  return findings;
}
