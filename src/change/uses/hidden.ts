import { posix } from 'node:path';
import { languageOf } from '../languages/index.js';
import { roleOf } from '../roles.js';
import type { ParsedFile } from '../parsed-file.js';
import type { Sources } from '../sources.js';
import { decoratorsOf, isConstructor, isOperator, ownerName, prefixOf } from '../syntax/declarations.js';
import { ancestors } from '../syntax/nodes.js';
import type { CodeSymbol } from '../types.js';
import { hasWord, occurrences } from './mentions.js';
import { Resolver } from './resolver.js';

const INERT_DECORATOR =
  /^\W+(\w+\.)*(staticmethod|classmethod|(cached_)?property|setter|(lru_)?cache|wraps|dataclass|(async)?contextmanager|atomic|[dD]eprecated|SuppressWarnings|Suppress|Transactional|Nullable|No[nt]Null|JvmStatic|VisibleForTesting|Obsolete|discardableResult|inline|allow|derive|must_use|cfg|doc)\b/;
const CALLED_BY_RUNTIME =
  /^(main|Main|init|__\w+|constructor|initialize|to_s|toString|toJSON|method_missing|ServeHTTP|String|Error|perform)$/;
/** Picks a function by a name that is only known at run time. */
const DISPATCH =
  /\bgetattr\([^,()]*,\s*(?!["']\w+["']\s*[,)])\S|\b(globals|locals|vars)\(\)|\b(public_|__)?send(__)?\((?!:\w)|\w\[(?!['"\d])[^[\]\n]{1,80}\](\?\.)?\(|\bget(Declared)?Methods?\(|\bGetMethods?\(|\bMethodByName\(|\bcall_user_func|->\{?\$\w+\}?\(/g;

/** Why a framework or the language itself may call the symbol. */
export async function calledImplicitly(sources: Sources, symbol: CodeSymbol): Promise<string | undefined> {
  if (symbol.anonymous) return 'it is a handler that a framework calls';
  if (
    CALLED_BY_RUNTIME.test(symbol.shortName) ||
    isConstructor(symbol) ||
    isOperator(symbol) ||
    /\boperator fun /.test(prefixOf(symbol))
  )
    return 'the language or a framework calls it by convention';
  const file = await sources.get(symbol.file);
  const current = file?.named(symbol.shortName).find(({ id }) => id === symbol.id);
  if (!file || !current) return undefined;
  const decorator = decoratorsOf(file, current).find(({ text }) => !INERT_DECORATOR.test(text));
  if (decorator) return `\`${decorator.text.split(/[(\n]/)[0]}\` may hand it to a framework`;
  if (symbol.kind !== 'method') return undefined;
  if (/\boverride\b/.test(prefixOf(current))) return 'it overrides another method';
  const traits = ancestors(file.nodeAt(current.nameIndex!)).some((it) => it.childForFieldName('trait'));
  if (traits) return 'it implements a trait';
  const resolver = new Resolver(sources);
  const self = await resolver.selfAt(file, [current]);
  if (
    !self?.symbol ||
    /\bprivate\s/.test(prefixOf(current)) ||
    /^[_#]/.test(symbol.shortName) ||
    (file.language === 'ruby' && !symbol.exported)
  )
    return undefined;
  if (await resolver.inClass({ ...self, is: 'super' }, symbol.shortName, false)) return 'it overrides another method';
  const { complete } = await resolver.lineage(self.symbol);
  return complete && !/Controller$/.test(self.name) ? undefined : `a library may call the methods of \`${self.name}\``;
}

/** Why code that `usesOf` cannot follow may reach the symbol: its name in a string or a template, or reflection. */
export async function calledByName(sources: Sources, symbol: CodeSymbol): Promise<string | undefined> {
  if (symbol.anonymous) return undefined;
  const { search } = sources;
  const isLive = (path: string) =>
    !['test', 'docs'].includes(roleOf(path)) && !/\.(lock|sum|jsonl|log|txt|csv|svg|map)$/.test(path);
  const language = languageOf(symbol.file);
  const holder = ownerName(symbol).split('.').at(-1) || posix.parse(symbol.file).name;
  const [named, near] = await Promise.all([search.filesWith(symbol.shortName), search.filesWith(holder, language)]);
  for (const path of await search.having(named.filter(isLive), symbol.shortName)) {
    const file = await sources.get(path);
    if (!file || namesInString(file, symbol.shortName)) return `\`${path}\` names it outside the code that is parsed`;
  }
  const paths = [...new Set([symbol.file, ...near.filter(isLive)])];
  const [dispatcher] = await search.having(paths, (text, path) =>
    [...text.matchAll(DISPATCH)].some(({ 0: found, index }) => {
      if (!found.includes('[')) return !found.includes('send') || path.endsWith('.rb');
      // Only in JavaScript does an index reach a method, and only on `this`, an instance or a module.
      const indexed = /(?<![\w$])[\w$]+$/.exec(text.slice(Math.max(0, index - 60), index + 1))![0];
      const imports = (line: string) => hasWord(line, indexed) && hasWord(line, holder);
      return /\.[cm]?[jt]sx?$/.test(path) && (symbol.kind === 'method' || text.split('\n').some(imports));
    }),
  );
  return dispatcher && `\`${dispatcher}\` picks functions by name at run time`;
}

/** As a whole string, or as the end of a reference such as `jobs.send`, `orders#show` or `Orders@show`. */
function namesInString(file: ParsedFile, name: string): boolean {
  return [...occurrences(file.text, name)].some((index) => {
    const [before, after] = [file.text.charAt(index - 1), file.text.charAt(index + name.length)];
    if (!/["'`.#@:]/.test(before) || !/["'`]/.test(after)) return false;
    const around = ancestors(file.nodeAt(index, index + name.length));
    if (
      around.some(
        ({ type, text }) =>
          /^import|^(decorator|comment)$/.test(type) || (type === 'assignment' && text.startsWith('__all__')),
      )
    )
      return false;
    const string = around.find(({ type }) => file.rules.strings.includes(type));
    // Routes are often named after their handlers.
    const isRouteName =
      /\b(\w*path|reverse\w*|redirect|url_for|route|get|post)\(|\bname=/.test(file.lines.quote(index)) &&
      /["'`]/.test(before);
    return !!string && !/\s/.test(string.text) && !isRouteName;
  });
}
