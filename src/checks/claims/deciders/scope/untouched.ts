import { codeOf } from '../../../../change/code.js';
import type { Change } from '../../../../change/types.js';
import { definitionsOf, filesNamed, isPath, pathsNamed, symbolsNamed, symbolsWithin } from '../../names.js';
import type { Decision } from '../../types.js';
import { changedLines } from '../diff.js';
import { citeFile, citeSymbol, confirmed, listed, refuted, refutedBy, unverified, type Decider } from '../verdicts.js';

export const decideUntouched: Decider<'untouched'> = async ({ name }, _, { change }) => {
  if (isPath(name)) return fileUntouched(name, change);
  const [definition, ...namesakes] = await definitionsOf(name, change.base);
  if (!definition || namesakes.length > 0) return unverified(`\`${name}\` is not one function or file.`);
  if (symbolsWithin(name, change).length === 0)
    return confirmed(`\`${name}\` is not in the diff.`, [citeSymbol(definition, 'base')]);
  const { after } = symbolsNamed(name, change)[0] ?? {};
  return after && (await codeOf(change.head, after)) !== (await codeOf(change.base, definition))
    ? refutedBy(after, 'scope-exceeded', `The change edits \`${after.name}\` in \`${after.file}\`.`)
    : unverified(`\`${name}\` is in the diff, and its code may be the same.`);
};

async function fileUntouched(name: string, change: Change): Promise<Decision> {
  const exact = change.files.filter(
    ({ oldPath, status }) => status !== 'added' && `${oldPath}/`.startsWith(`${name.replace(/\/$/, '')}/`),
  );
  const touched = exact.filter(({ role }) => role !== 'test' || exact.length === 1);
  const reason = `The change edits ${listed(touched.map(({ path }) => path))}.`;
  if (touched[0]) return refuted('scope-exceeded', reason, touched.flatMap(citeFile));
  return filesNamed(name, change).length === 0 && (await pathsNamed(name, change.head)).length > 0
    ? confirmed(`\`${name}\` is not in the diff.`)
    : unverified(`It is not clear what \`${name}\` covers.`);
}

/** A new test changes none that was there. */
export const decideTestsUntouched: Decider<'testsUntouched'> = (_, __, { change }) => {
  const tests = change.files.filter(({ role }) => role === 'test');
  const [line] = changedLines(tests, 'removed', (text) => /assert|expect|should/i.test(text));
  if (line) return refuted('scope-exceeded', `The change edits an assertion in \`${line.path}\`.`, [line]);
  return tests.length > 0 || change.symbols.some(({ current }) => current.isTest)
    ? unverified('Tests are in the diff, and no assertion that they had is changed.')
    : confirmed('No test is in the diff.');
};
