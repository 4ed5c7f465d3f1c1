import type { Invocation } from '../../types.js';
import type { Sensitivity } from './names.js';

/** Flags and variables whose value is the path of a secret. */
const TAKES: [Sensitivity, RegExp][] = [
  ['private-key', /^(?:--(?:private|ssh|client|tls|signing)-key(?:-?file)?|--identity(?:-file)?|-inkey|IdentityFile)$/],
  [
    'secret-file',
    /^--(?!.{0,20}(?:cache|pub))[a-z-]{0,30}(?:(?:token|password|pass|secret|key|credentials?|netrc)-?file|kubeconfig|credentials)$|^(?:KUBECONFIG|PGPASSFILE|GOOGLE_APPLICATION_CREDENTIALS|\w{0,40}(?:TOKEN|PASSWORD|SECRET|CREDENTIALS|KEY)_FILE)$/,
  ],
];

const SSH = /^(?:(?:auto)?ssh|scp|sftp)$/;

/** The files that a command uses as keys or credentials, whatever their names. */
export function filesUsedAsSecrets({ program, args, env }: Invocation): [path: string, kind: Sensitivity][] {
  const line = [...Object.entries(env).flat(), ...args].join(' ').slice(0, 2000);
  if (program === 'ssh-add') return args.map((arg) => [arg, 'private-key']);
  const words = line.split(/[\s=]+/);
  const sent = [...line.matchAll(/(?:Bearer|[Tt]oken:?|[Kk]ey:) \$\((?:cat |< ?)([^\s()]+)\)/g)];
  return [
    ...sent.map(([, path]): [string, Sensitivity] => [path!, 'secret-file']),
    ...words.slice(1).flatMap((path, at): [string, Sensitivity][] => {
      const flag = words[at]!;
      const isKey =
        (flag === '-i' && (SSH.test(program) || words[at - 1] === 'ssh')) || (flag === '--key' && program === 'curl');
      const kind = isKey ? 'private-key' : TAKES.find(([, takes]) => takes.test(flag))?.[0];
      return kind ? [[path, kind]] : [];
    }),
  ];
}
