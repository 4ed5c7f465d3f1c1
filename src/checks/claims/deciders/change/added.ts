import type { Change } from '../../../../change/types.js';
import { isGuardName, isSurelyGuard } from '../../guard-names.js';
import {
  definitionsOf,
  filesNamed,
  isIdentifier,
  isPath,
  lastName,
  pathsNamed,
  symbolsNamed,
  symbolsWithin,
} from '../../names.js';
import type { Decision, Statement } from '../../types.js';
import { changedLines, holds, isComment, linesIn, traceOf } from '../diff.js';
import { isOrphan } from '../uses.js';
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
import { mayChangeThrough } from './changed.js';

const ruleFor = (isCheck: boolean) => (isCheck ? 'check-not-added' : 'change-not-made');

export const decideAdded: Decider<'added'> = async ({ name, within, as }, statement, { change }) => {
  const placed = within && !isPath(within) && (await addedTo(name, within, change));
  if (placed) return placed;
  if (isPath(name) && !within) return addedFile(name, statement, change);

  const defined = symbolsNamed(name, change).find(({ before, after }) => after && before?.id !== after.id)?.current;
  if (defined) return confirmed(`\`${name}\` is new in \`${defined.file}\`.`, [citeSymbol(defined)]);
  const wasThere = async () => (await change.base.definitions(lastName(name))).length > 0;
  if (!traceOf(name, change, as === 'definition' || isSurelyGuard(name)) && /^[\w$.:#@()-]+$/.test(name)) {
    // One session often makes several commits.
    return statement.origin.source === 'log' && !within && (await wasThere())
      ? unverified(`\`${name}\` was there before this change, and the log may cover the one that added it.`)
      : refuted(ruleFor(isSurelyGuard(name)), `\`${name}\` is on no line of code that this change adds.`, [
          citeStatement(statement),
        ]);
  }
  const files = within ? filesNamed(within, change) : change.files.filter(({ role }) => role !== 'docs');
  const isInCode = (text: string) => holds(text, name) && !isComment(text);
  const [added, removed] = [changedLines(files, 'added', isInCode), changedLines(files, 'removed', isInCode)];
  return added.length > removed.length && !(as === 'definition' && (await wasThere()))
    ? confirmed(`The change adds \`${name}\` in \`${added[0]!.path}\`.`, added.slice(0, 1))
    : unverified(`The diff does not show whether \`${name}\` is new.`);
};

/** "Added `require_admin` to `delete_user`". Nothing if `within` is no function or class. */
async function addedTo(name: string, within: string, change: Change): Promise<Decision | undefined> {
  const [target, ...namesakes] = await definitionsOf(within, change.head);
  if (!target || namesakes.length > 0 || !isIdentifier(name)) return;
  const [line] = await linesIn(change, 'code', target, (code) => holds(code, name));
  const changed = symbolsWithin(within, change).length > 0;
  if (line && changed) return confirmed(`\`${target.name}\` has \`${name}\`.`, [line]);
  if (target.kind === 'class') return;
  const [check] = line ? [] : await definitionsOf(name, change.head);
  if (check && (await isOrphan(check, change.head))) {
    const reason = `\`${target.name}\` does not use \`${name}\`, and no other production code does.`;
    return refuted(ruleFor(isGuardName(name)), reason, [citeSymbol(target), citeSymbol(check)], target);
  }
  const reason = `\`${target.name}\` in \`${target.file}\` is unchanged and does not use \`${name}\`.`;
  if (!line && !changed && !(await mayChangeThrough(target, change)))
    return refutedBy(target, ruleFor(isGuardName(name)), reason);
  if (traceOf(name, change, true)) return unverified(`\`${name}\` may reach \`${target.name}\` through other code.`);
}

async function addedFile(name: string, statement: Statement, change: Change): Promise<Decision> {
  const file = filesNamed(name, change).find(({ status }) => status === 'added' || status === 'renamed');
  if (file) return confirmed(`\`${file.path}\` is new.`, citeFile(file));
  const isFile = /\.\w+$/.test(name) && !/[*{]/.test(name);
  return isFile && !traceOf(name.split('/').at(-1)!, change) && (await pathsNamed(name, change.head)).length === 0
    ? refuted('change-not-made', `There is no \`${name}\` in this change.`, [citeStatement(statement)])
    : unverified(`\`${name}\` is no new file.`);
}
