import { posix } from 'node:path';
import { isUrl } from '../hosts.js';
import type { Call } from '../shell/call.js';
import { Expressions } from './expressions.js';
import { copy } from './files.js';
import { tableOf } from './table.js';

/** `rest` is the text of the call's other arguments. */
type Use = (call: Call, path: string, other: string | undefined, rest: string) => void;

const write = (call: Call, path: string, appends = false) =>
  call.write(path, { how: appends ? 'appended' : undefined, content: call.stdout });

const open: Use = (call, path, other, rest) => {
  const mode = other ?? /mode ?= ?["'](\w+)/.exec(rest)?.[1] ?? (/O_(?:CREAT|WRONLY)/.test(rest) ? 'w' : 'r');
  if (/^[wxa]/.test(mode)) write(call, path, mode.startsWith('a'));
  else call.read(path);
};

/** What the usual functions do to their first argument, and methods to their receiver. */
const USES = tableOf<Use>({
  open,
  'write_text write_bytes writeFile writeFileSync to_csv File.write': (call, path) => write(call, path),
  'appendFile appendFileSync': (call, path) => write(call, path, true),
  'read_text read_bytes readFile readFileSync read_csv': (call, path) => call.read(path),
  'unlink unlinkSync rmtree rmSync rm_rf rm_f remove File.delete': (call, path) => call.remove(path),
  'mkdir makedirs mkdirSync': (call, path) => call.write(path, { how: 'folder' }),
  'copy copy2 copyfile copytree copyFileSync': (call, path, to) => to && copy(call, path, to),
  'move rename renameSync': (call, path, to) => to && call.move(path, to),
  'get post put patch delete head urlopen fetch': (call, url) => isUrl(url) && call.reach(url),
});

/** These names are common on lists and strings too, so they count only after their module's name. */
const MODULES: Record<string, string> = { remove: 'os', copy: 'shutil', move: 'shutil' };
const METHODS = /^(?:open|write_text|write_bytes|read_text|read_bytes|unlink|mkdir|rename)$/;
const STARTS = /^(?:system|popen|Popen|check_call|check_output|execSync|run|call)$/;
const MAX_CODE = 50_000;

/** Says what inline code plainly does to files, hosts and programs. It stays opaque all the same. */
export function readInlineCode(call: Call, code: string, args: string[]): void {
  const expressions = new Expressions(code.slice(0, MAX_CODE));
  const { tokens, names } = expressions;
  const bind = (name: string, values: string[]) => (values.length > 0 ? names.set(name, values) : names.delete(name));
  const restOf = (open: number) =>
    tokens
      .slice(open, open + 20)
      .join('')
      .split(')', 1)[0]!;
  const looped = (at: number) => {
    const { values, end } = expressions.at(at);
    const pattern = tokens[end] === '.' && tokens[end + 1] === 'glob' ? expressions.at(end + 3).values[0] : undefined;
    if (pattern) return values.map((folder) => posix.join(folder, pattern));
    return tokens[at] === 'glob' ? expressions.at(at + 4).values : tokens[end] === '.' ? [] : values;
  };

  for (const [at, token] of tokens.entries()) {
    // A comprehension names its variable after using it.
    if (token === '[') {
      const loop = tokens.slice(at, at + 40).indexOf('for') + at;
      if (loop > at && tokens[loop + 2] === 'in') bind(tokens[loop + 1]!, looped(loop + 3));
    }
    if (/^(?:in|of)$/.test(tokens[at + 1] ?? '') && /^(?:for|const|let)$/.test(tokens[at - 1] ?? ''))
      bind(token, looped(at + 2));
    if (
      tokens[at + 1] === '=' &&
      tokens[at + 2] !== '=' &&
      /^\w/.test(token) &&
      !/^[.,(]$/.test(tokens[at - 1] ?? '')
    ) {
      const { values, end } = expressions.at(at + 2);
      const argument = /argv\[(\d)\]/.exec(
        tokens
          .slice(at + 2, at + 12)
          .join('')
          .split(/[;\n]/, 1)[0]!,
      )?.[1];
      bind(token, argument ? args.slice(Number(argument) - 1, Number(argument)) : tokens[end] === '.' ? [] : values);
    }
    // A receiver is read from its first token only: not from an argument's bracket, nor from after `/`.
    if (
      !/^[./+]$/.test(tokens[at - 1] ?? '') &&
      !(token === '(' && /^(?!with$|in$|return$)\w/.test(tokens[at - 1] ?? ''))
    ) {
      const { values, end } = expressions.at(at);
      const method = tokens[end] === '.' && tokens[end + 2] === '(' ? tokens[end + 1]! : '';
      if (METHODS.test(method)) {
        for (const path of values) USES.get(method)!(call, path, expressions.at(end + 3).values[0], restOf(end + 3));
      }
    }
    // Perl needs no brackets.
    if (token === 'unlink' && /^["']/.test(tokens[at + 1] ?? '')) expressions.at(at + 1).values.forEach(call.remove);
    if (tokens[at + 1] !== '(') continue;
    const isMethod =
      METHODS.test(token) && tokens[at - 1] === '.' && !/^(?:os|fs|io|gzip|tarfile)$/.test(tokens[at - 2] ?? '');
    const use =
      isMethod || (Object.hasOwn(MODULES, token) && MODULES[token] !== tokens[at - 2])
        ? undefined
        : (USES.get(`${tokens[at - 2]}.${token}`) ?? USES.get(token));
    const [paths = [], others] = use ? expressions.list(at + 1).items : [];
    for (const path of paths) use!(call, path, others?.[0], restOf(at + 1));
    if (STARTS.test(token) && (tokens[at - 2] === 'subprocess' || !/^(?:run|call)$/.test(token)))
      startFrom(call, expressions, at + 2);
  }
}

function startFrom(call: Call, expressions: Expressions, at: number): void {
  if (expressions.tokens[at] === '[')
    call.start(
      expressions.list(at).items.map(([word]) => word!),
      { aside: true },
    );
  else for (const text of expressions.at(at).values) call.script(text, { aside: true });
}
