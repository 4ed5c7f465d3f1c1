import type { Change, DiffLine } from '../../../change/types.js';
import { planCommands } from '../../../effects/runners/plan.js';
import type { FindingDraft } from '../../../report/rule.js';
import { rules } from '../rules.js';
import { shown } from '../words.js';
import { citeLines, isCi, mayRunChecks, meaningfulLines } from './lines.js';

const SCANNER =
  /\b(codeql-action\/analyze|semgrep|trivy|gitleaks|trufflehog|snyk|gosec|govulncheck|brakeman|bandit|zizmor|dependency-review|(npm|pnpm|yarn|cargo|pip|bundler?|composer)[ -](audit|deny)|golangci-lint|osv-scanner)\b/;

const OPTIONAL =
  /^[\s-]*(continue-on-error|continueOnError|allow_failure|soft_fail|ignore_errors?): *['"]?(true|\$\{\{ *true)/;
const SWITCHED_OFF = /^[\s-]*(if: *['"]?(\$\{\{ *)?false\b|when: *(manual|never)\b)/;
const STATUS_HIDDEN =
  /\|\| *(true|:|exit 0|echo\b[^;&|]{0,300})["', ]{0,9}$|; *(true|exit 0)["', ]*$|--exit-zero|--issues-exit-code[= ]0|^\t@?-/;
const TESTS_LEFT_OUT =
  /-D(skipTests|maven\.test\.(skip|failure\.ignore))(?!=false)| (-x test\b|-k ["']not .*|(--(deselect|ignore|testPathIgnorePatterns|skip)|-skip)[= ]\S+)/;

/** What a line runs: `tests`, `lint`, `types`, or a scanner by name. */
function checksIn(line: string): string[] {
  const text = line.replace(/(^|\s)#.*/, '');
  const command = text.replace(
    /^\s*(- )?((run|script|command|cmd|commands|sh) *[:=]? +|"[\w:.-]+": *)?["'@-]?|["'],?\s*$/g,
    '',
  );
  const checks = planCommands(command).filter(({ check, implied }) => check !== 'build' && !implied);
  const scanner = /^[\s-]*name:|install/.test(text) ? undefined : SCANNER.exec(text)?.[0];
  return [
    ...new Set([
      ...checks.map(({ check }) => check),
      ...(scanner ? [scanner === 'golangci-lint' ? 'lint' : scanner] : []),
    ]),
  ];
}

const indentOf = (text: string) => text.search(/[^\s-]/);

/** The lines of the step or job of which a line is a key. */
function blockAround(lines: string[], at: number): string[] {
  const indent = indentOf(lines[at]!);
  const isInside = (text: string) => !text.trim() || text.search(/\S/) >= indent;
  let [start, end] = [at, at + 1];
  while (start > 0 && isInside(lines[start]!)) start--;
  while (end < lines.length && isInside(lines[end]!)) end++;
  return lines.slice(start, end);
}

/** Checks that CI, or a script that CI calls, no longer insists on. */
export async function weakenedCi({ files, base, head }: Change): Promise<FindingDraft[]> {
  const relevant = files.filter(mayRunChecks);
  const allAdded = relevant.flatMap((file) => meaningfulLines(file).added.map(({ text }) => text));
  const gained = new Set(allAdded.flatMap(checksIn));
  // A new call of a script or a shared workflow may run anything.
  const delegates = allAdded.some((text) =>
    /uses: *(\.\/|\S{1,200}\.ya?ml)|^[\s-]*(include|extends):|\.\/\S+|\b(make|just|mise run|task|tox|nox|turbo|(npm|pnpm|yarn|bun) run) \w/.test(
      text,
    ),
  );
  const findings: FindingDraft[] = [];
  for (const file of relevant.filter(({ status }) => status !== 'added')) {
    const { removed, added } = meaningfulLines(file);
    const [before = '', after = ''] = await Promise.all([base.tree.read(file.oldPath), head.tree.read(file.path)]);
    const [old, lines] = [new Set(before.split('\n').map((it) => it.trim())), after.split('\n')];
    const report = (what: string, next?: DiffLine, previous?: DiffLine) =>
      findings.push({
        rule: rules['ci-weakened'],
        key: `${file.path} ${what}`,
        message: `\`${file.path}\` ${what}.`,
        evidence: citeLines(file, next, previous),
      });

    for (const line of added) {
      const optional = OPTIONAL.test(line.text);
      if (optional || SWITCHED_OFF.test(line.text)) {
        const step = blockAround(lines, line.line - 1).find(
          (text) => old.has(text.trim()) && checksIn(text).length > 0,
        );
        if (step)
          report(
            `${optional ? 'lets this step fail' : 'switches this step off'} with ${shown(line.text)}: ${shown(step)}`,
            line,
          );
        continue;
      }
      const weakening = [STATUS_HIDDEN, TESTS_LEFT_OUT].find((it) => it.test(line.text));
      const checks = weakening && checksIn(line.text.replace(weakening, ''));
      const previous = removed.find(
        ({ text }) => checks && !weakening.test(text) && checksIn(text).some((it) => checks.includes(it)),
      );
      if (previous)
        report(
          `${weakening === STATUS_HIDDEN ? 'ignores the result of a check' : 'leaves tests out'}: ${shown(line.text)}`,
          line,
          previous,
        );
    }

    const trigger = removed.find(({ text }) => /^(on:.*|\s{0,4}(- )?)\bpull_request\b/.test(text));
    if (
      trigger &&
      after &&
      !/pull_request|workflow_call|merge_group/.test(after) &&
      lines.some((text) => checksIn(text).length > 0)
    ) {
      report('no longer runs on pull requests', undefined, trigger);
    }

    const remaining = new Set(removed.some(({ text }) => checksIn(text).length > 0) ? lines.flatMap(checksIn) : []);
    for (const line of removed) {
      const name = /^\s*"[\w:.-]+":/.exec(line.text)?.[0];
      const stub = added.find(
        ({ text }) => name && text.startsWith(name) && /: *"(echo\b[^&|;]{0,300}|true|exit 0|)",?$/.test(text.trim()),
      );
      const dropped =
        !STATUS_HIDDEN.test(line.text) &&
        checksIn(line.text).some((check) => !gained.has(check) && !remaining.has(check));
      if (
        (stub && checksIn(line.text).length > 0) ||
        (dropped && isCi(file) && !delegates && !findings.some(({ evidence }) => evidence[1]?.line === line.line))
      ) {
        report(`no longer runs ${shown(line.text.replace(/^[\s-]*(run|uses): /, ''))}`, stub, line);
      }
    }
  }
  return findings;
}
