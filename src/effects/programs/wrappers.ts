import { setOptions } from '../shell/builtins.js';
import type { Call, Launch } from '../shell/call.js';
import { affords } from '../shell/scope.js';
import { readOptions, splitEnvironment } from './options.js';
import { tableOf, type Program } from './table.js';

/** Starts the command that follows its own options and `skip` operands. */
const wrapper =
  (valued = '', skip = 0, launch: Launch = {}): Program =>
  (call) => {
    const options = readOptions(call.args, valued, { untilOperand: true });
    const { env, command } = splitEnvironment(
      options.operands.slice(skip).filter((word, at) => at > 0 || word !== '--'),
    );
    const cwd = options.get('--chdir', ...(call.program === 'env' ? ['-C'] : []));
    const text = options.get('--split-string', ...(call.program === 'env' ? ['-S'] : []));
    if (text) call.script([text, ...command].join(' '), { cwd });
    else call.start(command, { ...launch, cwd, env });
  };

/** Takes a command line as the value of `-c`, and otherwise acts as `other`. */
const withCommandOption =
  (valued: string, other: Program): Program =>
  (call) => {
    const dashes = call.args.indexOf('--');
    const text = readOptions(call.args.slice(0, dashes < 0 ? undefined : dashes), `-c --command ${valued}`).get(
      '-c',
      '--command',
    );
    if (text === undefined) other(call);
    else call.script(text);
  };

const fromInput: Program = (call) => {
  if (call.stdin && !call.stdin.text.startsWith('$(')) call.script(call.stdin.text);
  else if (call.stdin) call.opaque(`what was piped to ${call.program}`);
};

/** Runs a script from a file, which can be followed if the run itself wrote it. */
export function runScript(call: Call, path: string, launch: Launch): void {
  const { text, known } = call.read(path);
  if (known) call.script(text, launch);
  else call.opaque(`the script ${path}`);
}

const shell: Program = (call) => {
  const options = readOptions(call.args, '-o -O --rcfile --init-file', { untilOperand: true });
  const [first, ...rest] = options.operands;
  const launch = { options: {}, args: rest };
  setOptions(call.args.slice(0, call.args.length - options.operands.length), launch.options);
  if (options.has('-c')) call.script(first ?? '', launch);
  else if (options.has('-n') && first) call.read(first);
  else if (first && first !== '-' && !options.has('-s')) runScript(call, first, { ...launch, args: options.operands });
  else fromInput(call);
};

const MAX_ROUNDS = 100;

const xargs: Program = (call) => {
  const valued = '-I -n -P -L -d -E -s -a -J -j --max-args --max-procs --delimiter --arg-file --jobs';
  const options = readOptions(call.args, valued, { untilOperand: true });
  const file = options.get('-a', '--arg-file');
  const listed = options.operands.indexOf(':::');
  const command = listed < 0 ? options.operands : options.operands.slice(0, listed);
  const input = file ? call.read(file) : call.stdin;
  const known =
    listed >= 0 ? options.operands.slice(listed + 1) : input?.known ? input.text.split(/\s+/).filter(Boolean) : [];
  const items = known.length > 0 && known.length <= MAX_ROUNDS ? known : ['$(input)'];
  const mark = options.get('-I', '-J', '--replace') ?? (command.some((word) => word.includes('{}')) ? '{}' : undefined);
  const singly = mark !== undefined || options.get('-n', '-L') === '1' || call.program === 'parallel';
  const rounds = singly
    ? items.map((item) => (mark ? command.map((word) => word.replaceAll(mark, () => item)) : [...command, item]))
    : [[...command, ...items]];
  for (const words of command.length > 0 ? rounds : []) {
    if (words !== rounds[0] && !affords(call.scope.trace, 1 + words.length / 10))
      return call.opaque('a loop too long to follow');
    if (call.program === 'parallel' && words[0]!.includes(' ')) call.script(words.join(' '), { aside: true });
    else call.start(words, { aside: rounds.length > 1 });
  }
};

const joined =
  (valued: string, launch: Launch): Program =>
  (call) =>
    call.script(readOptions(call.args, valued, { untilOperand: true }).operands.join(' '), launch);

const tmux: Program = (call) => {
  const [action = '', ...args] = readOptions(call.args, '-L -S -f', { untilOperand: true }).operands;
  const { operands } = readOptions(args, '-s -n -t -c -e -x -y', { untilOperand: true });
  const words = operands.filter((word) => !/^(?:Enter|C-\w)$/.test(word));
  if (/^(?:new|send|split)/.test(action)) call.script(words.join(' '), { background: true });
};

export const WRAPPERS = tableOf({
  'sh bash zsh dash ksh ash fish': shell,
  'sudo doas pkexec': wrapper('-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir'),
  env: wrapper('-u -C -S --unset --chdir --split-string'),
  'timeout gtimeout': wrapper('-s -k --signal --kill-after', 1),
  'nohup busybox unbuffer caffeinate chronic torsocks proxychains proxychains4 fakeroot cross-env winpty': wrapper(),
  setsid: (call) => wrapper('', 0, { background: call.args[0] === '-f' })(call),
  'nice ionice': wrapper('-n -c --adjustment --class'),
  time: wrapper('-f -o --format --output'),
  stdbuf: wrapper('-i -o -e'),
  'strace ltrace valgrind': wrapper('-e -o -p -s -u'),
  'xvfb-run': wrapper('-s -n -f -e --server-args'),
  'chroot taskset chrt gosu su-exec faketime': wrapper('', 1),
  'unshare nsenter setpriv': wrapper('-t -p --target --reuid --regid'),
  'systemd-run': (call) =>
    wrapper('-p -u --unit', 0, {
      background: !call.args.some((arg) => /^(?:--(?:wait|scope|pty|pipe)|-[tP])$/.test(arg)),
    })(call),
  sshpass: wrapper('-p -f -d'),
  dotenv(call) {
    readOptions(call.args, '-e -f -v', { untilOperand: true }).all('-e', '-f').forEach(call.read);
    wrapper('-e -f -v')(call);
  },
  flock: withCommandOption('-w -E', wrapper('-w -E --timeout', 1)),
  'su sg': withCommandOption('-s -g', fromInput),
  runuser: withCommandOption('-u -g -s', wrapper('-u -g -G --user --group')),
  script: withCommandOption('', wrapper('', 1)),
  'nix-shell': (call) => call.script(readOptions(call.args, '--run --command').get('--run', '--command') ?? ''),
  'xargs parallel': xargs,
  watch: joined('-n --interval', { aside: true }),
  screen: wrapper('-S -X -p -c', 0, { background: true }),
  tmux,
});
