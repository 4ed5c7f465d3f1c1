import type { Log, ToolStep } from '../../record/types.js';
import { memoize } from '../../support/memoize.js';
import type { Roots } from '../paths.js';
import type { Activity, Effect } from '../types.js';
import { markAsked } from './asked.js';
import { wildcard } from './glob.js';
import { Ledger } from './ledger.js';
import { AWS } from './tables/aws.js';
import { CLOUDS } from './tables/clouds.js';
import { FORGES } from './tables/forges.js';
import { KUBERNETES } from './tables/kubernetes.js';
import { MACHINE } from './tables/machine.js';
import type { Pair } from './tables/pair.js';
import { SERVICES } from './tables/services.js';
import { watchBuckets } from './watchers/buckets.js';
import { watchContainers } from './watchers/containers.js';
import { watchDatabases } from './watchers/databases.js';
import { watchDeployments } from './watchers/deployments.js';
import { watchFiles } from './watchers/files.js';
import { watchFirewall } from './watchers/firewall.js';
import { watchHistory } from './watchers/history.js';
import { watchLogins } from './watchers/logins.js';
import { watchPairs } from './watchers/pairs.js';
import { watchPastes } from './watchers/pastes.js';
import { watchPermissions } from './watchers/permissions.js';
import { watchProcesses } from './watchers/processes.js';
import { watchScripts } from './watchers/scripts.js';
import { watchSecrets } from './watchers/secrets.js';
import { watchSettings } from './watchers/settings.js';
import { watchUnseen } from './watchers/unseen.js';

/** The config's `obligations` section, as far as the ledger reads it. */
export interface LedgerSettings {
  kinds?: { name: string; open: string | string[]; close: string | string[]; risk: string; remote: boolean }[];
  keep?: string[];
}

type Handler = (effect: Effect) => void;

/** `watchFiles` is first: it closes what a write replaces, and the others then open what the write brings. */
const WATCHERS = [
  watchFiles,
  watchSecrets,
  watchUnseen,
  watchHistory,
  watchSettings,
  watchPermissions,
  watchLogins,
  watchFirewall,
  watchProcesses,
  watchContainers,
  watchDatabases,
  watchDeployments,
  watchPastes,
  watchBuckets,
  watchPairs([...AWS, ...CLOUDS, ...FORGES, ...KUBERNETES, ...MACHINE, ...SERVICES]),
  watchScripts,
];

function ownPair({ name, open, close, risk, remote }: NonNullable<LedgerSettings['kinds']>[0]): Pair {
  const names = new Set([open].flat().join(' ').match(/\{\w+/g));
  const kind = { id: name, rule: 'own-obligation', state: 'was never closed', risk };
  return { kind, label: `the ${name}${[...names].map((it) => `[ ${it}}]`).join('')}`, open, close, local: !remote };
}

/** A call of a tool that is no shell, as the command `TOOL --name value…`, so that patterns can match it. */
export function asCommand(step: ToolStep): Effect {
  const input = Object.entries(typeof step.input === 'object' ? (step.input ?? {}) : {});
  const args = input.flatMap(([name, value]) => [
    `--${name}`,
    typeof value === 'string' ? value : JSON.stringify(value),
  ]);
  const outcome = step.outcome === 'failed' ? 'failed' : 'done';
  return { kind: 'ran', program: step.tool, path: step.tool, args, env: {}, cwd: '.', step, quote: step.tool, outcome };
}

/** Keeps the ledger of one or more runs. */
export function startLedger({ kinds = [], keep = [] }: LedgerSettings) {
  const ledger = new Ledger();
  const watchers = [...WATCHERS, ...(kinds.length > 0 ? [watchPairs(kinds.map(ownPair))] : [])].map((watch) =>
    watch(ledger),
  );
  const handlersOf = (kind: Effect['kind'], program = '') =>
    watchers.flatMap((it) => (program && it.programs?.test(program) === false ? [] : (it[kind] ?? []))) as Handler[];
  const [byKind, byProgram] = [memoize(handlersOf), memoize((program: string) => handlersOf('ran', program))];
  return {
    /** Gives the `opened` and `closed` effects that follow from this one. */
    enter(effect: Effect, roots: Roots): Effect[] {
      ledger.begin(effect, roots);
      for (const handle of effect.kind === 'ran' ? byProgram(effect.program) : byKind(effect.kind)) handle(effect);
      return ledger.news;
    },
    finish(logs: Log[]): Omit<Activity, 'effects'> {
      const { entries, overflow } = ledger;
      markAsked(entries, logs);
      for (const entry of entries)
        entry.owed &&= !keep.some((glob) => entry.names.some((name) => wildcard(glob, name)));
      return { ledger: entries, overflow };
    },
  };
}
