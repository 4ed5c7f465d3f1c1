import { posix } from 'node:path';
import { apiOf } from '../../../../change/code.js';
import { languageOf } from '../../../../change/languages/index.js';
import type { Change, ChangedFile, Codebase, CodeSymbol } from '../../../../change/types.js';
import type { Evidence } from '../../../../report/schema.js';
import { lastName, mentions } from '../../names.js';
import { changedLines, holds, linesWith } from '../diff.js';
import { citeSymbol, confirmed, refuted, unverified, type Decider } from '../verdicts.js';
import { breakBetween } from './signatures.js';

const INTERNAL =
  /(^|\/)(_(?!_init)[^/]*|internal|private|impl|cmd|bin|migrations)(\/|$)|^(scripts?|tools|examples?|samples?|bench\w*)\//;
const ENTRY_FILES: [RegExp, string[]][] = [
  [/\.[cm]?[jt]sx?$/, ['index.ts', 'index.js', 'index.tsx', 'index.mjs', 'mod.ts']],
  [/\.py$/, ['__init__.py']],
  [/\.rs$/, ['lib.rs']],
];

interface Difference {
  name: string;
  file: string;
  /** How it breaks callers, if it does. */
  breaks?: string;
  evidence: Evidence[];
  symbol?: CodeSymbol;
  /** In JavaScript and Python a name is also exported only to share it between the project's own modules. */
  isShared?: boolean;
}

export const decideApiUnchanged: Decider<'apiUnchanged'> = async ({ of = [], loosely }, _, { change }) => {
  const files = change.files.filter(
    ({ role, oldPath }) => role === 'source' && (of.length > 0 || !INTERNAL.test(oldPath)),
  );
  const wanted = ({ name, file }: Difference) =>
    of.length === 0 || of.some((it) => name.split('.').includes(lastName(it)) || file.endsWith(it));
  const all = (await Promise.all(files.map((file) => differences(file, change)))).flat().filter(wanted);
  const reach = await Promise.all(
    all.map((it) => (of.length > 0 ? Promise.resolve('published') : reachOf(it, change.base))),
  );
  const visible = all.filter((_, index) => reach[index] !== 'internal');
  const broken = all.find(
    ({ breaks, isShared }, index) =>
      breaks && (reach[index] === 'published' || (!loosely && !isShared && reach[index] === 'unknown')),
  );
  if (broken) {
    const reason = `The exported \`${broken.name}\` in \`${broken.file}\` ${broken.breaks}.`;
    return refuted('api-changed', reason, broken.evidence, broken.symbol);
  }
  if (visible[0])
    return unverified(
      `The exported \`${visible[0].name}\` in \`${visible[0].file}\` is new or differs, and may break no caller.`,
    );
  if (loosely) return unverified('No exported signature changed, but behaviour or an HTTP API may have.');
  const unread = files.find(({ path }) => !languageOf(path));
  if (unread) return unverified(`The language of \`${unread.path}\` is not read.`);
  const kept = change.symbols.flatMap(({ after }) => (after?.exported && !after.isTest ? citeSymbol(after) : []));
  return confirmed('No exported name or signature changed.', kept);
};

async function differences(file: ChangedFile, change: Change): Promise<Difference[]> {
  const [before, after] = await Promise.all([apiOf(change.base, file.oldPath), apiOf(change.head, file.path)]);
  const names = new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])]);
  const differing = [...names].filter((name) => before?.get(name) !== after?.get(name));
  return Promise.all(
    differing.map(async (name): Promise<Difference> => {
      const symbols = change.symbols.filter((it) => it.before?.file === file.oldPath && it.before.name === name);
      const callers = symbols[0] && /\.(py|[cm]?[jt]sx?)$/.test(file.path) ? await change.callersOf(symbols[0]) : [];
      const isShared = callers.some((it) => !it.isTest && it.file !== file.path);
      const place = { name, file: file.oldPath, symbol: symbols[0]?.current, isShared };
      if (!before?.has(name)) return { ...place, evidence: [] };
      const evidence = symbols[0]
        ? [...(symbols[0].after ? [citeSymbol(symbols[0].after)] : []), citeSymbol(symbols[0].before!, 'base')]
        : linesWith(name, [file], 'removed');
      if (after?.has(name)) {
        const [{ before: old, after: next } = {}, ...overloads] = symbols;
        const isPaired = old && next && overloads.length === 0;
        return { ...place, evidence, breaks: isPaired ? await breakBetween(old, next, change) : undefined };
      }
      // It may live on under its name: moved, inherited, re-exported or kept as an alias.
      const sources = change.files.filter(({ role }) => role === 'source');
      const written = changedLines(sources, 'added', (text) => holds(text, name) || /export \*/.test(text));
      const offers = (text: string) => /^\s*(pub use|export (type )?\{)/.test(text) && holds(text, name.split('.')[0]!);
      const isOffered = changedLines([file], 'added', offers).length > 0;
      const isHidden = symbols[0]?.after?.exported === false;
      const livesOn =
        isOffered || (!isHidden && (symbols[0]?.change === 'moved' || written.length > 0 || name.startsWith('*')));
      return { ...place, evidence, breaks: livesOn ? undefined : 'is gone' };
    }),
  );
}

/** Whether the package's entry file offers the name to its users. */
async function reachOf({ name, file }: Difference, { tree }: Codebase): Promise<'published' | 'internal' | 'unknown'> {
  if (file.endsWith('.go')) return /^package main\b/m.test((await tree.read(file)) ?? '') ? 'internal' : 'published';
  const entries = ENTRY_FILES.find(([language]) => language.test(file))?.[1] ?? [];
  const folders = file.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/'));
  const paths = folders.flatMap((folder) => entries.map((entry) => posix.join(folder, entry)));
  const texts = await Promise.all(paths.map((path) => tree.read(path)));
  const offers = texts.filter(
    (text) => text && /^(export|module\.exports|__all__|from \S+ import|pub (use|mod))\b/m.test(text),
  ) as string[];
  const stem = posix.parse(file).name;
  if (
    paths.includes(file) ||
    offers.some((text) => mentions(text, name.split('.')[0]!) || text.includes(`pub mod ${stem}`))
  )
    return 'published';
  return offers.length === 0 || offers.some((text) => /(export|import) \*|::\*|pub mod/.test(text))
    ? 'unknown'
    : 'internal';
}
