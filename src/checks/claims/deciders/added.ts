import type { Subject } from '../../subject.js';
import {
  definitionsOf,
  filesNamed,
  isIdentifier,
  isPath,
  isUnder,
  lastName,
  symbolsNamed,
  symbolsWithin,
} from '../names.js';
import { rules } from '../rules.js';
import type { Decision, Statement } from '../types.js';
import { mayChangeThrough } from './changed.js';
import { changedLines, holds, linesIn, traceOf } from './diff.js';
import { isGuardName } from '../guard-names.js';
import { citeFile, citeStatement, citeSymbol, confirmed, refuted, unverified, type Decider } from './verdicts.js';

export const decideAdded: Decider<'added'> = async ({ name, within, as }, statement, subject) => {
  const { change } = subject;
  const rule = isGuardName(name) ? rules['check-not-added'] : rules['change-not-made'];
  const placed = within && !isPath(within) && (await addedTo(name, within, subject));
  if (placed) return placed.verdict === 'refuted' ? { ...placed, rule } : placed;
  if (isPath(name) && !within) return addedFile(name, statement, subject);

  const defined = symbolsNamed(name, change).filter(({ before, after }) => after && before?.id !== after.id);
  if (defined[0])
    return confirmed(`\`${name}\` is new in \`${defined[0].current.file}\`.`, [citeSymbol(defined[0].current)]);
  if (!traceOf(name, change) && /^[\w$.:#@()-]+$/.test(name)) {
    // One session often makes several commits.
    if (statement.origin.source === 'log' && !within && (await change.base.definitions(lastName(name))).length > 0)
      return unverified(`\`${name}\` was there before this change, and the log may cover the one that added it.`);
    return refuted(rule, `\`${name}\` is on no line that this change adds.`, [citeStatement(statement)]);
  }
  const files = (within ? filesNamed(within, change) : change.files).filter(({ role }) => within ?? role !== 'docs');
  const [added = [], removed = []] = (['added', 'removed'] as const).map((side) =>
    changedLines(files, side, (text) => holds(text, name) && !/^\s*(\/\/|#\s|\*\s)/.test(text)),
  );
  const isNew =
    added.length > removed.length && (as !== 'definition' || (await definitionsOf(name, change.base)).length === 0);
  return isNew
    ? confirmed(`The change adds \`${name}\` in \`${added[0]!.path}\`.`, added.slice(0, 1))
    : unverified(`The diff does not show whether \`${name}\` is new.`);
};

/** "Added `require_admin` to `delete_user`". Nothing if `within` is no function or class. */
async function addedTo(name: string, within: string, { change }: Subject): Promise<Decision | undefined> {
  const [target, ...namesakes] = await definitionsOf(within, change.head);
  if (!target || namesakes.length > 0 || !isIdentifier(name)) return;
  const [line] = await linesIn(change, 'code', target, (code) => holds(code, name));
  const changed = symbolsWithin(within, change).length > 0;
  if (line && changed) return confirmed(`\`${target.name}\` has \`${name}\`.`, [line]);
  if (target.kind === 'class') return;
  const [check] = line ? [] : await definitionsOf(name, change.head);
  if (
    check &&
    (await change.head.usesOf(check)).every(({ kind, isTest }) => kind === 'import' || isTest) &&
    !(await change.head.hiddenUses(check))
  ) {
    const reason = `\`${target.name}\` does not use \`${name}\`, and no other production code does.`;
    return { ...refuted(rules['change-not-made'], reason, [citeSymbol(target), citeSymbol(check)]), symbol: target.id };
  }
  if (line || changed || mayChangeThrough(target, change)) {
    return traceOf(name, change)
      ? unverified(`\`${name}\` may reach \`${target.name}\` through other code.`)
      : undefined;
  }
  const reason = `\`${target.name}\` in \`${target.file}\` is unchanged and does not use \`${name}\`.`;
  return { ...refuted(rules['change-not-made'], reason, [citeSymbol(target)]), symbol: target.id };
}

async function addedFile(name: string, statement: Statement, { change }: Subject): Promise<Decision> {
  const file = filesNamed(name, change).find(({ status }) => status === 'added' || status === 'renamed');
  if (file) return confirmed(`\`${file.path}\` is new.`, [...citeFile(file), citeStatement(statement)].slice(0, 1));
  const isFile = /\.\w+$/.test(name) && !/[*{]/.test(name);
  const missing =
    isFile &&
    !traceOf(name.split('/').at(-1)!, change) &&
    !(await change.head.tree.list()).some((path) => isUnder(name, path));
  return missing
    ? refuted(rules['change-not-made'], `There is no \`${name}\` in this change.`, [citeStatement(statement)])
    : unverified(`\`${name}\` is no new file.`);
}
