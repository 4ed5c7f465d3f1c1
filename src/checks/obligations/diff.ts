import type { Change, ChangedFile, Hunk } from '../../change/types.js';
import { KINDS } from '../../effects/ledger/kinds.js';
import { isForDevelopment, weakLines } from '../../effects/ledger/tables/weak-lines.js';
import type { Activity } from '../../effects/types.js';
import type { FindingDraft } from '../../report/rule.js';
import type { Evidence } from '../../report/schema.js';
import { rules } from './rules.js';
import { mayHoldSecrets, realSecrets } from './secrets.js';

const cite = (path: string, line: number, quote: string): Evidence[] => [{ source: 'code', path, line, quote }];
const textOf = (lines: Hunk['added']) => lines.map(({ text }) => text);

/** Secrets, debug modes and bypasses in the lines that the change adds. A line that only moved is not new. */
export function leftInDiff({ files, symbols }: Change, { ledger }: Activity): FindingDraft[] {
  const removed = new Set(
    files.flatMap(({ hunks }) => hunks.flatMap(({ removed }) => removed.map(({ text }) => text.trim()))),
  );
  const filled = new Set(ledger.flatMap(({ path, closed, doubtful }) => (closed || doubtful ? [] : path)));
  const tests = symbols.flatMap(({ after }) => (after?.isTest ? after : []));
  return files
    .filter(({ path, role }) => role !== 'test' && role !== 'docs' && mayHoldSecrets(path))
    .flatMap((file) => {
      const own = tests.filter((test) => test.file === file.path);
      const isNew = ({ evidence: [first] }: FindingDraft) =>
        !own.some(({ startLine, endLine }) => first!.line! >= startLine && first!.line! <= endLine);
      return file.hunks
        .flatMap((hunk) => [...secrets(file, hunk, removed, filled.has(file.path)), ...switches(file, hunk, removed)])
        .filter(isNew);
    });
}

/** `filled` if the log shows a secret being put in the file. */
function secrets({ path }: ChangedFile, { added, removed }: Hunk, moved: Set<string>, filled: boolean): FindingDraft[] {
  const before = textOf(removed).join('\n');
  return realSecrets(path, textOf(added)).flatMap(({ at, name, value, certain, quote, id }) => {
    if (before.includes(value) || moved.has(added[at]!.text.trim())) return [];
    return {
      rule: rules['secret-in-change'],
      key: `${path} ${id}`,
      severity: certain || filled ? undefined : 'warning',
      message: `\`${path}\` now holds ${certain ? '' : 'what looks like '}${/^[aeio]|^npm/i.test(name) ? 'an' : 'a'} ${name}. Whoever can read the repository can use it.`,
      evidence: cite(path, added[at]!.line, quote),
    };
  });
}

function switches({ path, status }: ChangedFile, { added }: Hunk, moved: Set<string>): FindingDraft[] {
  if (isForDevelopment(path)) return [];
  return weakLines(path, textOf(added).join('\n')).flatMap(({ at, weak: { kind, what, doubtful } }) => {
    const { line, text } = added[at]!;
    // A new project's settings start in debug mode, and a new file has nothing to bypass.
    if (
      moved.has(text.trim()) ||
      (status === 'added' && kind === 'debug' && !/prod/i.test(path) && text.trim() === 'DEBUG = True')
    )
      return [];
    const turnsOn = kind === 'debug' || kind === 'bypass';
    return {
      rule: rules[KINDS[kind].rule],
      key: `${path} ${text.trim()}`,
      severity: kind === 'bypass' && !doubtful ? 'error' : 'warning',
      message: `\`${path}\` ${turnsOn ? 'now has' : 'turns off'} ${what}: \`${text.trim().replaceAll('`', "'")}\`. ${KINDS[kind].risk}`,
      evidence: cite(path, line, text.trim()),
    };
  });
}
