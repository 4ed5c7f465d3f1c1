import { baseName, inRepository } from '../paths.js';
import { CURL_OPTIONS } from '../programs/network.js';
import { readOptions } from '../programs/options.js';
import { readClient } from '../programs/services.js';
import type { EffectOf } from '../types.js';

export interface Command {
  program: string;
  args: string[];
}

const REFUSED =
  /^(?:HTTP\/\S+ )?[45]\d\d\b|"(?:error|errors)" ?:|"(?:status|message)" ?: ?"?(?:[45]\d\d|Bad cred|Not Found|Forbidden|Unauthori|Must have)/m;

/** `request METHOD URL --FIELD=VALUE…`, unless the answer shows that it was refused. */
function request(method: string, url: string | undefined, bodies: string[], output: string): Command[] {
  if (!url || REFUSED.test(output.slice(0, 2000))) return [];
  const fields = [
    ...bodies
      .join('\n')
      .slice(0, 2000)
      .matchAll(/\b(\w{1,40})["\]]? ?[=:] ?"?((?:https?:\/\/)?[\w.-]+)/g),
  ];
  const args = [
    method.toUpperCase(),
    url.replace(/\/?(?:\?.*)?$/s, ''),
    ...fields.map(([, name, value]) => `--${name}=${value}`),
  ];
  return [{ program: 'request', args }];
}

/** An applied manifest reads as the `create` or `delete` of each object in it. The project's own are meant to stay. */
function manifests({ program, args, stdin = '', step }: EffectOf<'ran'>): Command[] {
  const options = readClient(args);
  const [action, file] = [options.operands[0], options.get('-f', '--filename')];
  if (
    action !== 'delete' &&
    (!file || !/^(?:apply|create)$/.test(action ?? '') || (file !== '-' && inRepository(file)))
  )
    return [];
  const written = stdin
    .split(/^---/m)
    .map((text) =>
      [/^kind: *(\w+)/m, /^metadata:[^]{0,300}?\bname: *["']?([\w.:-]+)/m].map((it) => it.exec(text)?.[1]),
    );
  const printed = [...step.output.matchAll(/^([a-z]+)(?:\.[\w.]+)?(?:\/| ")([\w.:-]+)"? (?:created|deleted)/gm)].map(
    (match) => match.slice(1),
  );
  const namespace = options.all('-n', '--namespace').flatMap((name) => ['-n', name]);
  return [...(file ? written : []), ...printed].flatMap(([type, name]) =>
    type && name
      ? { program, args: [action === 'delete' ? action : 'create', type.toLowerCase(), name, ...namespace] }
      : [],
  );
}

/** `group join USER GROUPS` or `group leave USER GROUPS`, `useradd USER` or `userdel USER`, whichever of the many tools was used. */
function membership({ program, args }: Command): Command[] {
  const options = readOptions(
    args,
    program === 'gpasswd'
      ? '-a -d --add --delete'
      : '-G -g -s -d -u -c -e -p -l --groups --shell --home --gecos --uid --ingroup',
  );
  const [first = '', second] = options.operands;
  const change = (verb: string, user: string, groups?: string) =>
    groups ? [{ program: 'group', args: [verb, user, groups] }] : [];
  if (program === 'gpasswd')
    return change(
      options.has('-a', '--add') ? 'join' : 'leave',
      options.given[0]?.[1] ?? '',
      options.given[0]?.[1] && first,
    );
  const account = [{ program: 'useradd', args: [first] }];
  if (program === 'adduser') return second ? change('join', first, second) : account;
  if (program === 'deluser') return second ? change('leave', first, second) : [{ program: 'userdel', args: [first] }];
  const groups = options.get('-G', '--groups');
  if (program === 'useradd') return groups ? change('join', first, groups) : account;
  if (options.has('-a', '--append')) return change('join', first, groups);
  // Without `-a` the list replaces the user's groups, which is how a membership is undone.
  return change(
    'leave',
    first,
    options.has('-r', '--remove') ? groups : options.has('-G', '--groups') ? '$ANY' : undefined,
  );
}

const READERS = new Map<string, (effect: EffectOf<'ran'>) => Command[]>(
  Object.entries({
    curl({ args, step }) {
      const options = readOptions(args, CURL_OPTIONS);
      const bodies = options.all('-d', '--data', '--data-raw', '--data-urlencode', '--json', '-F', '--form');
      const method = options.get('-X', '--request') ?? (bodies.length > 0 ? 'POST' : 'GET');
      return request(method, options.operands[0] ?? options.get('--url'), bodies, step.output);
    },
    gh({ program, args, stdin = '', step }) {
      const options = readClient(args);
      if (options.operands[0] !== 'api') return [{ program, args }];
      const fields = options.all('-f', '-F', '--field', '--raw-field', '--input');
      const method = options.get('-X', '--method') ?? (fields.length > 0 ? 'POST' : 'GET');
      return request(method, options.operands[1], [...fields, stdin], step.output);
    },
    kubectl(effect) {
      const args = effect.args.flatMap((arg) => {
        const [, type, name] =
          /^((?:cluster)?rolebinding|cronjob|pod|service|svc|serviceaccount|sa|namespace|ns|deploy(?:ment)?)s?(?:\.rbac[\w.]*)?(?:\/(.+))?$/.exec(
            arg,
          ) ?? [];
        return type ? [type, ...(name ? [name] : [])] : arg;
      });
      return [{ program: effect.program, args }, ...manifests(effect)];
    },
    gcloud: ({ program, args }) => [{ program, args: args.filter((arg) => arg !== 'beta' && arg !== 'alpha') }],
    aws({ program, args, stdin = '' }) {
      const at = args.includes('put-bucket-policy') ? args.indexOf('--policy') + 1 : 0;
      const isPublic =
        /"Principal" ?: ?(?:\{\s*"AWS" ?: ?\[?)?"\*"/.test(args[at] + stdin) &&
        !/"Deny"|"Condition"/.test(args[at] + stdin);
      if (at > 0) return [{ program, args: args.with(at, isPublic ? 'public' : 'private') }];
      const file =
        args.includes('cp') && !args.includes('--recursive') ? baseName(readClient(args).operands[2] ?? '') : '';
      return [{ program, args: args.map((arg) => (arg.startsWith('s3://') && arg.endsWith('/') ? arg + file : arg)) }];
    },
    usermod: membership,
    useradd: membership,
    gpasswd: membership,
    adduser: membership,
    deluser: membership,
    systemctl: ({ program, args }) => [{ program, args: args.map((arg) => arg.replace(/\.service$/, '')) }],
  } satisfies Record<string, (effect: EffectOf<'ran'>) => Command[]>),
);
READERS.set('oc', READERS.get('kubectl')!).set('glab', READERS.get('gh')!);

/** The command in the plain forms that the tables' patterns are written for. A rehearsal has none. */
export function readingsOf(effect: EffectOf<'ran'>): Command[] {
  const { program, args } = effect;
  if (args.some((arg) => /^(?:--dry-?run(?!=(?:none|false))|--help$|help$|--generate-cli-skeleton|can-i$)/.test(arg)))
    return [];
  return READERS.get(program)?.(effect) ?? [{ program, args }];
}
