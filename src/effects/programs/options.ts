import { memoize } from '../../support/memoize.js';

/** A command line, read as getopt would. */
export class Options {
  readonly operands: string[] = [];
  readonly given: [name: string, value?: string][] = [];
  /** How many operands came before `--`, if there is one. */
  beforeDashes?: number;

  has(...names: string[]): boolean {
    for (const option of this.given) if (names.includes(option[0])) return true;
    return false;
  }

  all(...names: string[]): string[] {
    const values: string[] = [];
    for (const { 0: name, 1: value } of this.given) if (value !== undefined && names.includes(name)) values.push(value);
    return values;
  }

  get(...names: string[]): string | undefined {
    return this.all(...names).at(-1);
  }
}

interface Style {
  /** The options end at the first operand, as a wrapper's do. */
  untilOperand?: boolean;
  /** `-out` is one option, as with openssl, and not three. */
  singleDash?: boolean;
  /** Every long option takes the next word, but for those that this matches. For programs with too many to list. */
  switches?: RegExp;
}

const setOf = memoize((list: string) => new Set(list.split(/\s+/)));

/** `valued` lists the options that take a value, with spaces between. */
export function readOptions(args: string[], valued = '', { untilOperand, singleDash, switches }: Style = {}): Options {
  const takesValue = setOf(valued);
  const options = new Options();
  let ended = false;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    if (ended || arg.length < 2 || !arg.startsWith('-')) {
      options.operands.push(arg);
      ended ||= Boolean(untilOperand);
    } else if (arg === '--') {
      ended = true;
      options.beforeDashes = options.operands.length;
    } else if (arg.startsWith('--') || singleDash || takesValue.has(arg)) {
      const equals = arg.indexOf('=');
      const greedy = switches && !switches.test(arg) && !args[at + 1]?.startsWith('-');
      if (equals > 0) options.given.push([arg.slice(0, equals), arg.slice(equals + 1)]);
      else options.given.push([arg, takesValue.has(arg) || greedy ? args[++at] : undefined]);
    } else {
      for (let letter = 1; letter < arg.length; letter++) {
        const name = `-${arg[letter]}`;
        const value = takesValue.has(name) ? arg.slice(letter + 1).replace(/^=/, '') || args[++at] : undefined;
        options.given.push([name, value]);
        if (value !== undefined) break;
      }
    }
  }
  return options;
}

/** Splits leading `NAME=value` words from the command that follows them. */
export function splitEnvironment(words: string[]): { env: Record<string, string>; command: string[] } {
  const end = words.findIndex((word) => !/^\w+=/.test(word));
  const pairs = words.slice(0, end < 0 ? undefined : end).map((word) => word.split(/=(.*)/s, 2) as [string, string]);
  return { env: Object.fromEntries(pairs), command: end < 0 ? [] : words.slice(end) };
}
