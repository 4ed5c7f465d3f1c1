import { codeOf } from '../../../../change/code.js';
import type { Change, ChangedFile } from '../../../../change/types.js';
import type { Evidence } from '../../../../report/schema.js';
import { filesNamed, isUnder, symbolsWithin } from '../../names.js';
import type { Decision } from '../../types.js';
import { changedLines, codeLines, isImport } from '../diff.js';
import { citeFile, citeLine, citeSymbol, confirmed, listed, refuted, unverified, type Decider } from '../verdicts.js';

/** Files that serve the docs, or that come with any change. */
const FOR_DOCS =
  /(^|\/)(docs?|documentation)\/|^(website|site|examples?|samples?|\.changeset)\/|mkdocs|docusaurus|typedoc|docfx|readthedocs|spell|typos|markdownlint|openapi|swagger|_TEMPLATE|\.(example|sample)\b/i;
/** The settings of linters, formatters and the like. Other dotfiles reach production, or say how it is built. */
const FOR_TOOLS = /(^|\/)\.(?!env|npmrc|htaccess|gitlab|travis|gitmodules|docker)[^/]*$|^knip\./;
const BYPRODUCT = /(^|\/)([\w-]*\.lock|[\w-]*-lock\.\w+|go\.sum)$/;
const FOR_TESTS = /test|mock|fixture|fake|stub|bench|\.config\.\w+$|(^|\/)(scripts?|tools|\.\w+)\//i;
const COMMENT = /^\s*(#|\/\/|\/?\*|<!--|--\s|;|$)/;
/** A string that reads like a sentence, such as a help text, is prose. A query or a command is not. */
const PROSE =
  /(["'])(?![^"'\n]*\b(?:SELECT|INSERT|UPDATE|DELETE|WHERE)\b)[A-Z][a-z]*,? (?:[\w`,.:;()-]+ ){2}[^"'\n]*\1/g;

const essence = (code: string | undefined) => code?.replace(PROSE, '""').replace(/(?<=\S)[ \t]+/g, '');

/** The first changed line that is neither a comment nor a message. None if the file's code is the same. */
async function codeChange(file: ChangedFile, { base, head }: Change): Promise<Evidence[]> {
  const [before, after] = await Promise.all([codeOf(base, file.oldPath), codeOf(head, file.path)]);
  if ((before ?? after) !== undefined && essence(before ?? '') === essence(after ?? '')) return [];
  const sides = [
    ['added', 'code', head, file.path],
    ['removed', 'base', base, file.oldPath],
  ] as const;
  const lines = await Promise.all(
    sides.map(async ([side, source, codebase, path]) => {
      const code = await codeLines(codebase, path);
      const isCode = ({ line }: { line: number }) =>
        (before ?? after) === undefined ? !COMMENT.test(code[line - 1] ?? '') : code[line - 1]?.trim();
      return file.hunks
        .flatMap((hunk) => hunk[side])
        .filter(isCode)
        .map((line) => citeLine(source, path, line));
    }),
  );
  return lines.flat().slice(0, 1);
}

interface Scope {
  /** Files that the claim allows. */
  inside: (file: ChangedFile) => boolean;
  /** Files that it does not allow, and that would mislead no reviewer. */
  harmless: (file: ChangedFile) => boolean;
  /** What the change touches, if the claim holds. */
  extent: string;
}

async function decideScope({ inside, harmless, extent }: Scope, change: Change): Promise<Decision> {
  const others = change.files.filter((file) => file.role !== 'docs' && !inside(file));
  const changes = await Promise.all(others.map((file) => codeChange(file, change)));
  const beyond = others.filter((file, index) => changes[index]!.length > 0 || file.hunks.length === 0);
  const matters = (file: ChangedFile) =>
    file.role !== 'other' && ![BYPRODUCT, FOR_TOOLS].some((it) => it.test(file.path)) && !harmless(file);
  const evidence = others.flatMap((file, index) => (matters(file) ? changes[index]! : []));
  const reason = `The change also edits code in ${listed(evidence.map(({ path }) => path!))}.`;
  if (evidence.length > 0) return refuted('scope-exceeded', reason, evidence);
  if (beyond.length > 0) return unverified(`The change also touches ${listed(beyond.map(({ path }) => path))}.`);
  return confirmed(`The change touches only ${extent}.`, change.files.slice(0, 3).flatMap(citeFile));
}

export const decideDocsOnly: Decider<'docsOnly'> = (_, __, { change }) => {
  const harmless = ({ path, role }: ChangedFile) => role === 'test' || FOR_DOCS.test(path);
  return decideScope({ inside: () => false, harmless, extent: 'documentation, comments and messages' }, change);
};

export const decideTestsOnly: Decider<'testsOnly'> = ({ orConfig }, _, { change }) => {
  const production = new Set(
    change.symbols.filter((it) => !it.current.isTest && !isImport(it.current)).map(({ current }) => current.file),
  );
  const holdsTests = new Set(change.symbols.filter(({ current }) => current.isTest).map(({ current }) => current.file));
  const inside = ({ role, path }: ChangedFile) =>
    role === 'test' || (holdsTests.has(path) && !production.has(path)) || (orConfig === true && role === 'config');
  const harmless = ({ path, role }: ChangedFile) => role === 'config' || FOR_TESTS.test(path) || FOR_DOCS.test(path);
  return decideScope({ inside, harmless, extent: orConfig ? 'tests, settings and documentation' : 'tests' }, change);
};

export const decideOnlyTouches: Decider<'onlyTouches'> = async ({ targets }, _, { change }) => {
  const unknown = targets.find((name) => filesNamed(name, change).length + symbolsWithin(name, change).length === 0);
  if (unknown !== undefined || targets.length === 0)
    return unverified(`\`${unknown ?? ''}\` is no file or function of this change.`);
  const named = new Set(targets.flatMap((name) => symbolsWithin(name, change)));
  const homes = new Set([...named].map(({ current }) => current.file));
  const inPaths = (path: string) => targets.some((name) => isUnder(name, path));
  const inside = ({ path, oldPath, role }: ChangedFile) =>
    role === 'test' || inPaths(path) || inPaths(oldPath) || homes.has(path);
  const extent = `${listed(targets)}, tests and docs aside`;
  const decision = await decideScope({ inside, harmless: () => false, extent }, change);
  if (decision.verdict === 'refuted') return decision;

  // A new helper or import serves the named function. Another function that was there before does not.
  const beside = change.symbols.filter((it) => homes.has(it.current.file) && !inPaths(it.current.file));
  for (const { before, after } of beside.filter((it) => !named.has(it))) {
    if (!before || !after || after.kind === 'hunk' || after.isTest) continue;
    if ((await codeOf(change.base, before)) === (await codeOf(change.head, after))) continue;
    const added = changedLines(filesNamed(after.file, change), 'added', () => true);
    const edit = added.find(({ line = 0 }) => line >= after.startLine && line <= after.endLine);
    const reason = `The change also edits \`${after.name}\` in \`${after.file}\`.`;
    return refuted('scope-exceeded', reason, [edit ?? citeSymbol(after)]);
  }
  return decision;
};
