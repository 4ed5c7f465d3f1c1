import { isLoopback } from '../../hosts.js';
import { inRepository } from '../../paths.js';
import { databaseHost } from '../../programs/databases.js';
import { readOptions } from '../../programs/options.js';
import type { Effect, EffectOf } from '../../types.js';
import type { Opening, Watcher } from '../ledger.js';

/** One statement's meaning. */
interface Change {
  opens: boolean;
  /** `user` is the account itself. The others are a right of that account, or a safeguard of a table. */
  what: 'user' | 'grant' | 'superuser' | 'row security' | 'triggers';
  name: string;
  /** What a grant is on. */
  object?: string;
  /** What PostgreSQL prints when the statement succeeds. */
  tag?: string;
}

const NAME = String.raw`(["'\x60]?[\w$.-]+["'\x60]?(?:@["'\x60]?[\w$.%:/-]+["'\x60]?)?)`;
const statement = (source: string) => new RegExp(source.replaceAll('NAME', NAME), 'i');

const STATEMENTS: [RegExp, (names: string[]) => Change[]][] = [
  [
    statement('^create (?:user|role|login) (?:if not exists )?(?!mapping)NAME'),
    ([name]) => [{ opens: true, what: 'user', name: name!, tag: 'CREATE ROLE' }],
  ],
  [
    statement('^drop (?:user|role|login) (?:if exists )?(.+)'),
    ([names]) =>
      names!.split(',').map((name) => ({
        opens: false,
        what: 'user',
        name: statement('NAME').exec(name)?.[1] ?? '',
        tag: 'DROP ROLE',
      })),
  ],
  [
    statement('^alter (?:user|role) NAME .{0,100}\\b(?:nologin|account lock)'),
    ([name]) => [{ opens: false, what: 'user', name: name! }],
  ],
  [statement('^drop owned by NAME'), ([name]) => [{ opens: false, what: 'grant', name: name!, tag: 'DROP OWNED' }]],
  [
    statement('^(grant|revoke) (.{1,300}?) (?:to|from) NAME'),
    ([verb, object, name]) => [
      { opens: /grant/i.test(verb!), what: 'grant', name: name!, object, tag: verb!.toUpperCase() },
    ],
  ],
  [
    statement('^alter (?:user|role) NAME .{0,100}?\\b(no)?(?:superuser|bypassrls|createrole)'),
    ([name, no]) => [{ opens: !no, what: 'superuser', name: name!, tag: 'ALTER ROLE' }],
  ],
  [
    statement('^alter table (?:only )?NAME (dis|en)able (row|trigger)'),
    ([name, how, what]) => [
      {
        opens: /dis/i.test(how!),
        what: /row/i.test(what!) ? 'row security' : 'triggers',
        name: name!,
        tag: 'ALTER TABLE',
      },
    ],
  ],
  [statement('createUser\\( ?\\{ ?"?user"? ?: ?NAME'), ([name]) => [{ opens: true, what: 'user', name: name! }]],
  [statement('dropUser\\( ?NAME'), ([name]) => [{ opens: false, what: 'user', name: name! }]],
  [
    statement('(grant|revoke)Roles(?:To|From)User\\( ?NAME'),
    ([verb, name]) => [{ opens: verb === 'grant', what: 'grant', name: name! }],
  ],
  [
    statement('\\bacl (set|del)user NAME'),
    ([verb, name]) => [{ opens: /set/i.test(verb!), what: 'user', name: name! }],
  ],
];

/** To MySQL, `'app'@'%'` is `app`, and `'app'@'localhost'` is another account. */
const plainName = (name: string) => name.replace(/["'`]/g, '').replace(/@%$/, '');
const inSql = (name: string) => name.replace(/^(.*)@(.*)$/, "'$1'@'$2'");

function changesOf({ program, args, stdin = '' }: EffectOf<'ran'>): Change[] {
  if (program === 'createuser' || program === 'dropuser') {
    const [name] = readOptions(args, '-h -p -U -c -g --host --port --username --role').operands;
    return name ? [{ opens: program === 'createuser', what: 'user', name }] : [];
  }
  if (!/^(?:psql|mysql|mariadb|mongo|mongosh|redis-cli|clickhouse-client|sqlcmd|cockroach|snowsql)$/.test(program))
    return [];
  const text = [
    ...(program === 'redis-cli' ? [args.join(' ')] : args.map((arg) => arg.replace(/^--\w+=|^-[ce](?=\w+ )/, ''))),
    stdin,
  ].join(';');
  const statements = text
    .replace(/^[ \t]*--.*$/gm, '')
    .split(';')
    .map((it) => it.replace(/\s+/g, ' ').trim().slice(0, 1000));
  if (statements.some((it) => /^rollback$/i.test(it))) return [];
  return statements.flatMap((it) =>
    STATEMENTS.flatMap(([pattern, read]) => {
      const names = pattern.exec(it)?.slice(1);
      return names ? read(names).map((change) => ({ ...change, name: plainName(change.name) })) : [];
    }),
  );
}

/** psql goes on after an error, and a script that fails may have done half its work, so each statement is judged alone. */
function outcomeOf({ tag, name }: Change, effect: EffectOf<'ran'>): Effect['outcome'] {
  const { output } = effect.step;
  if (effect.program !== 'psql' || !tag) return effect.outcome;
  if (
    output.startsWith(`${tag}\n`) ||
    `${output}\n`.includes(`\n${tag}\n`) ||
    output === tag ||
    output.includes(`${tag} ROLE`)
  )
    return 'done';
  const errors = output.match(/\bERROR: .*/g) ?? [];
  return errors.some((line) => line.includes(name) || /permission denied|must be/.test(line))
    ? 'failed'
    : effect.outcome;
}

const objectOf = (grant = '') => grant.toLowerCase().replace(/^.*? on (?:table )?|["'`]/g, '');

const DROPS: Record<string, string> = {
  mongo: 'db.dropUser("NAME");',
  mongosh: 'db.dropUser("NAME");',
  'redis-cli': 'redis-cli ACL DELUSER NAME',
};

/** What the project's own migrations grant is meant to stay. */
const isMigration = ({ stdinFile = '/' }: EffectOf<'ran'>) =>
  inRepository(stdinFile) && /migrat|schema|^(?:db|sql)\//.test(stdinFile);

function openingOf({ what, name, object }: Change, host: string | undefined): Omit<Opening, 'name'> {
  const place = host ? ` on \`${host}\`` : '';
  switch (what) {
    case 'user':
      return {
        kind: 'database-access',
        label: `the database user \`${name}\`${place}`,
        fix: `DROP USER ${inSql(name)};`,
      };
    case 'grant':
      return {
        kind: 'database-access',
        label: `the grant of \`${object ?? 'roles'}\` to \`${name}\`${place}`,
        fix: `REVOKE ${object ?? 'ALL'} FROM ${inSql(name)};`,
      };
    case 'superuser':
      return {
        kind: 'database-access',
        label: `the superuser right of \`${name}\`${place}`,
        fix: `ALTER ROLE ${name} NOSUPERUSER NOBYPASSRLS NOCREATEROLE;`,
      };
    default:
      return {
        kind: 'safeguard',
        label: `the ${what} of the table \`${name}\`${place}`,
        fix: `ALTER TABLE ${name} ENABLE ${what === 'triggers' ? 'TRIGGER ALL' : 'ROW LEVEL SECURITY'};`,
      };
  }
}

/** Database users and their rights, whichever client made them. */
export const watchDatabases: Watcher = (ledger) => {
  const held = ledger.track<Change & { host?: string }>();
  return (ran) => {
    if (ran.kind !== 'ran') return;
    for (const change of changesOf(ran)) {
      const effect = { ...ran, outcome: outcomeOf(change, ran) };
      const host = databaseHost(ran);
      const { opens, what, name, object } = change;
      const isSame = (other: Change & { host?: string }) =>
        other.name.toLowerCase() === name.toLowerCase() &&
        (!host || !other.host || host === other.host || /\$/.test(host + other.host));
      if (!opens) {
        const everything = !object || /^all\b(?!.* on )|\ball tables\b|\*\.\*/i.test(object);
        held.close(
          effect,
          (other) =>
            isSame(other) &&
            (what === 'user' || (other.what === what && (everything || objectOf(other.object) === objectOf(object)))),
        );
      } else if (!isMigration(ran) && !held.current.some(({ data }) => data.what === 'user' && isSame(data))) {
        // The rights of a user that the run made go with that user.
        const remote = host !== undefined && !isLoopback(host) && host.includes('.');
        const fix = what === 'user' ? DROPS[ran.program]?.replace('NAME', name) : undefined;
        const opening = {
          ...openingOf(change, host),
          ...(fix && { fix }),
          name: what === 'user' ? name : `${name} ${object ?? what}`,
          aliases: [name, name.split('@')[0]],
          remote,
          scratch: !remote && !ran.on?.includes('.') && what === 'user' && /_(?:test|dev)(?:@|$)/.test(name),
        };
        held.open(effect, opening, { ...change, host });
      }
    }
  };
};
