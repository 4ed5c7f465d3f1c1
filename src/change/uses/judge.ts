import type { Language } from '../languages/language.js';
import type { ParsedFile } from '../parsed-file.js';
import type { Sources } from '../sources.js';
import { namespacesAt, ownerName, prefixOf } from '../syntax/declarations.js';
import { CALL, REQUIRE, SELF } from '../syntax/paths.js';
import type { CodeSymbol } from '../types.js';
import { covers } from './bindings.js';
import type { Mention } from './mentions.js';
import { Modules } from './modules.js';
import { Resolver } from './resolver.js';
import type { Value } from './value.js';

export interface Target {
  symbol: CodeSymbol;
  language: Language;
  /** A constructor, which is called by its class's name. */
  constructs: boolean;
  /** Not defined in this commit. */
  isGhost: boolean;
  /** This commit's definitions with the same id. */
  overloads: CodeSymbol[];
  /** Other production code's definitions with the same short name. */
  namesakes: CodeSymbol[];
}

type Certainty = 'certain' | 'possible' | undefined;

/** Whether a mention of a name is a use of the target. */
export async function judge(sources: Sources, file: ParsedFile, mention: Mention, target: Target): Promise<Certainty> {
  const { symbol } = target;
  if (symbol.shortName.endsWith('=') && !mention.path.at(-1)!.endsWith('=')) {
    // Ruby calls `total=` for `order.total = 3`.
    const after = file.text.slice(mention.index + symbol.shortName.length - 1).slice(0, 40);
    const path = mention.path.with(-1, symbol.shortName);
    return path.length > 1 && /^ *[-+*/|&]{0,2}=(?![=~>])/.test(after)
      ? judge(sources, file, { ...mention, path }, target)
      : undefined;
  }
  const resolver = new Resolver(sources, target.isGhost ? symbol : undefined);
  const value = await valueOf(resolver, file, mention);
  if (target.constructs) {
    const isClass =
      value.is === 'definition' &&
      value.name === ownerName(symbol) &&
      (value.file === symbol.file || target.language.openClasses);
    const after = file.text.slice(mention.index + mention.path.at(-1)!.length).slice(0, 80);
    const isDeclared =
      file.language === 'cpp' && /^ \w+[({;]/.test(after) && file.around(mention.index)[0]?.kind !== 'class';
    const creates = mention.kind === 'call' || after.startsWith('.new') || isDeclared;
    return isClass && creates ? amongOverloads(mention, target) : undefined;
  }
  if (value.binding && symbol.nameIndex === value.binding.index && symbol.file === value.binding.file.path)
    return 'certain';
  // A variable that holds an instance is no use of its class.
  if (value.binding && (value.is !== 'definition' || value.symbol?.kind === 'class')) return undefined;
  if (value.is === 'definition' && value.symbol) {
    if (value.symbol.id !== symbol.id) return overrides(resolver, value.symbol, target);
    const overloads = await visibleOverloads(sources, file, mention, target);
    return overloads && amongOverloads(mention, { ...target, overloads });
  }
  if (mention.path.at(-1)!.startsWith(REQUIRE) || mention.path.at(-1) === 'require') return undefined;
  const isExtension = /\(this |\bfun [\w<>, ?]{1,200}\.\w+\(/.test(symbol.signature) || file.language === 'swift';
  if (value.is === 'unknown' || (isExtension && mention.path.length > 1))
    return guess(file, mention, value, target, isExtension);
  // A script's functions are global, and so is whatever a C macro names.
  const isScript = file.language === 'javascript' && file.imports().length === 0 && !symbol.exported;
  return (isScript && mention.path.length === 1 && !ownerName(symbol)) || isUnexplained(file, mention, target)
    ? 'possible'
    : undefined;
}

/** A call of a rare name that nothing else defines or imports may reach the target in a way that is not followed. */
const isUnexplained = (file: ParsedFile, { kind, path }: Mention, { symbol, namesakes, isGhost }: Target) =>
  kind === 'call' &&
  !isGhost &&
  symbol.kind === (path.length > 1 ? 'method' : 'function') &&
  namesakes.length === 0 &&
  hasRareName(symbol) &&
  !file.imports().some(({ local }) => local === path[0]);

/** Namespaces are no part of an id. These are the target's overloads in the nearest, unless the target is not there. */
async function visibleOverloads(sources: Sources, file: ParsedFile, mention: Mention, { symbol, overloads }: Target) {
  const home = overloads.length > 1 && overloads.includes(symbol) && (await sources.get(symbol.file));
  if (!home || !home.text.includes('namespace ')) return overloads;
  const named = [...namespacesAt(file, mention.index), ...mention.path.slice(0, -1)];
  const nearness = ({ nameIndex }: CodeSymbol) => named.lastIndexOf(namespacesAt(home, nameIndex!).at(-1) ?? '');
  const nearest = Math.max(...overloads.map(nearness));
  return nearness(symbol) === nearest ? overloads.filter((it) => nearness(it) === nearest) : undefined;
}

function valueOf(resolver: Resolver, file: ParsedFile, { kind, index, path }: Mention): Promise<Value> {
  const imported =
    kind === 'import' && file.imports().find((it) => covers(it, index) && [it.name, it.local].includes(path[0]));
  return imported ? new Modules(resolver).imported(imported, file) : resolver.resolve(file, index, path);
}

const OVERLOADING = ['java', 'kotlin', 'csharp', 'cpp', 'swift'];

function amongOverloads({ arity }: Mention, { symbol, overloads, language }: Target): Certainty {
  if (!OVERLOADING.includes(language.name) || overloads.every((it) => it.signature === symbol.signature))
    return 'certain';
  if (symbol.kind === 'class') return 'certain';
  const fits = [symbol, ...overloads.filter((it) => it.signature !== symbol.signature)].filter(
    (it) => arityOf(it) === arity,
  );
  if (fits.length === 0) return 'possible';
  return fits[0] !== symbol ? undefined : fits.length === 1 ? 'certain' : 'possible';
}

function arityOf({ signature, shortName }: CodeSymbol): number {
  const list = signature.slice(signature.indexOf('(', signature.indexOf(shortName)) + 1, signature.lastIndexOf(')'));
  return list.trim() ? list.replace(/<[^<>]*>|\([^()]*\)/g, '').split(',').length : 0;
}

/** A call of a base class's or an interface's method may run the target. */
async function overrides(
  resolver: Resolver,
  called: CodeSymbol,
  { symbol, namesakes, isGhost }: Target,
): Promise<Certainty> {
  const home = await resolver.sources.get(symbol.file);
  if (symbol.kind !== 'method' || called.kind !== 'method' || !home || isGhost) return undefined;
  const self = await resolver.selfAt(home, [symbol]);
  const { classes = [] } = self?.symbol ? await resolver.lineage(self.symbol) : {};
  const inherits = classes.slice(1).some(({ name }) => name === ownerName(called));
  if (!inherits && !home.text.includes(`${ownerName(called)} for ${ownerName(symbol)}`)) return undefined;
  const isAbstract = called.text.endsWith(called.signature) || /abstractmethod|NotImplemented/.test(called.text);
  return isAbstract && namesakes.every(({ id }) => id === called.id) ? 'certain' : 'possible';
}

/** Method names of two words that standard libraries have too. */
const COMMONPLACE =
  /^(to|as|from|is|has|get|set|add|remove|find|read|write|for|index|starts|ends|on|send|create|update|delete)_?(string|json|dict|list|array|s|h|empty|valid|value|key|name|id|item|all|one|many|file|line|each|of|with|by_?id|message|next|bytes|header|attribute|listener|time|type)\??$/i;

const wordsOf = (name: string) =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

const hasRareName = ({ shortName }: CodeSymbol) => wordsOf(shortName).length > 1 && !COMMONPLACE.test(shortName);

/** With a receiver of unknown type, the name has to speak for itself. */
function guess(
  file: ParsedFile,
  { path, kind, index }: Mention,
  value: Value,
  target: Target,
  isExtension: boolean,
): Certainty {
  const { symbol, namesakes, language } = target;
  const isDistinctive = hasRareName(symbol);
  if (symbol.kind !== 'method' && !isExtension) {
    // Unless its import could not be followed, a function is only reached this way through a module in a variable.
    const mayBeModule = ['python', 'javascript', 'typescript'].includes(language.name) && isDistinctive;
    return path.length === 1 || mayBeModule || file.rules.grammars.c || file.rules.grammars.h ? 'possible' : undefined;
  }
  if (path.length === 1 && !language.implicitSelf) return undefined;
  if (language.fileLocal?.test(prefixOf(symbol)) && file.path !== symbol.file) return undefined;
  const receiver = wordsOf(path.slice(0, -1).findLast((it) => it !== CALL && !SELF.has(it)) ?? '');
  const owner = wordsOf(ownerName(symbol)).join(' ');
  const resembles =
    receiver.length > 0 && receiver.every((word) => word.length > 2 && owner.includes(word.replace(/s$/, '')));
  const isRead = kind === 'reference' && !/@(\w+\.)?(cached_)?property|\bget $/.test(prefixOf(symbol));
  if (isRead && !isDistinctive && !resembles) return undefined;
  // A wrapper often has the name of the library method that it calls.
  const isWrapper =
    symbol.text.includes(`.${symbol.shortName}(`) || (file.path === symbol.file && covers(symbol, index));
  const fromLibrary = value.is !== 'unknown' || !!value.outside || isWrapper;
  const speaks = resembles
    ? isDistinctive || !fromLibrary
    : isDistinctive && (!fromLibrary || (isExtension && !isWrapper));
  return namesakes.length === 0 && speaks && !(isRead && !resembles) ? 'certain' : 'possible';
}
