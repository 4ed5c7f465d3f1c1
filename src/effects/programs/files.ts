import { posix } from 'node:path';
import { baseName } from '../paths.js';
import type { Call } from '../shell/call.js';
import { literal } from '../shell/value.js';
import type { Written } from '../types.js';
import { readOptions, type Options } from './options.js';
import { tableOf, type Program } from './table.js';

const FOLDER = /(?:\/|^\.\.?|^~|^\/(?:var\/)?tmp|\/\.ssh|\.d|\/\.)$/;

/** Each source of `cp` or `mv`, with the path that it gets. */
export function destinations(call: Call, options: Options): [from: string, to: string][] {
  const folder = options.get('-t', '--target-directory');
  const sources = folder ? options.operands : options.operands.slice(0, -1);
  const target = folder ?? options.operands.at(-1) ?? '';
  const intoFolder = folder || sources.length > 1 || FOLDER.test(target) || call.isFolder(target);
  return sources.map((from) => [from, intoFolder || from.includes('*') ? posix.join(target, baseName(from)) : target]);
}

export const copy = (call: Call, from: string, to: string): void =>
  call.write(to, { how: 'copied', content: call.read(from) });

const writesEach =
  (how: Written['how'], valued = '', skip = 0): Program =>
  (call) => {
    for (const path of readOptions(call.args, valued).operands.slice(skip)) call.write(path, { how });
  };

const cp: Program = (call) => {
  const options = readOptions(call.args, '-t -S -m -o -g --target-directory --mode --owner --group');
  if (call.program === 'install' && options.has('-d')) return writesEach('folder', '-m -o -g')(call);
  for (const [from, to] of destinations(call, options)) copy(call, from, to);
};

const chmod: Program = (call) => {
  const words = call.args.filter((arg) => !/^-(?:[Rvfc]+|-.*)$/.test(arg));
  for (const path of words.slice(1)) call.write(path, { how: 'attributes' });
};

const emptied = { content: literal('') };

const shred: Program = (call) => {
  const options = readOptions(call.args, '-n -s --iterations');
  for (const path of options.operands) {
    if (options.has('-u', '--remove')) call.remove(path);
    else call.write(path, emptied);
  }
};

const dd: Program = (call) => {
  const value = (name: string) => call.args.find((arg) => arg.startsWith(`${name}=`))?.slice(name.length + 1);
  const [from = '-', to] = [value('if'), value('of')];
  if (to) copy(call, from, to);
  else call.stdout = call.read(from);
};

const tee: Program = (call) => {
  const options = readOptions(call.args);
  const how = options.has('-a', '--append') ? 'appended' : undefined;
  for (const path of options.operands) call.write(path, { how, content: call.stdin });
  call.stdout = call.stdin ?? call.stdout;
};

/** Gives the path that the output shows, if it does, since later steps will use that one. */
const mktemp: Program = (call) => {
  const options = readOptions(call.args, '-p --suffix');
  const template = options.operands[0] ?? 'tmp.XXXXXXXXXX';
  const folder = options.get('-p', '--tmpdir') ?? (options.operands[0] && !options.has('-t') ? '' : '/tmp');
  const [start = '', end = ''] = posix.join(folder, template + (options.get('--suffix') ?? '')).split(/X{3,}/);
  const { output, machine } = call.scope.trace;
  const shown = output
    .slice(0, 2000)
    .split(/[\s='"]/)
    .find((word) => word.startsWith(start) && !call.isFolder(word) && !call.contentOf(word));
  const random = shown && /^\w+/.exec(shown.slice(start.length))?.[0];
  const path = `${start}${random || `$RANDOM${++machine.serial}`}${end}`;
  call.write(path, options.has('-d', '--directory') ? { how: 'folder' } : emptied);
  call.stdout = literal(path);
};

const find: Program = (call) => {
  const { args } = call;
  const firstTest = args.findIndex((arg) => /^[-(!](?![LHP]$)/.test(arg));
  const folders = args.slice(0, firstTest < 0 ? undefined : firstTest).filter((arg) => !arg.startsWith('-'));
  const names = args.filter(
    (_, at) => /^-i?name$/.test(args[at - 1] ?? '') && !/^(?:!|-not)$/.test(args[at - 2] ?? ''),
  );
  const depth = args[args.indexOf('-maxdepth') + 1] === '1' ? '' : '**';
  const found = (folders.length > 0 ? folders : ['.'])
    .slice(0, 10)
    .flatMap((folder) =>
      (names.length > 0 ? names : ['*']).slice(0, 10).map((name) => posix.join(folder, depth, name)),
    );
  call.stdout = literal(found.join('\n'));
  if (args.includes('-delete')) found.forEach(call.remove);
  const commands: string[][] = [];
  let command: string[] | undefined;
  for (const arg of args) {
    if (!command && /^-(?:exec|ok)(?:dir)?$/.test(arg)) commands.push((command = []));
    else if (/^[;+]$/.test(arg)) command = undefined;
    else command?.push(...(arg === '{}' ? found : [arg.replaceAll('{}', found[0]!)]));
  }
  for (const words of commands) call.start(words, { aside: true });
};

export const FILES = tableOf({
  'rm unlink srm trash trash-put rimraf': (call) => readOptions(call.args).operands.forEach(call.remove),
  rmdir: writesEach('attributes'),
  shred,
  'cp install': cp,
  mv: (call) =>
    destinations(call, readOptions(call.args, '-t -S --target-directory')).forEach(([from, to]) => call.move(from, to)),
  ln: (call) =>
    destinations(call, readOptions(call.args, '-t')).forEach(([from, to]) => {
      call.read(from);
      call.write(to);
    }),
  mkdir: writesEach('folder', '-m --mode'),
  'touch mkfifo': writesEach('attributes', '-d -r -t'),
  truncate: (call) => readOptions(call.args, '-s --size').operands.forEach((path) => call.write(path, emptied)),
  chmod,
  'chown chgrp chattr': writesEach('attributes', '', 1),
  setfacl: writesEach('attributes', '-m -x'),
  dd,
  'tee sponge': tee,
  mktemp,
  find,
  ls: (call) => {
    const { operands, given } = readOptions(call.args);
    if (given.length === 0 && operands.length > 0 && operands.every((path) => path.includes('*'))) {
      call.stdout = literal(operands.join('\n'));
    }
  },
});
