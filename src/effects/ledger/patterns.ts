import { memoize } from '../../support/memoize.js';
import { familyOf } from '../programs/index.js';
import { isSwitch } from '../programs/services.js';

/** What a pattern's `{names}` stood for. */
export type Captures = Record<string, string[]>;

const MAX_WORD = 300;

/** One word of a pattern. Most are plain, and cost no regular expression. */
class Word {
  /** `{name...}` takes every word that is left, and splits lists at commas. */
  readonly rest: boolean;
  /** Nothing but a capture. */
  readonly free: boolean;
  private readonly choices?: string[];
  private regex?: RegExp;

  constructor(private readonly text: string) {
    this.rest = text.endsWith('...}');
    this.free = /^\{[\w.]+\}$/.test(text);
    this.choices = /[*{]/.test(text) ? undefined : text.split('|');
  }

  fits(token: string): boolean {
    return this.choices?.includes(token) ?? (this.text === '*' || this.compiled().test(token));
  }

  /** Adds what its names stand for, if it fits. */
  capture(token: string, captures: Captures): boolean {
    if (this.choices) return this.fits(token);
    const match = this.compiled().exec(token);
    for (const [at, [, name]] of [...this.text.matchAll(/\{(\w+)(?:\.\.\.)?\}/g)].entries()) {
      const value = match?.[at + 1];
      if (value) (captures[name!] ??= []).push(...(this.rest && !value.includes('$') ? value.split(',') : [value]));
    }
    return match !== null;
  }

  private compiled(): RegExp {
    return (this.regex ??= new RegExp(`^(?:${sourceOf(this.text)})$`, 's'));
  }
}

const sourceOf = (word: string) =>
  word
    .replace(/[.+?^$()[\]\\]/g, '\\$&')
    .replaceAll('*', '.*')
    .replace(/\{\w+(?:\\\.){0,3}\}|[{}]/g, (part) => (part.length > 1 ? '(.+?)' : `\\${part}`));

/**
 * A command as one would type it: `aws iam create-access-key --user-name {user}`.
 * Words must come in order and flags in any; other flags and further words may be there too.
 * `a|b` is either, `*` is any text, and a flag that only captures its value may be left out.
 */
class Pattern {
  private readonly words: Word[] = [];
  private readonly flags: { name: Word; value?: Word }[] = [];

  constructor(text: string) {
    const parts = text.trim().split(/\s+/).slice(1);
    for (let at = 0; at < parts.length; at++) {
      const [name = '', joined] = parts[at]!.split(/=(.*)/s);
      if (!name.startsWith('-')) this.words.push(new Word(parts[at]!));
      else {
        const value = joined ?? (parts[at + 1]?.startsWith('{') ? parts[++at] : undefined);
        this.flags.push({ name: new Word(name), value: value === undefined ? undefined : new Word(value) });
      }
    }
  }

  /** For the arguments of a program that `byProgram` gave it for. */
  match(args: string[]): Captures | undefined {
    const isMissing = (word: Word) => !word.free && !args.some((arg) => word.fits(arg.slice(0, MAX_WORD)));
    if (this.words.some(isMissing)) return undefined;
    const tokens = args
      .flatMap((arg) => (/^--?[\w-]+=/.test(arg) ? arg.split(/=(.*)/s, 2) : [arg]))
      .map((it) => it.slice(0, MAX_WORD));
    const captures: Captures = {};
    return this.matchWords(tokens, captures) && this.matchFlags(tokens, captures) ? captures : undefined;
  }

  private matchWords(tokens: string[], captures: Captures): boolean {
    // Whether a flag takes the next word is not known, so such a word is used only where it fits.
    const operands = tokens.flatMap((text, at) => {
      const before = tokens[at - 1] ?? '';
      return text.startsWith('-') ? [] : { text, sure: !before.startsWith('-') || isSwitch(before) };
    });
    let at = 0;
    for (const word of this.words) {
      const fits = ({ text, sure }: (typeof operands)[0], index: number) =>
        index >= at && (sure || (!word.free && word.fits(text)));
      const sure = operands.findIndex(fits);
      const next = sure < 0 && word.free && at < operands.length ? operands.length - 1 : sure;
      const taken = word.rest
        ? operands.filter((operand, index) => index === next || fits(operand, index))
        : [operands[next]];
      if (next < 0 || !taken.every((operand) => word.capture(operand!.text, captures))) return false;
      at = next + 1;
    }
    return true;
  }

  private matchFlags(tokens: string[], captures: Captures): boolean {
    return this.flags.every(({ name, value }) => {
      const places = [...tokens.keys()].filter((at) => tokens[at]!.startsWith('-') && name.fits(tokens[at]!));
      if (!value) return places.length > 0;
      const fitting = places.slice(0, 20).filter((at) => {
        const end = value.rest ? tokens.findIndex((token, index) => index > at && token.startsWith('-')) : at + 2;
        return (
          tokens.slice(at + 1, end < 0 ? undefined : end).filter((token) => value.capture(token, captures)).length > 0
        );
      });
      return fitting.length > 0 || value.free;
    });
  }
}

/** Finds the rows of a table whose pattern is for a program. Only those patterns are ever parsed. */
export function byProgram<Row extends { text: string }>(
  make: () => Row[],
): (program: string) => (Row & { pattern: Pattern })[] {
  let rows: { row: Row; programs: Word }[] | undefined;
  const wordOf = memoize((first: string) => new Word(first.slice(first.lastIndexOf('/') + 1)));
  return memoize((program: string) => {
    rows ??= make().map((row) => ({ row, programs: wordOf(/\S*/.exec(row.text.trim())![0]) }));
    const family = familyOf(program);
    return rows
      .filter(({ programs }) => programs.fits(program) || programs.fits(family))
      .map(({ row }) => ({ ...row, pattern: new Pattern(row.text) }));
  });
}

/** Whether any of the patterns matches. */
export function anyOf(...texts: string[]): (command: { program: string; args: string[] }) => boolean {
  const rowsFor = byProgram(() => texts.map((text) => ({ text })));
  return ({ program, args }) => rowsFor(program).some(({ pattern }) => pattern.match(args));
}
