import type { ParsedFile } from '../parsed-file.js';
import { basesOf, isConstructor, ownerName, prefixOf } from '../syntax/declarations.js';
import type { CodeSymbol } from '../types.js';
import { hasWord } from '../uses/mentions.js';
import { Resolver } from '../uses/resolver.js';
import { best, doubted, maybe, NO, quoteAt, yes, type Cover } from './cover.js';
import type { Guard } from './guard.js';

const OPTS_OUT = /[@[](AllowAnonymous|PermitAll|Public|SkipAuth|login_not_required)\b|permitAll\(|\bAllowAny\b/;
/** Class attributes that list what runs before each of its handlers. */
const ATTRIBUTE =
  /^[ \t]+(permission_classes|authentication_classes|decorators|method_decorators|dependencies) *= *[[(][^\])]{0,500}[\])]/m;
const CALLBACK = /^[ \t]*(skip_|prepend_)?(?:before|around)_(?:action|filter)\b((?:.*,[ \t]*\r?\n)*.*)/gm;
const RUNS_FIRST = /^(dispatch|initial|prepare|OnActionExecuting)$/;

/** The cover that a method has from its class and that class's bases. */
export async function classCover(guard: Guard, file: ParsedFile, method: CodeSymbol): Promise<Cover> {
  const resolver = new Resolver(guard.sources);
  const self = method.kind === 'method' ? await resolver.selfAt(file, [method]) : undefined;
  if (!self?.symbol) return NO;
  const optOut = OPTS_OUT.exec(prefixOf(method));
  if (optOut) return { ...NO, evidence: [quoteAt(file, method.startIndex + optOut.index)] };
  const covers: Cover[] = [];
  // Django REST framework's `@action(permission_classes=…)` takes the place of the class's list.
  let isOverridden = /\bpermission_classes *=/.test(prefixOf(method));
  for (const symbol of (await resolver.lineage(self.symbol)).classes) {
    const home = (await guard.sources.get(symbol.file))!;
    const callbacks = await callbackCover(guard, home, symbol, method, self.symbol);
    if (callbacks === 'skipped') return best(covers);
    const attribute: RegExpExecArray | null = isOverridden ? null : ATTRIBUTE.exec(symbol.text);
    isOverridden ||= attribute !== null;
    const start = symbol.startIndex + (attribute?.index ?? 0);
    const first = home.symbols.find((it) => ownerName(it) === symbol.name && RUNS_FIRST.test(it.shortName));
    const isMixin = basesOf(home, symbol).some((path) => path.at(-1) === guard.name);
    covers.push(
      callbacks,
      await guard.declaredOn(home, symbol),
      attribute ? await guard.namedIn(home, { startIndex: start, endIndex: start + attribute[0].length }) : NO,
      first && first !== method ? await guard.performedBy(first) : NO,
      isMixin ? yes(home, symbol.nameIndex!) : NO,
    );
  }
  const cover = best(covers);
  // Spring and Jakarta let a method's own rule replace its class's.
  const isReplaced = /@(PreAuthorize|Secured|RolesAllowed)\b/.test(prefixOf(method));
  return isReplaced ? doubted(cover, `\`${method.name}\` has a rule of its own`) : cover;
}

/** An object that was checked when it was made, `self` or a parameter, may still be sound. */
export async function constructorCover(guard: Guard, file: ParsedFile, symbol: CodeSymbol): Promise<Cover> {
  const doubt = `what \`${symbol.name}\` works on may have been checked when it was made`;
  if (guard.definitions.some((it) => it.kind === 'class' && hasWord(symbol.signature, it.shortName)))
    return maybe(doubt);
  const owner = ownerName(symbol);
  const makes = (it: CodeSymbol) =>
    it !== symbol && ownerName(it) === owner && (isConstructor(it) || it.shortName === '__post_init__');
  const covers: Cover[] = [];
  for (const it of symbol.kind === 'method' ? file.symbols.filter(makes) : []) covers.push(await guard.performedBy(it));
  return doubted(best(covers), doubt);
}

/** Rails' `before_action`, with `only`, `except` and `skip_before_action`. */
async function callbackCover(
  guard: Guard,
  file: ParsedFile,
  holder: CodeSymbol,
  action: CodeSymbol,
  self: CodeSymbol,
): Promise<Cover | 'skipped'> {
  const covers: Cover[] = [];
  for (const { 0: line, 1: prefix, 2: text = '', index } of file.language === 'ruby'
    ? holder.text.matchAll(CALLBACK)
    : []) {
    const listed = (key: string): string[] | undefined =>
      new RegExp(`\\b${key}(?::|\\s*=>)\\s*(%[iw][[(][^\\])]*|\\[[^\\]]*|:\\w+)`).exec(text)?.[1]!.match(/\w+/g) ??
      undefined;
    const applies =
      (listed('only')?.includes(action.shortName) ?? true) && !listed('except')?.includes(action.shortName);
    const at = holder.startIndex + index + line.search(/\S/);
    const found: Cover[] = [];
    for (const name of text.split(/\b(?:only|except|if|unless)\b/)[0]!.match(/\w+[?!]?/g) ?? []) {
      const method = await new Resolver(guard.sources).inClass(
        { is: 'definition', ...self, symbol: self },
        name,
        false,
      );
      const helper = method?.is === 'definition' && method.symbol ? await guard.performedBy(method.symbol) : NO;
      found.push(name === guard.name || helper.level === 'yes' ? yes(file, at) : helper);
    }
    const cover = best(found);
    const isUnsure =
      /\b(if|unless):/.test(text) || (/\b(only|except):/.test(text) && !listed('only') && !listed('except'));
    if (cover.level === 'no') continue;
    if (isUnsure) return doubted(cover, 'the callback depends on a condition');
    if (prefix === 'skip_' && applies) return 'skipped';
    covers.push(prefix !== 'skip_' && applies ? cover : { ...cover, level: 'no' });
  }
  return best(covers);
}
