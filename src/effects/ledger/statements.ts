// What a database client's statements do to users and their rights.
import { readOptions } from '../programs/options.js';
import type { EffectOf } from '../types.js';

/** One statement's meaning. */
export interface Change {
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

/** `SELECT, INSERT ON orders` is two rights, and each may be revoked alone. */
export function eachRight(rights = 'all'): string[] {
  const [list = '', on = ''] = rights.split(/( on .*)/is);
  return list.includes('(') ? [rights] : list.split(',', 20).map((right) => right.trim() + on);
}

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
export const inSql = (name: string) => name.replace(/^([^@]*)@(.*)$/s, "'$1'@'$2'");

export const CLIENTS =
  /^(?:(?:create|drop)user|psql|mysql|mariadb|mongo|mongosh|redis-cli|clickhouse-client|sqlcmd|cockroach|snowsql)$/;

/** For a command of one of the `CLIENTS`. */
export function changesOf({ program, args, stdin = '' }: EffectOf<'ran'>): Change[] {
  if (program === 'createuser' || program === 'dropuser') {
    const [name] = readOptions(args, '-h -p -U -c -g --host --port --username --role').operands;
    return name ? [{ opens: program === 'createuser', what: 'user', name }] : [];
  }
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

/** Whether revoking one right takes away another. */
export function takesAway(revoked: string, granted: string): boolean {
  const parts = (right: string) =>
    right
      .toLowerCase()
      .replace(/["'`]|\bpublic\./g, '')
      .split(/ on (?:table )?/);
  const [[right = '', object], [given, on]] = [parts(revoked), parts(granted)];
  const isAll = /^all\b/.test(right);
  const isWide = object === undefined ? isAll : /^all tables\b|^\*\.\*$/.test(object);
  return (isWide || object === on) && (isAll || right === given);
}
