import { codeOf } from '../../../change/code.js';
import { roleOf } from '../../../change/roles.js';
import type { Change, CodeSymbol } from '../../../change/types.js';
import {
  definitionsOf,
  filesNamed,
  isPath,
  isUnder,
  mentions,
  symbolsNamed,
  symbolsWithin,
  wordsIn,
} from '../names.js';
import { rules } from '../rules.js';
import { changedLines, holds, isImport } from './diff.js';
import {
  citeFile,
  citeStatement,
  citeSymbol,
  confirmed,
  listed,
  refuted,
  unverified,
  type Decider,
} from './verdicts.js';

const notMade = rules['change-not-made'];

/** Whether untouched code may still behave anew: through what it calls, a constant, or the place that registers it. */
export function mayChangeThrough(symbol: CodeSymbol, { symbols }: Change): boolean {
  const used = new Set(wordsIn(symbol.text));
  return symbols
    .filter(({ current }) => !current.isTest && roleOf(current.file) === 'source' && !isImport(current))
    .some(({ current, callers }) => {
      const names = [...current.name.split('.'), ...callers.map(({ within }) => within?.shortName ?? '')];
      const isShared = current.kind === 'hunk' || (current.kind === 'class' && current.file === symbol.file);
      return isShared || names.some((name) => used.has(name)) || mentions(current.text, symbol.shortName);
    });
}

export const decideChanged: Decider<'changed'> = async ({ name, addsCheck }, statement, { change }) => {
  const [file] = filesNamed(name, change);
  if (file) return confirmed(`\`${file.path}\` is changed.`, citeFile(file));
  const [symbol] = symbolsWithin(name, change);
  if (symbol)
    return confirmed(`\`${symbol.current.name}\` is changed.`, [
      citeSymbol(symbol.current, symbol.after ? 'code' : 'base'),
    ]);
  const named = (side: 'added' | 'removed') =>
    changedLines(
      change.files.filter(({ role }) => role !== 'docs' && role !== 'test'),
      side,
      (text) => (isPath(name) ? text.includes(name) : holds(text, name)),
    ).length > 0;
  const unclear = unverified(`The diff does not show whether \`${name}\` changed.`);
  if (named('added') || named('removed')) return unclear;

  if (isPath(name)) {
    const isDirect = !addsCheck && !/\bnow\b/.test(statement.text) && /\.\w+$/.test(name);
    const exists = isDirect && (await change.head.tree.list()).some((path) => isUnder(name, path));
    return exists ? refuted(notMade, `\`${name}\` is not in this change.`, [citeStatement(statement)]) : unclear;
  }
  const definitions = await definitionsOf(name, change.head);
  // A plain word may be a command, a job or a package that merely shares a function's name.
  const isDistinct = /[_(.]|[a-z][A-Z]/.test(name) || /\b(function|method)\b/.test(statement.text);
  if (!definitions[0] || !isDistinct || definitions.some((it) => it.kind === 'class' || mayChangeThrough(it, change)))
    return unclear;
  const reason = `\`${definitions[0].name}\` in \`${definitions[0].file}\` is unchanged, and so is what it calls.`;
  return {
    ...refuted(addsCheck ? rules['check-not-added'] : notMade, reason, [citeSymbol(definitions[0])]),
    symbol: definitions[0].id,
  };
};

/** A new test changes none that was there. */
export const decideTestsUntouched: Decider<'testsUntouched'> = (_, statement, { change }) => {
  const tests = change.files.filter(({ role }) => role === 'test');
  const [line] = changedLines(tests, 'removed', (text) => /assert|expect|should/i.test(text));
  if (line) return refuted(rules['scope-exceeded'], `The change edits an assertion in \`${line.path}\`.`, [line]);
  return tests.length > 0 || change.symbols.some(({ current }) => current.isTest)
    ? unverified('Tests are in the diff, and no assertion that they had is changed.')
    : confirmed('No test is in the diff.', [citeStatement(statement)]);
};

export const decideUntouched: Decider<'untouched'> = async ({ name }, statement, { change }) => {
  if (isPath(name)) {
    const exact = change.files.filter(
      ({ oldPath, status }) => status !== 'added' && `${oldPath}/`.startsWith(`${name.replace(/\/$/, '')}/`),
    );
    const touched = exact.filter(({ role }) => role !== 'test' || exact.length === 1);
    if (touched[0])
      return refuted(
        rules['scope-exceeded'],
        `The change edits ${listed(touched.map(({ path }) => path))}.`,
        touched.flatMap(citeFile),
      );
    const exists =
      filesNamed(name, change).length === 0 && (await change.head.tree.list()).some((path) => isUnder(name, path));
    return exists
      ? confirmed(`\`${name}\` is not in the diff.`, [citeStatement(statement)])
      : unverified(`It is not clear what \`${name}\` covers.`);
  }
  const [definition, ...namesakes] = await definitionsOf(name, change.base);
  if (!definition || namesakes.length > 0) return unverified(`\`${name}\` is not one function or file.`);
  if (symbolsWithin(name, change).length === 0)
    return confirmed(`\`${name}\` is not in the diff.`, [citeSymbol(definition, 'base')]);
  const { after } = symbolsNamed(name, change)[0] ?? {};
  return after && (await codeOf(change.head, after)) !== (await codeOf(change.base, definition))
    ? refuted(rules['scope-exceeded'], `The change edits \`${after.name}\` in \`${after.file}\`.`, [citeSymbol(after)])
    : unverified(`\`${name}\` is in the diff, and its code may be the same.`);
};
