import { roleOf } from '../../../../change/roles.js';
import type { Change, CodeSymbol } from '../../../../change/types.js';
import { definitionsOf, filesNamed, isPath, mentions, pathsNamed, symbolsWithin, wordsIn } from '../../names.js';
import { isImport, linesWith } from '../diff.js';
import {
  citeFile,
  citeStatement,
  citeSymbol,
  confirmed,
  refuted,
  refutedBy,
  unverified,
  type Decider,
} from '../verdicts.js';

/** Whether untouched code may still behave anew: through what it calls, a constant, or the place that registers it. */
export async function mayChangeThrough(symbol: CodeSymbol, change: Change): Promise<boolean> {
  const used = new Set(wordsIn(symbol.text));
  const isNear = ({ kind, file, name, text }: CodeSymbol) =>
    kind === 'hunk' ||
    (kind === 'class' && file === symbol.file) ||
    name.split('.').some((part) => used.has(part)) ||
    mentions(text, symbol.shortName);
  const changed = change.symbols.filter(
    ({ current: it }) => !it.isTest && roleOf(it.file) === 'source' && !isImport(it),
  );
  if (changed.some(({ current }) => isNear(current))) return true;
  const callers = await Promise.all(changed.map((it) => change.callersOf(it)));
  return callers.flat().some(({ within }) => within && used.has(within.shortName));
}

export const decideChanged: Decider<'changed'> = async ({ name, addsCheck }, statement, { change }) => {
  const [file] = filesNamed(name, change);
  if (file) return confirmed(`\`${file.path}\` is changed.`, citeFile(file));
  const [{ current, after } = {}] = symbolsWithin(name, change);
  if (current) return confirmed(`\`${current.name}\` is changed.`, [citeSymbol(current, after ? 'code' : 'base')]);
  const unclear = unverified(`The diff does not show whether \`${name}\` changed.`);
  const code = change.files.filter(({ role }) => role !== 'docs' && role !== 'test');
  if (linesWith(name, code, 'added').length + linesWith(name, code, 'removed').length > 0) return unclear;

  if (isPath(name)) {
    const isDirect = !addsCheck && !/\bnow\b/.test(statement.text) && /\.\w+$/.test(name);
    return isDirect && (await pathsNamed(name, change.head)).length > 0
      ? refuted('change-not-made', `\`${name}\` is not in this change.`, [citeStatement(statement)])
      : unclear;
  }
  const definitions = await definitionsOf(name, change.head);
  // A plain word may be a command, a job or a package that merely shares a function's name.
  const isDistinct = /[_(.]|[a-z][A-Z]/.test(name) || /\b(function|method)\b/.test(statement.text);
  if (!definitions[0] || !isDistinct) return unclear;
  for (const it of definitions) if (it.kind === 'class' || (await mayChangeThrough(it, change))) return unclear;
  const reason = `\`${definitions[0].name}\` in \`${definitions[0].file}\` is unchanged, and so is what it calls.`;
  return refutedBy(definitions[0], addsCheck ? 'check-not-added' : 'change-not-made', reason);
};
