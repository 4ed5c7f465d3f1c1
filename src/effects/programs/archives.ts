import { posix } from 'node:path';
import type { Call } from '../shell/call.js';
import { joinValues } from '../shell/value.js';
import { copy } from './files.js';
import { readOptions } from './options.js';
import { tableOf, type Program } from './table.js';

const tar: Program = (call) => {
  const [first = '', ...rest] = call.args;
  const options = readOptions(
    [first.startsWith('-') ? first : `-${first}`, ...rest],
    '-f -C -T -X --file --directory --exclude',
  );
  const [archive = '-', folder = '.'] = [options.get('-f', '--file'), options.get('-C', '--directory')];
  if (options.has('-c', '-r', '-u', '--create')) {
    // Each `-C` applies to the members after it.
    const folderOf = (path: string) => call.args[call.args.lastIndexOf('-C', call.args.lastIndexOf(path)) + 1 || -1];
    const members = options.operands
      .slice(0, 1000)
      .map((path) =>
        /^[/~$]/.test(path) ? path : posix.join(folderOf(path) ?? options.get('--directory') ?? '.', path),
      );
    pack(call, members, archive, options.has('--remove-files'));
  } else if (options.has('-x', '--extract') && !options.has('-O')) unpack(call, archive, folder);
  else call.read(archive);
};

function pack(call: Call, members: string[], archive: string, removes: boolean): void {
  const content = { ...joinValues(members.map(call.read)), text: `$(${call.program})`, known: false };
  if (archive === '-') call.stdout = content;
  else call.write(archive, { how: 'packed', content });
  if (removes) members.forEach(call.remove);
}

function unpack(call: Call, archive: string, folder: string): void {
  const content = call.read(archive);
  if (call.resolve(folder) === '.') call.opaque(`the files in ${archive}`, 'path');
  else call.write(folder, { how: 'unpacked', content });
}

const zip: Program = (call) => {
  const options = readOptions(call.args, '-P -x -i');
  const [archive = '-', ...members] = options.operands.slice(call.program === 'zip' ? 0 : 1);
  if (call.program === 'zip' || options.operands[0] === 'a') pack(call, members, archive, options.has('-m'));
  else call.read(archive);
};

const unzip: Program = (call) => {
  const options = readOptions(call.args, '-d -P');
  const [archive = '-'] = options.operands;
  if (options.has('-l', '-p', '-t', '-Z')) call.stdout = call.read(archive);
  else unpack(call, archive, options.get('-d') ?? '.');
};

const compressor =
  (suffix: string): Program =>
  (call) => {
    const options = readOptions(call.args, '-o');
    const expands = options.has('-d', '--decompress') || call.program.includes('un');
    if (options.operands.length === 0 || options.has('-c', '--stdout', '-t', '-l')) {
      call.stdout = {
        ...joinValues((options.operands.length > 0 ? options.operands : ['-']).map(call.read)),
        known: false,
      };
      return;
    }
    for (const from of options.operands) {
      const to = options.get('-o') ?? (expands ? from.replace(/\.\w+$/, '') : from + suffix);
      if (options.has('-k', '--keep') || (suffix === '.zst' && !options.has('--rm'))) copy(call, from, to);
      else call.move(from, to);
    }
  };

export const ARCHIVES = tableOf({
  'tar gtar bsdtar': tar,
  'zip 7z 7za': zip,
  unzip,
  'gzip gunzip pigz': compressor('.gz'),
  'bzip2 bunzip2': compressor('.bz2'),
  'xz unxz': compressor('.xz'),
  'zstd unzstd': compressor('.zst'),
});
