/** The ways in which a new signature breaks the callers of the old. */

import type { Change, CodeSymbol } from '../../../../change/types.js';
import { mentions } from '../../names.js';
import { parametersOf, required, type Parameter } from '../parameters.js';

interface Signature {
  symbol: CodeSymbol;
  parameters: Parameter[];
}

const MODIFIERS =
  /\b(public|protected|private|internal|static|final|virtual|override|abstract|synchronized|async|inline|extern|function|func|fun|fn|def|pub|export|default|suspend|throws .*|where .*)\b|@\w+/g;

/** What a definition returns, as written before its name or after its parameters. */
function resultOf({ signature, shortName, file }: CodeSymbol): string {
  const around = /\.(java|cs|c|cc|cpp)$/.test(file)
    ? signature.slice(0, signature.indexOf(`${shortName}(`))
    : signature.slice(signature.indexOf(shortName)).replace(/^[^(]*\((?:[^()]|\([^()]*\))*\)/, '');
  const unnamed = file.endsWith('.go') ? around.replace(/\b\w+ (?=[\w*[])/g, '') : around;
  return unnamed.replace(MODIFIERS, '').replace(/[-=]>|[\s():{]/g, '');
}

const isAsync = ({ symbol }: Signature) => /\b(async|suspend|Promise|Task)\b/.test(symbol.signature);
const texts = ({ parameters }: Signature) => parameters.map(({ text }) => text);
const goTypes = (signature: Signature) =>
  texts(signature)
    .flatMap((text) => text.split(' ').slice(1))
    .join(' ');

const PRIMITIVE = /^(final )?(int|long|short|byte|char|float|double|boolean) /;
/** Java turns a plain value into these others, and into a type parameter, by itself. */
const UNRELATED_CLASS =
  /^(final )?(?!(Integer|Long|Short|Byte|Character|Float|Double|Boolean|Number|Object|Comparable|Serializable)\b)[A-Z][a-z]/;

const BREAKS: Record<string, (old: Signature, next: Signature, file: string) => boolean> = {
  'has a new required parameter': (old, next) => required(next.parameters) > required(old.parameters),
  'has lost a parameter': (old, next) =>
    next.parameters.length < old.parameters.length && !next.parameters.some(({ variadic }) => variadic),
  'has changed between sync and async': (old, next) => isAsync(old) !== isAsync(next),
  'has its parameters in another order': (old, next) =>
    !next.symbol.signature.includes('*,') &&
    texts(old).some((text, index) => text !== texts(next)[index] && texts(next).includes(text)),
  'has a renamed parameter': (old, next, file) =>
    file.endsWith('.py') &&
    old.parameters.some(({ text, variadic }) => !variadic && !mentions(next.symbol.signature, text.split(':')[0]!)),
  'has a parameter of another type': (old, next, file) =>
    file.endsWith('.go') &&
    old.parameters.length === next.parameters.length &&
    goTypes(old) !== goTypes(next) &&
    !/\bany\b|interface/.test(goTypes(next)),
  'takes an object where it took a plain value': (old, next, file) =>
    file.endsWith('.java') &&
    texts(old).some((text, index) => PRIMITIVE.test(text) && UNRELATED_CLASS.test(texts(next)[index] ?? '')),
  'returns another type': (old, next, file) => {
    const [before, after] = [resultOf(old.symbol), resultOf(next.symbol)];
    // Where types are optional, adding or sharpening one changes nothing for callers.
    const isDeclared =
      !/\.(py|rb|php|[cm]?[jt]sx?)$/.test(file) ||
      (/\.tsx?$/.test(file) && before !== '' && after.startsWith(`${before}|`));
    return isDeclared && before !== after && !/^(void)?$/.test(before);
  },
};

export async function breakBetween(
  before: CodeSymbol,
  after: CodeSymbol,
  { base, head }: Change,
): Promise<string | undefined> {
  const [old, next, file] = await Promise.all([
    parametersOf(base, before),
    parametersOf(head, after),
    head.source(after.file),
  ]);
  const isOverloaded = (file?.symbols.filter(({ name }) => name === after.name).length ?? 0) > 1;
  if (!old || !next || isOverloaded) return;
  const pair = [
    { symbol: before, parameters: old },
    { symbol: after, parameters: next },
  ] as const;
  return Object.entries(BREAKS).find(([, breaks]) => breaks(...pair, after.file))?.[0];
}
