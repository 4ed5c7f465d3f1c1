// Whether a command has the arguments of an entry of `commands.deny`, in any order and spelling.
import { baseName } from '../../../effects/paths.js';
import { familyOf } from '../../../effects/programs/index.js';
import { readOptions } from '../../../effects/programs/options.js';
import type { Invocation } from '../../../effects/types.js';
import { fits, fitsPath } from '../../../support/glob.js';
import { dialectOf, type Dialect } from './dialects.js';

type Command = Pick<Invocation, 'program' | 'args'>;
type Option = [name: string, value?: string];

/** Options before a subcommand that are known to take no value. Any other may. */
const SWITCH = /^(?:-[sqgrvPy]|--(?:no-.*|silent|quiet|verbose|json|global|bare|paginate|workspaces|offline))$|=/;

/** An entry of the contract, as a command. Quotes keep words together. */
export function commandIn(entry: string): Command {
  const words = (entry.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/(["'])(.*?)\1/g, '$2'));
  return { program: baseName(words[0] ?? ''), args: words.slice(1) };
}

/** The words that may be the subcommand: more than one, where an unknown option could have taken the first. */
function subcommandsIn(args: string[], { valued = '' }: Dialect): string[] {
  const words = [];
  for (const [at, arg] of args.entries()) {
    const before = args[at - 1] ?? '';
    if (arg.startsWith('-') || (before && valued.split(' ').includes(before))) continue;
    words.push(arg);
    if (!before.startsWith('-') || SWITCH.test(before)) break;
  }
  return words;
}

/** What git's refspecs and shorthands stand for: `+HEAD:main` forces `main`. */
function spelledOut({ program, args }: Command, subcommand?: string): string[] {
  if (program !== 'git') return args;
  if (subcommand === 'branch') return args.flatMap((arg) => (arg === '-D' ? ['--delete', '--force'] : arg));
  if (subcommand !== 'push') return args;
  const refspecs = args.filter((arg) => /^\+|^[^-@]*:(?!\/)|^refs\/heads\//.test(arg));
  const options = refspecs.flatMap((arg) => ({ '+': '--force', ':': '--delete' })[arg[0]!] ?? []);
  return [...options, ...args, ...refspecs.map((arg) => arg.replace(/^\+?(?:[^:]*:)?(?:refs\/heads\/)?/, ''))];
}

function read(command: Command, dialect: Dialect, subcommand?: string) {
  const synonyms = dialect.same?.split(' ').map((group) => group.split('=')) ?? [];
  const usual = (word: string) => synonyms.find((group) => group.includes(word))?.[0] ?? word;
  const args = spelledOut(command, subcommand);
  const { given, operands } = readOptions(args, dialect.valued, dialect);
  const name = (written: string) => usual(dialect.singleDash ? written.replace(/^--/, '-') : written);
  const options = given.map(([written, value]): Option => [name(written), value]);
  // An unknown option may take the next word as its value.
  const pairs = args.flatMap((arg, at): Option[] => (arg.startsWith('-') ? [[name(arg), args[at + 1]]] : []));
  return { options, pairs, operands: operands.map(usual), usual };
}

const sameWord = (wanted: string, word: string) => fitsPath(wanted, word) || `${wanted}/` === word;

/** `maybe` where an argument whose value the log does not show could supply what is lacking. */
export function isDenied(entry: string, command: Command): boolean | 'maybe' {
  const denied = commandIn(entry);
  const program = familyOf(command.program);
  if (!fits(familyOf(denied.program), program)) return false;

  const candidates = subcommandsIn(command.args, dialectOf(program));
  const dialect = dialectOf(program, candidates[0]);
  const wanted = read(denied, dialect, candidates[0]);
  const { options, pairs, operands, usual } = read(command, dialect, candidates[0]);
  const isHidden = (word: string) => /^[$`]/.test(word);

  const [first = '', ...others] = wanted.operands;
  const isSubcommand = dialect.subcommands?.split(/\s+/).includes(first);
  if (isSubcommand && !candidates.map(usual).includes(first)) return candidates.some(isHidden) && 'maybe';

  // `--force` is an option of its own, and no short form of `--force-with-lease`.
  const abbreviates = (name: string, whole: string) =>
    dialect.abbreviates && /^--../.test(name) && whole.startsWith(name) && whole[name.length] !== '-';
  const isNamed = (name: string, whole: string) => fits(whole, name) || abbreviates(name, whole);
  const hasOption = ([whole, value]: Option) =>
    value === undefined
      ? options.some(([name, given]) => isNamed(name, whole) && given !== 'false')
      : [...options, ...pairs].some(([name, given]) => isNamed(name, whole) && given && sameWord(value, given));
  const values = options.flatMap(([name, value]) =>
    value !== undefined && wanted.options.some(([whole]) => isNamed(name, whole)) ? value : [],
  );
  const hasWord = (word: string) => [...operands, ...values].some((given) => sameWord(word, given));

  if (wanted.options.every(hasOption) && (isSubcommand ? others : wanted.operands).every(hasWord)) return true;
  return operands.some(isHidden) && 'maybe';
}
