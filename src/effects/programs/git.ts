import { posix } from 'node:path';
import { remoteHostOf } from '../hosts.js';
import { baseName } from '../paths.js';
import type { Call } from '../shell/call.js';
import { table } from '../shell/scope.js';
import { literal } from '../shell/value.js';
import { readOptions, type Options } from './options.js';
import { tableOf } from './table.js';
import { applyDiff } from './text.js';

const VALUED = `-m -F -b -B -o -s --file --depth --branch --origin --source --message --filter --reference --config
  --push-option --jobs --repo --type --author --format --output`;

/** Splits git's own options from its subcommand's. */
export function readGit(args: string[]): { action: string; options: Options; folder: string } {
  const global = readOptions(args, '-C -c --git-dir --work-tree --namespace', { untilOperand: true });
  const [action = '', ...rest] = global.operands;
  const valued = action === 'config' ? '-f --file --type' : action === 'clone' ? `${VALUED} -c` : VALUED;
  return { action, options: readOptions(rest, valued), folder: posix.join(...global.all('-C'), '.') };
}

type Subcommand = (call: Call, options: Options, at: (path: string) => string) => void;

/** A remote's URL is known if the run set it, or if git printed it. */
function reachRemote(call: Call, remote = 'origin'): void {
  const { machine, output } = call.scope.trace;
  const url = /[:/]/.test(remote) ? remote : (machine.remotes[remote] ?? /^(?:To|From) (\S+)$/m.exec(output)?.[1]);
  const host = url && (remoteHostOf(url) ?? (url.startsWith('$') ? url : undefined));
  if (host || !url) call.reach(host);
}

const restore: Subcommand = (call, options, at) => {
  if (options.has('--staged', '-S') && !options.has('--worktree', '-W')) return;
  for (const path of options.operands) call.write(at(path), { how: 'restored' });
};

const SUBCOMMANDS = tableOf<Subcommand>({
  clone(call, { operands: [url = '', folder] }, at) {
    if (/[:$]/.test(url)) reachRemote(call, url);
    call.write(at(folder ?? baseName(url).replace(/\.git$/, '')), { how: 'folder' });
  },
  'fetch pull push ls-remote': (call, options) => reachRemote(call, options.get('--repo') ?? options.operands[0]),
  submodule(call, { operands: [action, url] }) {
    if (action === 'add') reachRemote(call, url);
    else if (action === 'update') call.reach();
    else if (action === 'foreach')
      call.script(
        call.args
          .slice(call.args.indexOf(action) + 1)
          .filter((arg) => !/^--(?:recursive|quiet)$/.test(arg))
          .join(' '),
        { aside: true },
      );
  },
  remote(call, { operands: [action, name, url] }) {
    const { machine, output } = call.scope.trace;
    if (name && /^(?:add|set-url)$/.test(action!)) machine.remotes[name] = url;
    for (const [, shown, at] of action ? [] : output.matchAll(/^(\S+)\s+(\S+) \(push\)$/gm))
      machine.remotes[shown!] = at;
  },
  config(call, { operands }) {
    const { machine } = call.scope.trace;
    const [key = '', value] = operands.slice(Number(operands[0] === 'set'));
    const remote = /^remote\.(.+)\.(?:push)?url$/.exec(key)?.[1];
    if (remote && value) machine.remotes[remote] = value;
    if (key.startsWith('alias.') && value) (machine.aliases ??= table())[key.slice('alias.'.length)] = value;
  },
  rm(call, options, at) {
    if (!options.has('--cached', '-n')) options.operands.map(at).forEach(call.remove);
  },
  mv(call, { operands }, at) {
    for (const from of operands.slice(0, -1)) call.move(at(from), at(operands.at(-1)!));
  },
  worktree(call, { operands: [action, path] }, at) {
    if (action === 'remove' && path) call.remove(at(path));
  },
  restore,
  checkout(call, options, at) {
    const { operands, beforeDashes } = options;
    const paths = operands.filter((word, index) =>
      beforeDashes === undefined ? /^\.$|\.[a-z]{1,5}$|\/$/.test(word) : index >= beforeDashes,
    );
    if (!options.has('-b', '-B')) for (const path of paths) call.write(at(path), { how: 'restored' });
  },
  apply(call, options, at) {
    const diff = call.read(options.operands[0] ? at(options.operands[0]) : '-');
    if (!options.has('--check', '--stat', '--cached')) applyDiff(call, diff);
  },
  'show cat-file'(call, { operands }) {
    const root = call.scope.trace.roots.repository ?? '.';
    for (const path of operands.flatMap(
      (word) => /^[^:]*:(.+)/.exec(word.replace(/\$\{[^{}]*\}|\$\([^()]*\)/g, '$_'))?.[1] ?? [],
    ))
      call.read(posix.join(root, path));
  },
  'diff blame'(call, { operands, beforeDashes }, at) {
    const isFile = (word: string, index: number) =>
      index >= (beforeDashes ?? Infinity) || /(?<!\.)\.[a-z]{1,5}$/.test(word);
    operands.filter(isFile).map(at).forEach(call.read);
  },
  'rev-parse'(call, options) {
    if (options.has('--show-toplevel')) call.stdout = literal(call.scope.trace.roots.repository ?? '.');
  },
  grep(call, { operands, beforeDashes }, at) {
    operands
      .slice(beforeDashes ?? 1)
      .filter((word) => !word.startsWith(':') && (beforeDashes !== undefined || /[./]/.test(word)))
      .map(at)
      .forEach(call.read);
  },
  rebase(call) {
    for (const text of readOptions(call.args, '-x --exec').all('-x', '--exec')) call.script(text, { aside: true });
  },
  bisect(call, { operands: [action] }) {
    if (action === 'run') call.start(call.args.slice(call.args.indexOf('run') + 1), { aside: true });
  },
});

export const GIT = tableOf({
  'git-push git-fetch git-commit git-reset git-clean': (call) =>
    call.start(['git', call.program.slice('git-'.length), ...call.args]),
  git(call) {
    const { action, options, folder } = readGit(call.args);
    const alias =
      call.args.find((arg) => arg.startsWith(`alias.${action}=`))?.slice(`alias.${action}=`.length) ??
      call.scope.trace.machine.aliases?.[action];
    const rest = call.args.slice(call.args.lastIndexOf(action) + 1);
    // An alias does not replace a subcommand of the same name, so both are followed.
    if (alias && !alias.startsWith(`${action} `))
      call.script(`${alias.startsWith('!') ? alias.slice(1) : `git ${alias}`} "$@"`, { args: ['git', ...rest] });
    const at = (path: string) => (/^[/~$]/.test(path) ? path : posix.join(folder, path));
    for (const path of options.all('--output')) call.write(at(path), { content: call.stdout });
    SUBCOMMANDS.get(action)?.(call, options, at);
  },
});
