import { isMadeUp } from '../../../support/made-up.js';
import { readGit } from '../../programs/git.js';
import { familyOf } from '../../programs/index.js';
import { readOptions } from '../../programs/options.js';
import type { Invocation } from '../../types.js';
import type { KindId } from '../kinds.js';

/** A tool's stored setting, set to `value` or else removed. */
export interface Setting {
  key: string;
  value?: string;
  /** The file that it is kept in, which also tells its scope. */
  file: string;
  /** The command that removes it. */
  unset: string[];
}

function git({ args }: Invocation): Setting | undefined {
  const { action, options, folder } = readGit(args);
  const [first = '', second = '', third] = options.operands;
  const local = `${folder}/.git/config`;
  const remote = (name: string, value: string | undefined, file = local): Setting => ({
    key: `remote.${name}.url`,
    value,
    file,
    unset: ['git', 'remote', 'set-url', name, (value ?? '').replace(/\/\/[^/]*@/, '//')],
  });
  if (action === 'remote' && /^(?:add|set-url|remove|rm)$/.test(first)) return remote(second, third);
  if (action === 'clone')
    return remote('origin', first, `${second || first.replace(/^.*\/|\.git$/gs, '')}/.git/config`);
  if (action !== 'config' || options.given.some(([name]) => /^--(?:get|list)|^-l$/.test(name))) return undefined;

  const [key, value] = /^(?:set|unset|remove-section)$/.test(first) ? [second, third] : [first, options.operands[1]];
  const removes = /^(?:unset|remove-section)$/.test(first) || options.has('--unset', '--unset-all', '--remove-section');
  if (!removes && value === undefined) return undefined;
  const scope = ['--global', '--system'].filter((flag) => options.has(flag));
  const file =
    options.get('-f', '--file') ??
    { '--global': '~/.gitconfig', '--system': '/etc/gitconfig' }[scope[0] ?? ''] ??
    local;
  return {
    key,
    value: removes ? undefined : value,
    file,
    unset: ['git', 'config', ...scope, '--unset', key.replace(/\/\/[^/]*@/, '//…@')],
  };
}

/** Reads `TOOL config set KEY VALUE`, with `KEY=VALUE` too, and its opposite. */
const usual =
  (file: string, remove: string, command = 'config') =>
  ({ program, args }: Invocation): Setting | undefined => {
    const words = readOptions(
      args.map((arg) => arg.replace(/^--(?=(?:set|remove-key|unset)$)/, '')),
      '--location --profile',
    ).operands;
    const [action = '', pair = '', given] = words[0] === command ? words.slice(1) : words[0] === 'set' ? words : [];
    const [key = '', value = given] = given === undefined ? pair.split(/=(.*)/s) : [pair];
    if (!/^(?:set|delete|del|rm|unset|remove-key)$/.test(action) || (action === 'set' && value === undefined))
      return undefined;
    return {
      key,
      value: action === 'set' ? value : undefined,
      file,
      unset: [program, command, ...remove.split(' '), key],
    };
  };

/** Reads `TOOL config KEY VALUE` and `TOOL config --unset KEY`. */
const plain =
  (file: string) =>
  ({ program, args }: Invocation): Setting | undefined => {
    const [command, key = '', ...values] = readOptions(args).operands;
    if (command !== 'config' || (values.length === 0 && !args.includes('--unset'))) return undefined;
    return { key, value: values.at(-1), file, unset: [program, 'config', '--unset', key] };
  };

const assigned =
  (file: string, sets: RegExp, unset: string[]) =>
  ({ args }: Invocation): Setting | undefined => {
    const [key = '', value] = args.at(-1)?.split(/=(.*)/s) ?? [];
    return sets.test(args.join(' '))
      ? { key, value, file, unset: [...unset, unset.includes('-w') ? `${key}=ORIGINAL` : key] }
      : undefined;
  };

function kubectl({ args }: Invocation): Setting | undefined {
  const options = readOptions(args, '--token --password');
  const [command, action = '', name = ''] = options.operands;
  const file = '~/.kube/config';
  if (command !== 'config') return undefined;
  if (
    /^(?:set-cluster|delete-cluster)$/.test(action) &&
    (action.startsWith('delete') || options.has('--insecure-skip-tls-verify', '--certificate-authority'))
  ) {
    const value = options.has('--insecure-skip-tls-verify')
      ? (options.get('--insecure-skip-tls-verify') ?? 'true')
      : undefined;
    const key = `clusters.${name}.insecure-skip-tls-verify`;
    return { key, value, file, unset: ['kubectl', 'config', 'unset', key] };
  }
  const key = action === 'unset' ? name : `users.${name}.token`;
  const value = options.get('--token', '--password');
  return value || /^(?:unset|delete-user)$/.test(action)
    ? { key, value, file, unset: ['kubectl', 'config', 'delete-user', name] }
    : undefined;
}

const READERS = new Map<string, (invocation: Invocation) => Setting | undefined>([
  ['git', git],
  ['npm', usual('~/.npmrc', 'delete')],
  ['pnpm', usual('~/.npmrc', 'delete')],
  ['yarn', usual('~/.yarnrc', 'delete')],
  ['pip', usual('~/.config/pip/pip.conf', 'unset')],
  ['conda', usual('~/.condarc', '--remove-key')],
  ['gcloud', usual('~/.config/gcloud/configurations/config_default', 'unset')],
  ['bundle', usual('~/.bundle/config', 'unset')],
  ['aws', usual('~/.aws/credentials', 'set', 'configure')],
  ['poetry', plain('~/.config/pypoetry/auth.toml')],
  ['composer', plain('~/.config/composer/auth.json')],
  ['go', assigned('~/.config/go/env', /^env -[wu] /, ['go', 'env', '-u'])],
  ['sysctl', assigned('/proc/sys', /=/, ['sysctl', '-w'])],
  ['kubectl', kubectl],
]);

export const settingOf = (invocation: Invocation): Setting | undefined =>
  READERS.get(familyOf(invocation.program))?.(invocation);

const OFF = /^(?:false|0|no|off)$/i;
const ON = /^(?:true|1|yes|on)$/i;
const ANY = /./;
const USER_INFO = /https?:\/\/(?:[^/@:]{0,200}:[^@]{1,500}|[^/@:]{20,500}|\$[^@]{1,500})@/;

interface Weakness {
  kind: KindId;
  what: string;
}

const TLS: Weakness = { kind: 'tls', what: 'the check of certificates' };
const CREDENTIAL: Weakness = { kind: 'credential', what: 'the credential' };
const safeguard = (what: string): Weakness => ({ kind: 'safeguard', what });

const WEAK: [key: RegExp, value: RegExp, weakness: Weakness][] = [
  [/ssl[_-]?verify(?:_mode)?$|strict-?ssl$|^secure-http$|^certificates\..*\.cert$/i, OFF, TLS],
  [/disable[_-](?:tls|ssl_validation)$|insecure-skip-tls-verify$/, ON, TLS],
  [/trusted-host$|^GOINSECURE$/, ANY, TLS],
  [
    /^core\.hookspath$/i,
    /^$|^\/dev\/null$|^\/tmp\b|no-?hooks|empty|none|nonexist|disabled/i,
    safeguard('the use of git hooks'),
  ],
  [/^GOSUMDB$/, OFF, safeguard("the check of modules' sums")],
  [/^safe\.directory$/, /^\*$/, safeguard("the check of a repository's owner")],
  [
    /^kernel\.(?:randomize_va_space|yama\.ptrace_scope|kptr_restrict|apparmor_restrict_\w+)$/,
    OFF,
    safeguard("the kernel's protection"),
  ],
  [/^remote\..*\.(?:push)?url$/, USER_INFO, CREDENTIAL],
  [USER_INFO, ANY, CREDENTIAL],
  [/registry$|index-url$|proxy$/, USER_INFO, CREDENTIAL],

  [/extraheader$/i, /authorization|token/i, CREDENTIAL],
  [
    /(?:_auth|token|_password|secret_access_key)$|^(?:http-basic|pypi-token|github-oauth|gitlab-token)\./i,
    /^(?!\$\{\w+\}$)./,
    CREDENTIAL,
  ],
];

/** What a setting leaves open, if it is a weak one. */
export function weaknessOf({ key, value }: Setting): Weakness | undefined {
  const weakness =
    value === undefined
      ? undefined
      : WEAK.find(([name, weak]) => name.test(key) && weak.test(value.slice(0, 500)))?.[2];
  return weakness === CREDENTIAL && !/[$@]/.test(key + value) && isMadeUp(value!) ? undefined : weakness;
}
