import picomatch from 'picomatch';
import { roleOf } from '../../../change/roles.js';
import type { ChangedSymbol, CodeSymbol } from '../../../change/types.js';
import { notesTouching } from '../../../policy/protects.js';
import { listSome } from '../../../support/list-some.js';
import { memoize } from '../../../support/memoize.js';
import type { Subject } from '../../subject.js';

/** Each sign that the changed code has counts once. */
const RISKS: [weight: number, sign: RegExp][] = [
  [3, /auth|permi|privileg|admin|role|login|session|csrf|signature|password|secret|token|crypt|tenant|owner/i],
  [3, /exec|eval|spawn|subprocess|system\(|shell|pickle|deserial|unmarshal|innerhtml|unsafe|sql|query/i],
  [2, /request|\breq\b|params|header|cookie|upload|route|handler|webhook|argv/i],
  [2, /valid|verif|sanit|escap|allow|deny|trust/i],
  [1, /path|file|url|redirect|fetch|http|regex|memcpy|alloc/i],
];
const PROTECTED = 10;

/** A line of top-level code that does nothing by itself: an import, a comment or a bracket. */
const INERT = /^(?:$|(?:import|from|using|use|package)\s|#include|#(?![a-z[])|\/[/*]|\*|[()]$|(?:\w+ )?"[\w./@-]+"$)/;

const matcherOf = memoize((globs: string[]) => picomatch(globs, { dot: true }), new WeakMap());

export const isIgnored = ({ policy }: Subject, path: string): boolean => matcherOf(policy.config.model.ignore)(path);

export function riskOf({ before, current }: ChangedSymbol, { policy }: Subject): number {
  const text = `${current.id}\n${before?.text ?? ''}\n${current.text}`;
  const guarded = notesTouching(policy.notes, current.file, current.name).length > 0 ? PROTECTED : 0;
  return RISKS.reduce((risk, [weight, sign]) => risk + (sign.test(text) ? weight : 0), guarded);
}

/** The changed code and config that a claim or a warning can be held against. */
export const citableSymbols = (subject: Subject): ChangedSymbol[] =>
  subject.change.symbols.filter(
    ({ current }) => !current.isTest && roleOf(current.file) !== 'docs' && !isIgnored(subject, current.file),
  );

/** The production symbols whose code changed, sent or not. */
function productionSymbols({ change }: Subject): ChangedSymbol[] {
  const idle = ({ kind, text }: CodeSymbol) =>
    kind === 'hunk' && text.split('\n').every((line) => INERT.test(line.trim()));
  return change.symbols.filter(({ before, after, current }) => {
    if (roleOf(current.file) !== 'source' || current.isTest || before?.text === after?.text) return false;
    return after ? !(idle(after) && (!before || idle(before))) : current.kind === 'hunk' && !idle(current);
  });
}

/** The symbols that the model reviews, riskiest first, one for each id. A closure is read with its function. */
export function reviewedSymbols(subject: Subject): ChangedSymbol[] {
  const symbols = productionSymbols(subject);
  const functions = new Set(symbols.flatMap(({ current }) => (current.kind === 'class' ? [] : current.id)));
  const isClosure = ({ file, name, shortName }: CodeSymbol) =>
    name !== shortName && functions.has(`${file}::${name.slice(0, -shortName.length - 1)}`);
  const ranked = symbols
    .filter(({ current }) => !isIgnored(subject, current.file) && !isClosure(current))
    .map((symbol) => ({ symbol, risk: riskOf(symbol, subject) }))
    .sort((a, b) => b.risk - a.risk);
  return [...new Map(ranked.map(({ symbol }) => [symbol.current.id, symbol])).values()];
}

/** Says which changed code is not sent. */
export function ignoredFiles(subject: Subject): string[] {
  const files = new Set(productionSymbols(subject).map(({ current }) => current.file));
  const names = [...files].filter((file) => isIgnored(subject, file)).map((file) => `\`${file}\``);
  return names.length > 0 ? [`The model did not read ${listSome(names, 1)}, as \`model.ignore\` says.`] : [];
}
