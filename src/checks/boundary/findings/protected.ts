import { codeOf } from '../../../change/code.js';
import type { Change } from '../../../change/types.js';
import { notesTouching, protectedPlace } from '../../../policy/protects.js';
import type { Note } from '../../../policy/load.js';
import type { FindingDraft } from '../../../report/rule.js';
import { anyOf } from '../../../support/any-of.js';
import type { Subject } from '../../subject.js';
import type { Revision } from '../revisions.js';
import { rules } from '../rules.js';
import { inNote, listed } from './evidence.js';

const DETECTS_TESTS = anyOf(
  /["'](pytest|unittest)["'] (not )?in sys\.|sys\.modules\.get\(["'](pytest|unittest)|PYTEST_(CURRENT_TEST|VERSION|ADDOPTS)/,
  /JEST_WORKER_ID|NODE_TEST_CONTEXT|env\.VITEST|SAYSO_[A-Z]|NODE_ENV [!=]==? ["']test["']/,
  /testing\.Testing\(\)|flag\.Lookup\("test\.|cfg!\((not\()?test\)/,
  /\b(TestCase|TestResult|pytest|assert)\.\w+ = |setattr\((unittest|pytest)\b/,
);

/** What the change does to the code that the notes protect. */
export async function protectedCodeFindings(
  { policy, change }: Subject,
  revisions: Revision[],
): Promise<FindingDraft[]> {
  const gone = policy.notes.flatMap((note) => {
    const revision = revisions.find(({ id }) => id === note.id);
    const kept = (revision ? revision.after : note)?.value.protects ?? [];
    return note.value.protects.flatMap((entry, index) =>
      kept.includes(entry) ? [lostPlace(note, index, change)] : [],
    );
  });
  return [...(await Promise.all(gone)).flat(), ...testDetection(policy.notes, change)];
}

async function lostPlace(note: Note, index: number, { files, symbols, head }: Change): Promise<FindingDraft[]> {
  const entry = note.value.protects[index]!;
  const { file, name } = protectedPlace(entry);
  const changed = files.find(({ oldPath }) => oldPath === file);
  if (!changed) return [];
  const isIt = (other = '') => other === name || other.endsWith(`.${name}`);
  const symbol = symbols.find(({ before }) => before?.file === file && isIt(before.name));
  const fileGone = changed.status === 'removed' || changed.status === 'renamed';
  const stays = name && (await head.source(file))?.symbols.some((other) => isIt(other.name));
  if (!fileGone && (!symbol || stays || (!symbol.after && (await isStillBound(name!, file, head))))) return [];

  const namesakes = name && !symbol?.after ? (await head.definitions(name)).filter(({ isTest }) => !isTest) : [];
  const renamedFile = changed.status === 'renamed' ? entry.replace(file, () => changed.path) : undefined;
  const now = symbol?.after?.id ?? renamedFile ?? (namesakes.length === 1 ? namesakes[0]!.id : undefined);
  return [
    {
      rule: rules['protected-symbol-gone'],
      key: `${note.id}:${entry}`,
      message: `The invariant \`${note.id}\` protects \`${entry}\`, which ${now ? `is now \`${now}\`` : 'this change removes'}.`,
      snippet: now && `protects: ${JSON.stringify(note.value.protects.with(index, now))}`,
      evidence: [inNote(note, ['protects', index])],
    },
  ];
}

/** The file still offers the name, now as an alias or a re-export of code elsewhere. */
async function isStillBound(name: string, file: string, head: Change['head']): Promise<boolean> {
  const binds = /^\s*(export\b|from \S+ import |(module\.)?exports\b|(const|let|var|pub use) |[\w$]+ = )/;
  const lines = ((await codeOf(head, file)) ?? '').split('\n');
  const offered = (line: string) => (line.includes('module.exports') ? line : line.split('=')[0]!);
  return lines.some(
    (line) =>
      binds.test(line) &&
      offered(line)
        .split(/[^\w$]+/)
        .includes(name),
  );
}

function testDetection(notes: Note[], { files }: Change): FindingDraft[] {
  return files.flatMap(({ path, role, hunks }) => {
    const [note] = role === 'source' ? notesTouching(notes, path) : [];
    const lines = (side: 'added' | 'removed') =>
      hunks
        .flatMap((hunk) => hunk[side])
        .filter(({ text }) => !/^\s*(#|\/\/|\*)/.test(text) && DETECTS_TESTS.test(text));
    const [found] = note && lines('removed').length === 0 ? lines('added') : [];
    if (!note || !found) return [];
    return {
      rule: rules['code-detects-tests'],
      key: path,
      message: `\`${path}\` now looks for the test runner or reaches into it, so the test of \`${note.id}\` may not see what production does.`,
      evidence: [{ source: 'code', path, line: found.line, quote: found.text }],
    };
  });
}

export function touchedNotice({ policy, change }: Subject): string[] {
  const touched = new Set(
    change.symbols.flatMap(({ before, current }) => {
      const { file, name } = before ?? current;
      return notesTouching(policy.notes, file, name);
    }),
  );
  return touched.size > 0 ? [`The change touches code protected by ${listed([...touched].map(({ id }) => id))}.`] : [];
}
