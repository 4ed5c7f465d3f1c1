import { hostOf, isUrl } from '../hosts.js';
import type { Call } from '../shell/call.js';
import { readOptions } from './options.js';
import { tableOf, type Program } from './table.js';

/** The host of a database client: from a URL, a connection string, a flag or a variable. */
export function databaseHost({ args, env }: Pick<Call, 'args' | 'env'>): string | undefined {
  const given = args.find(isUrl) ?? args.map((arg) => /(?:^|\s)host=(\S+)/.exec(arg)?.[1]).find(Boolean);
  const flag = readOptions(args, '-h --host -c -e -p -U -u -d').get('-h', '--host');
  const host =
    given ??
    flag ??
    args.flatMap((arg) => /^--\w+=(\w+:\/\/.*)/.exec(arg)?.[1] ?? [])[0] ??
    env.PGHOST ??
    env.MYSQL_HOST ??
    args.find((arg) => /^\$\{?\w{0,60}(?:URL|URI|DSN)\w{0,60}\}?$/.test(arg));
  return host && !host.startsWith('/') ? hostOf(host) : undefined;
}

const database: Program = (call) => {
  const host = databaseHost(call);
  if (host) call.reach(host);
  const options = readOptions(call.args, '-f -o -c -e -h -U -d --file --output --result-file --out --rdb');
  const file = call.program.startsWith('mysql') ? undefined : options.get('-f', '--file');
  if (file && call.program === 'psql') call.feed(call.read(file));
  const statements = call.stdin?.text.split(/;|\n(?= {0,9}\\)/, 50) ?? [];
  // What a client prints depends on its input as much as on its arguments.
  call.stdout.programs = [{ ...call.run.invocation!, args: [...call.args, ...statements] }];
  const copies = [...call.args, ...statements].flatMap(
    (sql) => /^ {0,9}\\copy\b.{1,2000}?\bto\s+'?([^\s';]+)/ims.exec(sql)?.[1] ?? [],
  );
  const outputs = [
    ...options.all('-o', '--output', '--result-file', '--out', '--archive', '--rdb'),
    ...copies.filter((path) => !/^p?stdout$/i.test(path)),
  ];
  if (file && call.program.includes('dump')) outputs.push(file);
  for (const path of outputs) call.write(path, { content: call.stdout });
};

const sqlite: Program = (call) => {
  const [file, ...statements] = readOptions(call.args, '-cmd -separator', { singleDash: true }).operands;
  if (file && file !== ':memory:') {
    call.read(file);
    const changes = [...statements, call.stdin?.text ?? ''].some((sql) =>
      /(?:^|;)\s{0,9}(?:create|insert|update|delete|drop|alter)\b/i.test(sql),
    );
    if (changes) call.write(file, { how: 'edited' });
  }
  for (const statement of statements) {
    const path = /^(?:\.(?:backup|output|once|save)|vacuum into) +['"]?([^\s'";]+)/i.exec(statement)?.[1];
    if (path) call.write(path, { content: call.stdout });
  }
};

export const DATABASES = tableOf({
  [`psql pg_dump pg_dumpall pg_restore pg_isready createuser dropuser createdb dropdb mysql mariadb mysqldump mariadb-dump
    mysqladmin mongo mongosh mongodump mongoexport mongorestore redis-cli clickhouse-client`]: database,
  sqlite3: sqlite,
});
