import { inRepository } from '../paths.js';
import { readInlineCode } from './inline.js';
import { readOptions } from './options.js';
import { tableOf, type Program } from './table.js';
import { editInPlace } from './text.js';

/** `inline` lists the options that take code. With one of `onlyParses` a file's syntax is checked and nothing runs. */
const interpreter =
  (inline: string, valued = '', onlyParses = ''): Program =>
  (call) => {
    const module = call.program.startsWith('py') ? call.args.findIndex((arg) => !/^-[a-bd-ln-zA-Z]+$/.test(arg)) : -1;
    if (call.args[module] === '-m') return call.start(call.args.slice(module + 1), { indirect: true });
    const options = readOptions(call.args, `${inline} ${valued}`, { untilOperand: true });
    const [file = '-'] = options.operands;
    if (options.has('--version', '-V') || call.args.join() === '-v') return;
    options.all('--env-file').forEach(call.read);
    if (options.has(...onlyParses.split(' '))) return options.operands.forEach(call.read);
    const code = options.get(...inline.split(' '));
    const source = code === undefined ? call.read(file) : undefined;
    // A program in the repository is the work itself, and most of its code does not run at once.
    const text =
      code ?? (file === '-' || (source?.known && !inRepository(call.resolve(file))) ? source?.text : undefined);
    if (text) readInlineCode(call, text, options.operands.slice(code === undefined ? 1 : 0));
    call.opaque(code !== undefined || file === '-' ? `inline ${call.program} code` : `the script ${file}`);
  };

const perl: Program = (call) => {
  const flags = call.args.filter((arg) => /^-[\w.]+$/.test(arg));
  const script = call.args.findIndex((arg) => /^-\w*e$/i.test(arg)) + 1;
  if (script === 0 || !flags.some((flag) => /^-\w*[pn]/.test(flag))) return interpreter('-e -E', '-I -M')(call);
  const files = call.args.slice(script + 1).filter((arg) => !arg.startsWith('-'));
  const backup = flags.map((flag) => /^-\w*?i(.*)/.exec(flag)?.[1]).find((suffix) => suffix !== undefined);
  if (backup === undefined) files.forEach(call.read);
  else editInPlace(call, files, call.args[script] ?? '', backup);
};

export const INTERPRETERS = tableOf({
  'python py pypy': interpreter('-c', '-W -X'),
  'node nodejs tsx ts-node': interpreter(
    '-e -p --eval --print',
    '-r --require --import --loader --env-file',
    '-c --check',
  ),
  ruby: interpreter('-e', '-I -r', '-c'),
  php: interpreter('-r', '-d -S -t', '-l'),
  perl,
});
