import { forEachChild, parse, type ParsedScript, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { affords, costOf, type Scope } from './scope.js';
import { joinValues, literal, unknown, type Value } from './value.js';
import { expandParameter, lookUp } from './variables.js';

const MAX_BRACE_ITEMS = 1000;

/** Expands the words of one command. `substitute` runs a nested script and gives what it printed. */
export class Expander {
  constructor(
    private readonly scope: Scope,
    private readonly substitute: (script: ParsedScript) => Value,
  ) {}

  /** The arguments that a word becomes. Globs stay as they are. */
  fields(word: Word): Value[] {
    if (!word.parts) return [literal(word.value)];
    const alternatives = this.withoutBraces(word);
    if (alternatives) return alternatives.flatMap((alternative) => this.fields(alternative));

    const fields: Value[][] = [[]];
    for (const part of word.parts) {
      const splits = /Expansion$/.test(part.type);
      const values = this.part(part).flatMap((value) =>
        splits && value.known ? value.text.split(/\s+/).map((text) => ({ ...value, text })) : [value],
      );
      this.scope.trace.fuel -= (values.length - 1) / 4;
      for (const [index, value] of values.entries()) {
        if (index > 0) fields.push([]);
        if (value.text || !splits) fields.at(-1)!.push(value);
      }
    }
    const values = fields.filter((pieces) => pieces.length > 0).map((pieces) => joinValues(pieces));
    if (word.parts.every(({ type }) => type.endsWith('Quoted')) && word.text.includes('*')) {
      for (const { text } of values) this.scope.trace.quotedGlobs.add(text);
    }
    return values;
  }

  /** A word that is not split, as in an assignment or a redirect. */
  one = (word: Word): Value => (word.parts ? this.joined(word.parts) : literal(word.value));

  joined(parts: readonly WordPart[]): Value {
    return joinValues(parts.map((part) => joinValues(this.part(part), ' ')));
  }

  /** Runs the substitutions in syntax whose value does not matter. */
  scan = (node: SyntaxNode): void => {
    if (node.type === 'Script') this.substitute(node);
    else forEachChild(node, this.scan);
  };

  private part(part: WordPart): Value[] {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return [literal(part.value)];
      case 'DoubleQuoted':
      case 'LocaleString':
        return /^"\$(?:@|\{(?:@|\w+\[@\])\})"$/.test(part.text) ? this.part(part.parts[0]!) : [this.joined(part.parts)];
      case 'SimpleExpansion': {
        const name = part.text.slice(1);
        return this.variable(name, part, () => lookUp(name, this.scope)?.slice(0, /[@*]/.test(name) ? undefined : 1));
      }
      case 'ParameterExpansion':
        return this.variable(part.parameter, part, () => expandParameter(part, this.scope, this.one));
      case 'CommandExpansion':
      case 'ProcessSubstitution': {
        const printed = part.script ? this.substitute(part.script) : literal('');
        const asText = part.type === 'CommandExpansion' && printed.known;
        return [asText ? { ...printed, text: printed.text.trimEnd() } : { ...printed, text: part.text, known: false }];
      }
      default:
        this.scan(part);
        return [part.type === 'ArithmeticExpansion' ? unknown(part.text) : literal(part.text)];
    }
  }

  private variable(name: string, { text }: WordPart, expand: () => Value[] | undefined): Value[] {
    const { trace } = this.scope;
    if (trace.fuel < 0) return [unknown(text)];
    const values = expand() ?? [unknown(text)];
    if (!affords(trace, costOf(values))) return [unknown(text)];
    return values.map((value) => ({ ...value, variables: [name, ...value.variables.slice(0, 8)] }));
  }

  /** The words that the first `{a,b}` or `{1..3}` stands for. */
  private withoutBraces(word: Word): Word[] | undefined {
    const braces = word.parts?.find(({ type }) => type === 'BraceExpansion');
    const items = braces && braceItems(braces.text.slice(1, -1));
    if (!items || !affords(this.scope.trace, items.length * (1 + word.text.length / 10))) return undefined;
    const [before, after] = [word.text.slice(0, braces.pos - word.pos), word.text.slice(braces.end - word.pos)];
    const command = parse(`: ${items.map((item) => before + item + after).join(' ')}`).commands[0]?.command;
    return command?.type === 'Command' ? command.args.filter((arg) => arg.type === 'Word') : undefined;
  }
}

function braceItems(inside: string): string[] | undefined {
  const range = /^(\d+)\.\.(\d+)$/.exec(inside);
  if (range) return numbers(Number(range[1]), Number(range[2]));
  const items = [''];
  let depth = 0;
  for (const character of inside) {
    depth += Number(character === '{') - Number(character === '}');
    if (character === ',' && depth === 0) items.push('');
    else items[items.length - 1] += character;
  }
  return items.length > 1 ? items : undefined;
}

/** From `first` to `last`, unless those are too many to follow. */
export function numbers(first: number, last: number): string[] | undefined {
  const length = last - first + 1;
  return length > 0 && length <= MAX_BRACE_ITEMS ? Array.from({ length }, (_, at) => String(first + at)) : undefined;
}
