import { posix } from 'node:path';
import { echo, printf } from '../shell/builtins.js';
import type { Call } from '../shell/call.js';
import { numbers } from '../shell/expand.js';
import { joinValues, literal, madeFrom, type Value } from '../shell/value.js';
import { readOptions } from './options.js';
import { tableOf, type Program } from './table.js';

const input = (call: Call, files: string[]): Value => joinValues((files.length > 0 ? files : ['-']).map(call.read));

/** Prints something made from its input, so what is secret there is secret here. */
function passOn(call: Call, from: Value): void {
  call.stdout = madeFrom(from, `$(${call.program})`, false);
  call.stdout.programs = [...from.programs.slice(0, 8), call.run.invocation!];
}

const filter =
  (valued = ''): Program =>
  (call) =>
    passOn(call, input(call, readOptions(call.args, valued).operands));

/** Reads its files and prints only something about them. */
const reader =
  (valued = ''): Program =>
  (call) =>
    readOptions(call.args, valued).operands.forEach(call.read);

/** The first operand is a pattern or a program, unless one of `given` supplies that. */
function withScript(call: Call, args: string[], valued: string, given: string[]) {
  const options = readOptions(args, valued);
  options.all('-f', '--file').forEach(call.read);
  const files = options.operands.slice(options.has(...given) ? 0 : 1);
  return { options, files, script: options.all('-e', '--expression').join('\n') || (options.operands[0] ?? '') };
}

const grep: Program = (call) => {
  const valued = `-e -f -m -A -B -C -d -g -t -T -j -M --regexp --file --include --exclude --exclude-dir --glob --type
    --max-count --context --after-context --before-context --max-depth --type-not --sort --replace`;
  const { options, files } = withScript(call, call.args, valued, ['-e', '-f', '--regexp', '--file', '--files']);
  const searches = files.length === 0 && !call.stdin && (options.has('-r', '-R') || !call.program.endsWith('grep'));
  const text = input(call, searches ? ['.'] : files);
  if (!options.has('-c', '-l', '-L', '-q', '--count', '--files')) passOn(call, text);
};

const sed: Program = (call) => {
  // BSD's `-i` takes a suffix as its own word.
  const args = call.args.filter((arg, at) => arg !== '' || call.args[at - 1] !== '-i');
  const suffix = args
    .map((arg) => /^(?:-[a-zA-Z]{0,3}?i|--in-place=?)(.*)/.exec(arg)?.[1])
    .find((it) => it !== undefined);
  const plain = args.map((arg) => (/^-[a-zA-Z]{0,3}i/.test(arg) ? '-i' : arg));
  const { files, script } = withScript(call, plain, '-e -f --expression --file', [
    '-e',
    '-f',
    '--expression',
    '--file',
  ]);
  const copy = /(?:^|[/;\d$] ?g?)w ([\w./~-]+)$/m.exec(script)?.[1];
  if (copy) call.write(copy);
  if (suffix === undefined) passOn(call, input(call, files));
  else editInPlace(call, files, script, suffix);
};

/** Knows what a script of `s/old/new/` and `/old/d` commands takes out and puts in. */
export function editInPlace(call: Call, files: string[], script: string, backup = ''): void {
  const commands = script.split(/\n|; ?(?=s\W|\/)/).map((command) => {
    const [, mark, rest = ''] = /^(?:\/[^/]*\/|[\d,$]*)\s*s([^\w\s])(.*)/s.exec(command) ?? [];
    const [old = '', added = ''] = rest.replaceAll(`\\${mark}`, '\0').split(mark ?? '/');
    if (mark) return [old, added].map((text) => text.replaceAll('\0', mark));
    return /d\s*$/.test(command) ? [command, ''] : ['', command.replace(/^(?:\/[^/]*\/|[\d$]*)\s*[aic]\\?\s*/, '')];
  });
  const [replaced, text] = [0, 1].map((side) => commands.map((command) => command[side]).join('\n')) as [
    string,
    string,
  ];
  const content = { ...joinValues([literal(''), ...call.argv]), text };
  for (const path of files) {
    const old = call.read(path);
    if (/^[.~]/.test(backup)) call.write(path + backup, { how: 'copied', content: old });
    call.write(path, { how: 'edited', replaced, content });
  }
}

const awk: Program = (call) => {
  const { options, files, script } = withScript(call, call.args, '-F -v -f -i', ['-f']);
  const paths = files.filter((file) => !/^\w+=/.test(file));
  if (/\bsystem\s*\(/.test(script)) call.opaque('the commands that awk ran');
  for (const [, text] of script.matchAll(/\bsystem\("([^"]+)"\)/g)) call.script(text!, { aside: true });
  for (const [, path] of script.matchAll(/\bprintf?\b[^;{}>]{0,200}>>? ?"([^"]+)"/g)) call.write(path!);
  if (options.get('-i') === 'inplace') editInPlace(call, paths, '');
  else passOn(call, input(call, paths));
};

const jq: Program = (call) => {
  const args = call.args.filter(
    (_, at) => ![1, 2].some((back) => /^--(?:arg|argjson|slurpfile|rawfile)$/.test(call.args[at - back] ?? '')),
  );
  const options = readOptions(args, call.program === 'yq' ? '-o -p -I' : '--indent');
  const [script = '', ...files] = options.operands.filter((word, at) => at > 0 || !/^(?:e|eval)$/.test(word));
  if (options.has('-i', '--inplace')) return editInPlace(call, files, script);
  const text = input(call, files);
  if (!/\b(?:keys|length|type)\s*$/.test(script)) passOn(call, text);
};

const base64: Program = (call) => {
  const options = readOptions(call.args, '-w -i -o');
  const text = input(call, [...options.operands, ...options.all('-i')]);
  if (text.known && options.has('-d', '-D', '--decode'))
    call.stdout = { ...text, text: Buffer.from(text.text, 'base64').toString() };
  else passOn(call, text);
};

const sort: Program = (call) => {
  const options = readOptions(call.args, '-k -t -o -S -T');
  passOn(call, input(call, options.operands));
  for (const path of options.all('-o')) call.write(path, { content: call.stdout });
};

/** Prints a value worked out from its operands. */
const computed =
  (value: (operands: string[], call: Call) => string | undefined): Program =>
  (call) => {
    const text = value(readOptions(call.args).operands, call);
    if (text !== undefined && !/[$`]/.test(text)) call.stdout = literal(`${text}\n`);
  };

const patch: Program = (call) => {
  const options = readOptions(call.args, '-p -i -d -o');
  const diff = call.read(options.get('-i') ?? options.operands[1] ?? '-');
  if (options.has('--dry-run')) return;
  if (options.operands[0]) call.write(options.operands[0], { how: 'edited' });
  else applyDiff(call, diff);
};

export function applyDiff(call: Call, diff: Value): void {
  const paths = [...diff.text.matchAll(/^(?:\+\+\+ (?:b\/)?|\*\*\* (?:Add|Update) File: )([^\t\n]+)/gm)];
  for (const [, path] of paths) call.write(path!, { how: 'edited' });
  if (paths.length === 0) call.opaque('the files that a patch changed', 'path');
}

/** Rewrites the files that it is given, always or only with one of `flags`. */
const formatter =
  (flags = ''): Program =>
  (call) => {
    const options = readOptions(
      call.args,
      '-c --config --line-length --select --ignore --ext --max-warnings --rule --edition --format --log-level',
    );
    const writes = flags ? options.has(...flags.split(' ')) || options.operands[0] === 'format' : true;
    if (!writes || options.has('--check', '--diff', '--check-only')) return;
    for (const path of options.operands.filter((word) => !/^(?:format|check|lint)$/.test(word)))
      call.write(path, { how: 'formatted' });
  };

export const TEXT = tableOf({
  echo,
  printf,
  cat: (call) => (call.stdout = input(call, readOptions(call.args).operands)),
  'head tail': filter('-n -c --lines --bytes'),
  'less more bat tac nl rev strings xxd od hexdump zcat bzcat column paste fold expand uniq iconv':
    filter('-w -s -t -f -l -n -d'),
  cut: filter('-d -f -c -b'),
  'tr envsubst': (call) => passOn(call, call.read('-')),
  'wc file diff cmp comm md5sum md5 sha1sum sha256sum sha512sum shasum cksum xmllint view': reader(
    '-a -U -I -x --xpath --exclude',
  ),
  'vi vim nvim nano emacs ed': (call) => editInPlace(call, readOptions(call.args, '-c').operands, ''),
  'grep egrep fgrep zgrep rg ag ack': grep,
  'sed gsed': sed,
  'awk gawk mawk': awk,
  'jq yq': jq,
  base64,
  sort,
  patch,
  crontab: (call) => readOptions(call.args, '-u').operands.forEach((path) => call.feed(call.read(path))),
  'apply_patch applypatch': () => {},
  seq: computed(([first, last, extra]) =>
    extra ? undefined : numbers(last ? Number(first) : 1, Number(last ?? first))?.join('\n'),
  ),
  dirname: computed(([path]) => path && posix.dirname(path)),
  basename: computed(([path, suffix]) => path && posix.basename(path, suffix)),
  'realpath readlink': computed(([path], call) =>
    path?.startsWith('/')
      ? path
      : path && `${call.scope.trace.roots.repository ?? '$PWD'}/${posix.join(call.cwd, path)}`,
  ),
  which: computed(([name]) => name),
  'black isort rustfmt': formatter(),
  'prettier gofmt goimports gofumpt clang-format eslint ruff biome rubocop shfmt':
    formatter('-w --write -i --fix -a -A'),
});
