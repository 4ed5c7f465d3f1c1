// Definitions that share an id, and which of them a mention means.
import type { ParsedFile } from '../parsed-file.js';
import type { Sources } from '../sources.js';
import { namespacesAt } from '../syntax/declarations.js';
import type { CodeSymbol } from '../types.js';
import type { Mention } from './mentions.js';
import type { Certainty, Target } from './target.js';

const OVERLOADING = ['java', 'kotlin', 'csharp', 'cpp', 'swift'];

export async function amongOverloads(
  sources: Sources,
  file: ParsedFile,
  mention: Mention,
  target: Target,
): Promise<Certainty> {
  const overloads = await visibleOverloads(sources, file, mention, target);
  return overloads && byArity(mention, { ...target, overloads });
}

/** Namespaces are no part of an id. These are the target's overloads in the nearest, unless the target is not there. */
async function visibleOverloads(sources: Sources, file: ParsedFile, mention: Mention, { symbol, overloads }: Target) {
  const home = overloads.length > 1 && overloads.includes(symbol) && (await sources.get(symbol.file));
  if (!home || !home.text.includes('namespace ')) return overloads;
  const named = [...namespacesAt(file, mention.index), ...mention.path.slice(0, -1)];
  const nearness = ({ nameIndex }: CodeSymbol) => named.lastIndexOf(namespacesAt(home, nameIndex!).at(-1) ?? '');
  const nearest = Math.max(...overloads.map(nearness));
  return nearness(symbol) === nearest ? overloads.filter((it) => nearness(it) === nearest) : undefined;
}

function byArity({ arity }: Mention, { symbol, overloads, language }: Target): Certainty {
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
