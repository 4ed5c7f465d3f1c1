// Where the resolver has no answer, a name has to speak for itself.
import type { ParsedFile } from '../parsed-file.js';
import { ownerName, prefixOf } from '../syntax/declarations.js';
import { CALL, SELF } from '../syntax/paths.js';
import type { CodeSymbol } from '../types.js';
import { covers } from './bindings.js';
import type { Mention } from './mentions.js';
import type { Certainty, Target } from './target.js';
import type { Value } from './value.js';

/** Method names of two words that standard libraries have too. */
const COMMONPLACE =
  /^(to|as|from|is|has|get|set|add|remove|find|read|write|for|index|starts|ends|on|send|create|update|delete)_?(string|json|dict|list|array|s|h|empty|valid|value|key|name|id|item|all|one|many|file|line|each|of|with|by_?id|message|next|bytes|header|attribute|listener|time|type)\??$/i;

const wordsOf = (name: string) =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

const hasRareName = ({ shortName }: CodeSymbol) => wordsOf(shortName).length > 1 && !COMMONPLACE.test(shortName);

export function guess(file: ParsedFile, mention: Mention, value: Value, target: Target): Certainty {
  const { symbol } = target;
  const isExtension = /\(this |\bfun [\w<>, ?]{1,200}\.\w+\(/.test(symbol.signature) || file.language === 'swift';
  if (value.is === 'unknown' || (isExtension && mention.path.length > 1))
    return byName(file, mention, value, target, isExtension);
  // A script's functions are global, and so is whatever a C macro names.
  const isScript = file.language === 'javascript' && file.imports().length === 0 && !symbol.exported;
  const isGlobal = isScript && mention.path.length === 1 && !ownerName(symbol);
  return isGlobal || isUnexplained(file, mention, target) ? 'possible' : undefined;
}

/** A call of a rare name that nothing else defines or imports may reach the target in a way that is not followed. */
const isUnexplained = (file: ParsedFile, { kind, path }: Mention, { symbol, namesakes, isGhost }: Target) =>
  kind === 'call' &&
  !isGhost &&
  symbol.kind === (path.length > 1 ? 'method' : 'function') &&
  namesakes.length === 0 &&
  hasRareName(symbol) &&
  !file.imports().some(({ local }) => local === path[0]);

/** The receiver's type is unknown. */
function byName(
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
