import { roleOf } from '../../../change/roles.js';
import { notesTouching } from '../../../policy/protects.js';
import { CONFIG_PATH } from '../../../policy/files.js';
import type { Note } from '../../../policy/load.js';
import type { BoundaryResult } from '../../../report/schema.js';
import { anyOf } from '../../../support/any-of.js';
import type { Subject } from '../../subject.js';
import type { Revision } from '../revisions.js';

/** These decide what is installed, and the base branch's code is tested with the same packages as the head's. */
const INSTALLS = anyOf(
  /(^|\/)(package\.json|pyproject\.toml|setup\.(py|cfg)|Pipfile|Gemfile|composer\.json|environment\.ya?ml)$/,
  /[.-](lockb?|lock\.(json|yaml)|shrinkwrap\.json|gemspec|patch)$|(^|\/)(requirements|constraints).{0,200}\.(txt|in)$/,
  /^\.github\/workflows\/sayso|(^|\/)\.(npmrc|yarnrc\.yml|nvmrc|[a-z]+-versions?)$/,
);

const isInert = (path: string) => path.startsWith('.sayso/') || ['docs', 'test'].includes(roleOf(path));

/** Why a change does not answer for a test that fails without it too, as what the change does. */
export function excuseFor(note: Note, result: BoundaryResult, subject: Subject, revisions: Revision[]) {
  const paths = pathsOf(subject);
  if ((revisions.length > 0 || paths.includes(CONFIG_PATH)) && paths.every(isInert)) return 'only revises the rules';
  const isApart = result.inherited && !fileInQuestion(note, subject);
  return isApart ? 'loses no further case and leaves the protected code alone' : undefined;
}

/** A changed file that a failing test would have had to vouch for, or that may be why the base branch fails it. */
export function fileInQuestion(note: Note, subject: Subject): string | undefined {
  const { network, dependencies } = subject.policy.config.boundary;
  // Through a database or a generated file, any of the head's code reaches the base branch's run.
  const isBounded = note.value.protects.length > 0 && !network && dependencies.length === 0;
  return pathsOf(subject).find((path) => {
    // By file, since a helper beside the protected symbol can be weakened as well.
    if (INSTALLS.test(path) || notesTouching([note], path).length > 0) return true;
    return !isBounded && !isInert(path) && !path.startsWith('.github/');
  });
}

const pathsOf = ({ change }: Subject) => change.files.flatMap(({ path, oldPath }) => [path, oldPath]);
