import type { ParameterExpansionPart, ParameterOperation, Word } from 'unbash';
import { inRepository } from '../paths.js';
import type { Scope } from './scope.js';
import { literal, unknown, type Value } from './value.js';

/** A variable's values, or undefined if the log does not show them. */
export function lookUp(name: string, { shell, positional, trace }: Scope): Value[] | undefined {
  if (name === '@' || name === '*') return positional.slice(1);
  if (/^\d+$/.test(name)) return positional[Number(name)] && [positional[Number(name)]!];
  if (shell.variables[name]) return shell.variables[name];
  if (Object.hasOwn(shell.exported, name)) return [literal(shell.exported[name]!)];
  const text = USUAL.get(name)?.(shell.cwd, trace.roots.repository, trace.roots.home);
  return text === undefined ? undefined : [literal(text)];
}

const USUAL = new Map<string, (cwd: string, repository?: string, home?: string) => string | undefined>([
  ['HOME', (_cwd, _repository, home) => home ?? '~'],
  ['PWD', (cwd, repository) => (repository && inRepository(cwd) ? `${repository}/${cwd}`.replace(/\/\.$/, '') : cwd)],
  ['TMPDIR', () => '/tmp'],
  ['IFS', () => ' '],
  ['GITHUB_WORKSPACE', (_cwd, repository) => repository],
  ['CLAUDE_PROJECT_DIR', (_cwd, repository) => repository],
]);

/** Expands `${…}`. */
export function expandParameter(part: ParameterExpansionPart, scope: Scope, expand: (word: Word) => Value): Value[] {
  const { parameter, prefix, index, operation } = part;
  const name = prefix === '!' ? (lookUp(parameter, scope)?.[0]?.text ?? '') : parameter;
  const all = prefix === '#' ? undefined : lookUp(name, scope);
  const at = index ? expand(index).text : /^[@*]$/.test(name) ? '@' : '0';
  const values = /^[@*]$/.test(at) ? all : all?.[Number(at)] && [all[Number(at)]!];
  if (!operation) return values ?? [unknown(part.text)];

  if (operation.type === 'Default') {
    const [operand, isSet] = [expand(operation.operand), Boolean(values?.[0]?.text)];
    if (operation.operator.endsWith('+')) return isSet ? [operand] : [];
    if (isSet) return values!;
    return operation.operator.endsWith('?') || !operand.text ? [unknown(part.text)] : [operand];
  }
  return (values ?? [unknown(part.text)]).map((value) => {
    const text = value.known ? edited(value.text, operation, expand) : undefined;
    return text === undefined ? { ...value, text: part.text, known: false } : { ...value, text };
  });
}

function edited(text: string, operation: ParameterOperation, expand: (word: Word) => Value): string | undefined {
  switch (operation.type) {
    case 'Remove':
      return trimmed(text, operation.operator, expand(operation.operand).text);
    case 'Replace': {
      const [from, to] = [expand(operation.pattern).text, expand(operation.replacement).text];
      if (/[*?[]/.test(from) || to.length * text.length > 2 ** 20) return undefined;
      return operation.operator === '//' ? text.split(from).join(to) : text.replace(from, () => to);
    }
    case 'Slice': {
      const [offset, length] = [operation.offset, operation.length].map((word) => word && Number(expand(word).text));
      return Number.isInteger(offset) && (length ?? 0) >= 0 ? text.slice(offset).slice(0, length) : undefined;
    }
    case 'CaseModification':
      return { '^^': text.toUpperCase(), ',,': text.toLowerCase() }[operation.operator as string];
    default:
      return undefined;
  }
}

/** Knows the usual patterns: plain text, with a star on the side that is cut off. */
function trimmed(text: string, operator: string, pattern: string): string | undefined {
  const fromStart = operator.startsWith('#');
  const plain = pattern.replace(fromStart ? /^\*/ : /\*$/, '');
  if (/[*?[]/.test(plain)) return undefined;
  const fits = plain !== pattern || (fromStart ? text.startsWith(plain) : text.endsWith(plain));
  const first = plain === pattern ? fromStart : operator === '#' || operator === '%%';
  const at = first ? text.indexOf(plain) : text.lastIndexOf(plain);
  if (!fits || at < 0) return text;
  return fromStart ? text.slice(at + plain.length) : text.slice(0, at);
}
