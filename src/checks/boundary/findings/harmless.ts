import type { ChangedFile } from '../../../change/types.js';
import type { Range } from '../../../git/range.js';
import type { Invariant } from '../../../policy/invariant.js';
import { declaredTests, isDeclaredIn } from '../cases/declared.js';

const IMPORT = /^\s*($|import |from |use |require |"[\w./-]+"$)/;
const SWITCH = /skip|\.only\b|xfail|ignore|Disabled/i;

/** Whether an edit of a test file leaves the invariant's own cases as they are, so that nobody need confirm it. */
export async function isHarmless(file: ChangedFile, { cases, otherCases }: Invariant, range: Range): Promise<boolean> {
  if (file.status !== 'modified' || file.hunks.length === 0) return false;
  const [before = '', after = ''] = await Promise.all([range.mergeBase.read(file.oldPath), range.head.read(file.path)]);
  const [removedFrom, addedTo] = [testsByLine(before), testsByLine(after)];
  const isFree = (test?: string) =>
    !otherCases && test !== undefined && !cases.some((name) => isDeclaredIn(test, name));
  const areFree = (lines: { line: number; text: string }[], tests: (string | undefined)[]) =>
    lines.every(({ line, text }) => !/\w/.test(text) || isFree(tests[line - 1]));
  return file.hunks.every(({ added, removed }) => {
    const text = added.map(({ text }) => text).join('\n');
    if (SWITCH.test(text)) return false;
    const onlyAdds = removed.length === 0 && (declaredTests(text) > 0 || added.every(({ text }) => IMPORT.test(text)));
    return onlyAdds || (areFree(removed, removedFrom) && areFree(added, addedTo));
  });
}

/** For each line, the heading of the test that it lies in, going by indentation. */
function testsByLine(text: string): (string | undefined)[] {
  let open: { heading: string; depth: number } | undefined;
  return text.split('\n').map((line, at, lines) => {
    const depth = line.search(/\S/);
    const isAnnotated = /^\s*[@#[]/.test(lines[at - 1] ?? '') && declaredTests(lines[at - 1]!) > 0;
    if (open && depth >= 0 && depth <= open.depth && !isAnnotated && !/^\s*(end\b|[})])/.test(line)) open = undefined;
    if (!open && declaredTests(line) > 0) open = { heading: `${line}\n${lines[at + 1]}`, depth };
    return open?.heading;
  });
}
