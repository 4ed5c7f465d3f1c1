import { posix } from 'node:path';

const TOKEN =
  /#[^\n]*|\b[rbf]{1,2}(?=["'])|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`[^`]*`?|[\w$]+|\n|\S/g;
/** Calls that give back the path that their arguments make. */
const JOINS = /^(?:Path|PurePath|str|String|join|resolve|expanduser|abspath|fspath|Request)$/;
const MAX_DEPTH = 8;
const MAX_VALUES = 20;
const MAX_LENGTH = 2000;

export interface Expression {
  /** The strings that it may be: several for a list or a loop's variable, none if it is not known. */
  values: string[];
  /** The index of the token after it. */
  end: number;
}

const combine = (left: string[], right: string[], join: (a: string, b: string) => string) =>
  left
    .flatMap((a) => right.map((b) => join(a, b)))
    .filter((text) => text.length <= MAX_LENGTH)
    .slice(0, MAX_VALUES);

/** Works out the strings and paths in a snippet of Python, JavaScript or Ruby, as far as literals and names give them. */
export class Expressions {
  readonly tokens: string[];
  readonly names = new Map<string, string[]>();

  constructor(code: string) {
    this.tokens = (code.match(TOKEN) ?? []).filter((token) => !token.startsWith('#'));
  }

  /** Reads terms joined by `+`, or by pathlib's `/`. */
  at(start: number, depth = 0): Expression {
    let { values, end } = this.term(start, depth);
    while (values.length > 0 && /^[/+]$/.test(this.tokens[end] ?? '')) {
      const right = this.term(end + 1, depth);
      values = combine(values, right.values, this.tokens[end] === '/' ? (a, b) => posix.join(a, b) : (a, b) => a + b);
      end = right.end;
    }
    return { values, end };
  }

  /** The items after an opening bracket, up to the first that is not known. `whole` if none is left. */
  list(open: number, depth = 0): { items: string[][]; end: number; whole: boolean } {
    const items: string[][] = [];
    for (let at = open + 1; items.length <= MAX_VALUES;) {
      while (/^[,\n]$/.test(this.tokens[at] ?? '')) at++;
      if (/^[)\]]$/.test(this.tokens[at] ?? '')) return { items, end: at + 1, whole: true };
      const { values, end } = this.at(at, depth + 1);
      if (values.length === 0 || !/^[,)\]\n]$/.test(this.tokens[end] ?? '')) break;
      items.push(values);
      at = end;
    }
    return { items, end: open + 1, whole: false };
  }

  private term(start: number, depth: number): Expression {
    const [token = '', next = ''] = this.tokens.slice(start, start + 2);
    if (depth > MAX_DEPTH) return { values: [], end: start + 1 };
    if (/^[rbf]{1,2}$/.test(token) && /^["']/.test(next))
      return { values: this.text(next, token.includes('f')), end: start + 2 };
    if (/^["'`]/.test(token)) return { values: this.text(token, token.startsWith('`')), end: start + 1 };
    if (token === '(' || token === '[') {
      const { items, end, whole } = this.list(start, depth);
      return { values: whole ? items.flat().slice(0, MAX_VALUES) : [], end };
    }
    const known = this.names.get(token);
    if (known) return { values: known, end: start + 1 };

    let name = start;
    while (this.tokens[name + 1] === '.' && name < start + 6) name += 2;
    const callee = this.tokens[name + 1] === '(' ? this.tokens[name]! : '';
    if (/^home(?:dir)?$/.test(callee)) return { values: ['~'], end: name + 3 };
    const { items, end, whole } = JOINS.test(callee)
      ? this.list(name + 1, depth)
      : { items: [], end: start + 1, whole: false };
    if (!whole || items.length === 0) return { values: [], end: start + 1 };
    return { values: items.reduce((left, right) => combine(left, right, (a, b) => posix.join(a, b))), end };
  }

  private text(token: string, fills: boolean): string[] {
    const inside = token.replace(/^("""|'''|["'`])([^]*?)\1?$/, '$2');
    if (!fills) return inside.length <= MAX_LENGTH ? [inside] : [];
    const parts = inside.slice(0, MAX_LENGTH).split(/\$?\{([^{}]*)\}/);
    return parts.reduce(
      (all, part, at) => combine(all, at % 2 === 0 ? [part] : (this.names.get(part) ?? []), (a, b) => a + b),
      [''],
    );
  }
}
