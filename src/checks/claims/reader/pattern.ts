import { SLOT } from './wording.js';

type Template = [parts: TemplateStringsArray, ...pieces: string[]];

/**
 * A piece of a pattern, as one group. `§` is a name, `§§` a list of names, and `…` up to six words, each with its
 * space. Line breaks and the indentation after them are ignored.
 */
// V8 does not unroll a group that captures, which makes these patterns several times quicker to compile.
export const part = (...[parts, ...pieces]: Template): string => `(${String.raw(parts, ...pieces)})`;

export const expand = (source: string) =>
  source
    .replace(/\n\s*/g, '')
    .replaceAll('§§', '§((,? (and|or|&) |, | ?/ ?)(the )?§){0,20}')
    .replaceAll('§', SLOT)
    .replaceAll('…', '(?:\\S+ ){0,6}?');

/** Matches whole words of a wording. It is built on first use, since a review needs few of the many. */
export class Pattern {
  private built?: RegExp;

  constructor(private readonly template: Template) {}

  private get regexp(): RegExp {
    this.built ??= new RegExp(`(?<![a-z\\d-])${expand(part(...this.template))}(?![a-z\\d-])`, 'g');
    this.built.lastIndex = 0;
    return this.built;
  }

  test(words: string): boolean {
    return this.regexp.test(words);
  }

  exec(words: string): RegExpExecArray | null {
    return this.regexp.exec(words);
  }

  all(words: string): RegExpExecArray[] {
    return [...words.matchAll(this.regexp)];
  }

  erase(words: string): string {
    return words.replace(this.regexp, '');
  }
}

/** @maxInput 1000: `readSentence` takes no longer sentence. */
export const pattern = (...template: Template): Pattern => new Pattern(template);
