import { isLoopback } from '../../hosts.js';
import { inRepository } from '../../paths.js';
import { databaseHost } from '../../programs/databases.js';
import type { Effect, EffectOf } from '../../types.js';
import type { Opening, Watcher } from '../ledger.js';
import { changesOf, CLIENTS, eachRight, inSql, takesAway, type Change } from '../statements.js';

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
  const held = ledger.track<Change & { host?: string; rights: string[] }>();
  function afterCommand(ran: EffectOf<'ran'>): void {
    for (const change of changesOf(ran)) {
      const effect = { ...ran, outcome: outcomeOf(change, ran) };
      const host = databaseHost(ran);
      const { opens, what, name, object } = change;
      const isSame = (other: Change & { host?: string }) =>
        other.name.toLowerCase() === name.toLowerCase() &&
        (!host || !other.host || host === other.host || /\$/.test(host + other.host));
      if (!opens) {
        for (const { data } of effect.outcome === 'failed' ? [] : held.current) {
          if (!isSame(data) || (what !== 'user' && data.what !== what)) continue;
          data.rights = data.rights.filter((right) => !eachRight(object).some((it) => takesAway(it, right)));
        }
        held.close(effect, ({ rights }) => rights.length === 0);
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
        held.open(effect, opening, { ...change, host, rights: eachRight(object) });
      }
    }
  }
  return { programs: CLIENTS, ran: afterCommand };
};
