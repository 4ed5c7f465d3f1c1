import { readOptions } from '../programs/options.js';
import { tableOf, type Program } from '../programs/table.js';
import type { Call } from './call.js';
import { assign } from './scope.js';
import { literal, unknown } from './value.js';
import { lookUp } from './variables.js';

const unescaped = (text: string) =>
  text.replace(/\\(?:x([\da-f]{2})|([0-7]{3})|([nt\\]))/gi, (_, hex?: string, octal?: string, letter?: string) =>
    letter ? ({ n: '\n', t: '\t' }[letter] ?? letter) : String.fromCharCode(parseInt(hex ?? octal!, hex ? 16 : 8)),
  );

export const echo: Program = (call) => {
  const flags = /^-[neE]+$/.test(call.args[0] ?? '') ? call.args[0]! : '';
  const text = call.args.slice(flags ? 1 : 0).join(' ');
  call.print((flags.includes('e') ? unescaped(text) : text) + (flags.includes('n') ? '' : '\n'));
};

const MAX_PRINTED = 65_536;

export const printf: Program = (call) => {
  const variable = call.args[0] === '-v' ? call.args[1] : undefined;
  const [format = '', ...values] = call.args.slice(variable ? 2 : Number(call.args[0] === '--'));
  let [text, used] = ['', 0];
  do text += unescaped(format).replace(/%[-\d.]{0,9}[a-z%]/g, (spec) => (spec === '%%' ? '%' : (values[used++] ?? '')));
  while (used > 0 && used < values.length && text.length < MAX_PRINTED);
  call.print(variable ? '' : text);
  if (variable) assign(call.scope.shell, variable, [{ ...call.stdout, text }]);
};

const MAX_FOLDERS = 20;
const MAX_PATH = 1024;

const cd: Program = (call) => {
  const { shell, trace } = call.scope;
  const given = call.args.find((arg) => !/^-[LP-]$/.test(arg)) ?? '~';
  const refused = [`cd: ${given}: `, `no such file or directory: ${given}\n`, `can't cd to ${given}`];
  if (refused.some((words) => trace.output.slice(0, 10_000).includes(words))) return;
  const next = call.program === 'popd' ? shell.stack.at(-1) : given === '-' ? shell.previous : call.resolve(given);
  if (call.program === 'popd') shell.stack = shell.stack.slice(0, -1);
  if (call.program === 'pushd') shell.stack = [...shell.stack.slice(-MAX_FOLDERS), shell.cwd];
  if (next && next.length <= MAX_PATH) [shell.previous, shell.cwd] = [shell.cwd, next];
};

const declare: Program = (call) => {
  const { shell } = call.scope;
  const exports = call.program === 'export' || call.args.includes('-x');
  for (const value of call.argv.slice(1)) {
    const [, name, text] = /^(\w+)(?:=(.*))?$/s.exec(value.text) ?? [];
    const isArray = name && (shell.variables[name]?.length ?? 0) > 1;
    const values = text === undefined || isArray ? name && shell.variables[name] : [{ ...value, text }];
    if (name && values) assign(shell, name, values, exports);
  }
};

const unset: Program = ({ args, scope: { shell } }) => {
  for (const name of args) shell.variables[name] = shell.functions[name] = undefined;
  shell.exported = Object.fromEntries(Object.entries(shell.exported).filter(([name]) => !args.includes(name)));
};

/** Applies flags such as `-euo pipefail`. */
export function setOptions(args: string[], options: Call['scope']['options']): void {
  for (const [index, arg] of args.entries()) {
    if (/^[-+][a-zA-Z]+$/.test(arg) && arg.includes('e')) options.errexit = arg.startsWith('-');
    if (arg === 'errexit' || arg === 'pipefail') options[arg] = args[index - 1]?.startsWith('-');
  }
}

const set: Program = ({ args, argv, scope }) => {
  if (args[0] === '--') scope.positional.splice(0, Infinity, literal(''), ...argv.slice(2, 1000));
  else setOptions(args, scope.options);
};

const read: Program = ({ args, stdin, scope }) => {
  const names = readOptions(args, '-p -d -n -t -u -a').operands;
  const words = stdin?.known ? stdin.text.split('\n', 1)[0]!.trim().split(/\s+/) : undefined;
  for (const [at, name] of names.entries()) {
    const text = words?.slice(at, at === names.length - 1 ? undefined : at + 1).join(' ');
    assign(scope.shell, name, [{ ...(stdin ?? unknown('')), text: text ?? `$${name}` }]);
  }
};

const trap: Program = (call) => {
  const [action, ...signals] = call.args.filter((arg) => arg !== '--');
  if (signals.some((signal) => /^(?:EXIT|0)$/i.test(signal))) call.scope.options.onExit = action === '-' ? '' : action;
  else if (action && action !== '-' && !call.scope.trace.output) call.script(action, { aside: true });
};

const source: Program = (call) => {
  const [path = ''] = call.args;
  const content = call.read(path);
  if (content.known) call.evaluate(content.text);
  else if (!/(?:activate|env|rc|profile|nvm\.sh)$|\.env\b/.test(path)) call.opaque(`the script ${path}`);
};

const alias: Program = ({ args, scope }) => {
  for (const [, name, text] of args.map((arg) => /^([^=]+)=(.*)$/s.exec(arg) ?? [])) {
    if (name) scope.shell.aliases[name] = text;
  }
};

const command: Program = (call) => {
  const options = readOptions(call.args, '-a', { untilOperand: true });
  if (options.has('-v', '-V')) call.print(options.operands.join('\n'));
  else if (options.operands[0] === 'cd') call.evaluate(options.operands.join(' '));
  else call.start(options.operands);
};

const silent =
  (program: Program): Program =>
  (call) => {
    call.stdout = literal('');
    program(call);
  };

export const BUILTINS = tableOf({
  echo,
  printf,
  'cd pushd popd': silent(cd),
  'export declare typeset local readonly': silent(declare),
  unset: silent(unset),
  set: silent(set),
  read: silent(read),
  trap: silent(trap),
  alias: silent(alias),
  'source .': source,
  'command builtin exec': command,
  eval: (call) => call.evaluate(call.args.join(' ')),
  pwd: (call) => call.print(lookUp('PWD', call.scope)?.[0]?.text ?? call.cwd),
  shift: silent(({ args, scope }) => void scope.positional.splice(1, Number(args[0] ?? 1))),
  exit: silent((call) => (call.leaves = 'exit')),
  return: silent((call) => (call.leaves = 'return')),
  'true false : test [ wait break continue disown umask ulimit shopt unalias hash let getopts': silent(() => {}),
  'kill jobs fg bg type history dirs times help mapfile readarray compgen': () => {},
});
