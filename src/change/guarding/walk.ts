import type { Evidence } from '../../report/schema.js';
import { memoize } from '../../support/memoize.js';
import { uniqueBy } from '../../support/unique-by.js';
import { TO_FIND_A_GUARD } from '../limits.js';
import type { ParsedFile } from '../parsed-file.js';
import { roleOf } from '../roles.js';
import type { Sources } from '../sources.js';
import { nodeOf, prefixOf } from '../syntax/declarations.js';
import { ancestors, holds } from '../syntax/nodes.js';
import { bodyOf } from '../syntax/outline.js';
import type { Codebase, CodeSymbol, Guarding, Use } from '../types.js';
import { findUses } from '../uses/find.js';
import { calledByName } from '../uses/hidden.js';
import { Ambient } from './ambient.js';
import { classCover, constructorCover } from './classes.js';
import { all, best, doubted, maybe, NO, quoteAt, yes, type Cover, type Paths } from './cover.js';
import { Entries } from './entries.js';
import { Flow } from './flow.js';
import { Guard } from './guard.js';
import { ofTheSameValue } from './values.js';

const MAX_SYMBOLS = 300;
/** Summed over the symbols on the way. */
const MAX_FILES_READ = 600;
/** A name as common as `call` would lead the walk through the whole program. */
const MAX_UNCERTAIN_USES = 20;
const MAX_EVIDENCE = 12;
const CHECKS =
  /\b(raise|throw|abort|assert|40[0-3]|422)\b|valid|verif|check|ensure|require|authori[sz]|authenticat|saniti|Err(or)?\b/i;

/** Whether every path from an entry point to the symbol passes the guard first. */
export async function guarding(
  sources: Sources,
  codebase: Codebase,
  symbol: CodeSymbol,
  name: string,
): Promise<Guarding> {
  const bare = name
    .replace(/^[@:[#]+|\]$/g, '')
    .replace(/^Depends\((.*)\)$/, '$1')
    .replace(/\(.*/s, '');
  const definitions = (await codebase.definitions(bare)).filter(({ isTest }) => !isTest);
  const guard = new Guard(sources, definitions[0]?.shortName ?? bare.split(/[.:#]+/).at(-1)!, definitions);
  const ambient = await Ambient.of(guard);
  if (!ambient.isSeen) return { answer: 'unknown', reason: `\`${guard.name}\` is not in the code.` };

  const walk = new Walk(sources, codebase, guard, ambient);
  const home = await sources.get(symbol.file);
  const own = (await home?.lend(() => guard.inBody(home, symbol))) ?? NO;
  const outer = await walk.into(symbol, 'start');
  const paths: Paths = own.level === 'no' || outer.level === 'yes' ? outer : own;
  const evidence = distinct(paths.evidence).slice(0, MAX_EVIDENCE);
  if (paths.level === 'yes' && evidence.length > 0) return { answer: 'guarded', evidence };
  if (paths.level !== 'no')
    return { answer: 'unknown', reason: sentence(paths.doubt ?? `nothing calls \`${symbol.name}\``) };
  const route = [...(paths.route ?? []), { file: symbol.file, line: symbol.startLine, name: symbol.name }];
  return {
    answer: 'unguarded',
    route: route.filter((it, at) => it.name !== route[at - 1]?.name || it.file !== route[at - 1]?.file),
    evidence,
  };
}

const sentence = (text: string) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
const distinct = (evidence: Evidence[]) => uniqueBy(evidence, (it) => `${it.path}:${it.line}`);

const usesIn = memoize(
  (sources: Sources) => memoize((symbol: CodeSymbol) => findUses(sources, symbol, TO_FIND_A_GUARD)),
  new WeakMap(),
);

/** How the walk came to a function. Past a call that may be a namesake's, no path refutes anything. */
type Arrival = 'start' | 'certain' | 'doubtful';

/** Goes up from callee to caller until the guard or an entry point is met. */
class Walk {
  private readonly seen = new Map<CodeSymbol, Paths>();
  private readonly entries: Entries;
  private uncertainUses = 0;
  private filesRead = 0;

  constructor(
    private readonly sources: Sources,
    codebase: Codebase,
    private readonly guard: Guard,
    ambient: Ambient,
  ) {
    this.entries = new Entries(sources, codebase, guard, ambient, (symbol) => this.into(symbol, 'certain'));
  }

  async into(symbol: CodeSymbol, arrival: Arrival): Promise<Paths> {
    if (this.seen.has(symbol)) return this.seen.get(symbol)!;
    if (this.seen.size >= MAX_SYMBOLS) return maybe(`more than ${MAX_SYMBOLS} functions lead to it`);
    if (this.filesRead > MAX_FILES_READ) return maybe('too much code leads to it');
    // A cycle adds no way in.
    this.seen.set(symbol, { level: 'yes', evidence: [] });
    const file = await this.sources.get(symbol.file);
    const paths = file
      ? await file.lend(() => this.waysInto(file, symbol, arrival))
      : maybe(`\`${symbol.file}\` was not parsed`);
    this.seen.set(symbol, paths);
    return paths;
  }

  private async waysInto(file: ParsedFile, symbol: CodeSymbol, arrival: Arrival): Promise<Paths> {
    const decorated = symbol.anonymous ? NO : await this.guard.declaredOn(file, symbol);
    // A decorator wraps every call. What a framework reads from a route or a class covers only its own calls.
    const wraps = decorated.level === 'yes' && !/\b(Depends|Security)\(/.test(prefixOf(symbol) + symbol.signature);
    if (wraps) return decorated;
    const declared = best([decorated, await classCover(this.guard, file, symbol)]);
    const tooMany = maybe(`too many calls may or may not be of \`${symbol.name}\``);
    if (arrival === 'doubtful' && declared.level === 'no' && (await this.isCommon(file, symbol))) return tooMany;

    const found = await usesIn(this.sources)(symbol);
    this.filesRead += found.filesRead;
    const unread = found.unread.find((path) => roleOf(path) !== 'test');
    const uses = found.uses.filter(({ kind, isTest, within }) => kind !== 'import' && !isTest && within !== symbol);
    const guardIsCaller = uses.some(({ within }) => within && this.isGuard(within));

    const ways: Paths[] = unread ? [maybe(`\`${unread}\` names \`${symbol.name}\` and was not read`)] : [];
    for (const use of uses.toSorted((a, b) => Number(b.certain) - Number(a.certain))) {
      const next = use.certain && arrival !== 'doubtful' ? 'certain' : 'doubtful';
      // A doubtful path matters only while all may still be guarded.
      if (next === 'doubtful' && ways.some(({ level }) => level !== 'yes')) break;
      const isTooMany = !use.certain && ++this.uncertainUses > MAX_UNCERTAIN_USES;
      const paths: Paths = isTooMany ? tooMany : await this.through(use, next, declared, guardIsCaller);
      const isMere = paths.level === 'no' && !use.certain;
      ways.push(isMere ? maybe(`it is not certain that \`${use.name}\` calls \`${symbol.name}\``) : paths);
      if (paths.level === 'no' && paths.route?.length === 1) break;
    }
    const entry = await this.entries.cover(file, symbol, uses, declared, arrival === 'start');
    if (entry) return all([...ways, entry]);
    const byName = all(ways).level === 'yes' && (await calledByName(this.sources, symbol));
    return byName ? maybe(`\`${symbol.name}\` may have other callers: ${byName}`) : all(ways);
  }

  private async isCommon({ rules }: ParsedFile, { shortName, exported, anonymous }: CodeSymbol): Promise<boolean> {
    const paths = exported && !anonymous ? await this.sources.search.filesWith(shortName, rules) : [];
    return paths.filter((path) => roleOf(path) !== 'test').length > MAX_UNCERTAIN_USES;
  }

  private isGuard(symbol: CodeSymbol): boolean {
    return this.guard.definitions.some(({ id }) => symbol.id === id || symbol.id.startsWith(`${id}.`));
  }

  /** The paths that come through one use. `declared` covers it only if a framework makes the call. */
  private async through(use: Use, arrival: Arrival, declared: Cover, guardIsCaller: boolean): Promise<Paths> {
    const file = (await this.sources.get(use.file))!;
    const open = ({ evidence, route = [] }: Paths, local: Cover = NO, name = use.within?.name ?? use.file): Paths => ({
      level: 'no',
      route: [...route, { file: use.file, line: use.line, name }],
      evidence: [quoteAt(file, use.index), ...local.evidence, ...evidence],
    });
    return file.lend(async (root) => {
      const node = file.nodeAt(use.index);
      const isFactory = use.kind === 'call' && /script$|^go$/.test(file.language);
      const routed = use.kind === 'reference' || isFactory ? await this.entries.registered(file, node) : undefined;
      if (routed)
        return best([routed, declared]).level === 'no' ? open(routed, NO, routed.name) : best([routed, declared]);

      const { within } = use;
      const outer = within && within.kind !== 'class' ? nodeOf(file, within) : undefined;
      const top = (outer && (bodyOf(outer) ?? outer)) ?? root;
      const lead = file.text.slice(top.startIndex, use.index);
      if (within && this.isGuard(within)) {
        return CHECKS.test(lead)
          ? yes(file, use.index)
          : maybe(`no check can be seen in \`${within.name}\` before the call`);
      }
      const checks = (await this.guard.checksIn(file, top, 0, node)).map((check) =>
        use.kind === 'call' ? ofTheSameValue(file, check, this.guard.name, node, top) : check,
      );
      const isWrapped =
        use.kind === 'reference' && checks.some((it) => holds(it.node, node) && it.cover.level === 'yes');
      const local = isWrapped
        ? yes(file, use.index)
        : best([
            new Flow(checks, file.rules).before(node, top),
            /^(java|kotlin|csharp)$/.test(file.language) ? declared : NO,
          ]);
      if (local.level === 'yes') return local;
      const above: Paths = within && within.kind !== 'class' ? await this.into(within, arrival) : NO;
      if (above.level !== 'no')
        return above.level === 'yes' && above.evidence.length === 0 && local.level === 'maybe' ? local : above;
      if (local.level === 'maybe') return local;
      const earlier = within ? await constructorCover(this.guard, file, within) : NO;
      if (earlier.level !== 'no') return earlier;
      if (guardIsCaller && CHECKS.test(lead)) return maybe(`\`${use.name}\` may make the same check in its own way`);
      const isHandedOver =
        use.kind === 'call' ||
        (!!outer &&
          ancestors(node)
            .slice(0, 3)
            .some(({ type }) => file.rules.calls.includes(type)));
      return isHandedOver
        ? open(above, local)
        : doubted(yes(file, use.index), `\`${use.file}\` keeps it to be called later`);
    });
  }
}
