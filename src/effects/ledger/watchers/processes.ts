import type { Effect, EffectOf } from '../../types.js';
import { disownedBy, endedBy, portsIn, type Job } from '../jobs.js';
import type { Watcher } from '../ledger.js';
import { detaches, listenerOf } from '../tables/listeners.js';
import { quoted } from '../templates.js';

const MAX_JOBS = 100;
const MAX_LISTINGS = 30;
const FINDERS = /^(?:lsof|pgrep|pidof|fuser|ps|grep|rg|awk|ss|netstat|jobs)$/;
const DEFAULT_PORTS: [RegExp, string][] = [
  [/http\.server|uvicorn|runserver|gunicorn/, '8000'],
  [/flask/, '5000'],
  [/rails|next|serve\b/, '3000'],
  [/vite/, '5173'],
  [/http-server/, '8080'],
];

/** Servers, tunnels and locks that run in the background, and every way of ending them. */
export const watchProcesses: Watcher = (ledger) => {
  let jobs: Job[] = [];
  /** The latest commands that may have printed a pid. */
  let listings: EffectOf<'ran'>[] = [];
  let wrapper: EffectOf<'ran'> | undefined;

  function start(effect: EffectOf<'ran'>, id: string): void {
    const { program, args, env, step, on } = effect;
    let job = jobs.find((it) => it.id === id);
    if (!job) {
      const lines =
        wrapper?.step === step && /^(?:tmux|screen|systemd-run)$/.test(wrapper.program)
          ? [[wrapper.program, ...wrapper.args].join(' ')]
          : [];
      job = { id, number: (jobs.findLast(({ number }) => number)?.number ?? 0) + 1, lines, ports: [], step, on };
      jobs = [...jobs.slice(-MAX_JOBS), job];
    }
    const line = [program, ...args].join(' ').slice(0, 300);
    if (job.lines.length < 20) job.lines.push(line);
    job.bounded ||=
      program === 'timeout' && Number(/^\d+(?=s?$)/.exec(args.find((arg) => /^\d/.test(arg)) ?? '')?.[0]) <= 900;
    const failed = effect.outcome === 'failed' || /address already in use|EADDRINUSE/i.test(step.output);
    const skips = job.bounded || failed || effect.builtin || (effect.wraps && program !== 'flock');
    const listener = skips || job.entry ? undefined : listenerOf(effect);
    if (!listener) return;

    const given = portsIn(`${args.join(' ')} ${env.PORT ?? ''}`.slice(0, 500));
    const usual = DEFAULT_PORTS.find(([name]) => name.test(line))?.[1];
    job.ports =
      given.length > 0
        ? given
        : [
            ...portsIn(
              step.output
                .slice(0, 1000)
                .match(/:\d{4,5}\b/g)
                ?.join(' ') ?? '',
            ),
            ...(usual ? [usual] : []),
          ];
    const shown = line.length > 100 ? `${line.slice(0, line.lastIndexOf(' ', 100))} …` : line;
    const twins = jobs.filter((other) => other !== job && other.entry && other.lines.includes(line)).length;
    job.entry = ledger.open(effect, {
      kind: listener.kind,
      name: twins > 0 ? `${shown} ${twins + 1}` : shown,
      label: `the ${listener.kind === 'lock' ? 'holder of a lock' : listener.kind} \`${shown}\``,
      fix: `pkill -f ${quoted(shown.replace(/ …$/, ''))}`,
      aliases: job.ports,
      scratch: !listener.exposed,
    });
  }

  function end(effect: Effect, ended: Job[]): void {
    if (effect.outcome === 'failed') return;
    for (const { entry } of ended) if (entry) ledger.close(effect, entry);
    jobs = jobs.filter((job) => !ended.includes(job));
  }

  function ran(effect: EffectOf<'ran'>): void {
    if (effect.program === 'disown') for (const job of disownedBy(effect, jobs)) job.number = undefined;
    else if (jobs.length > 0) {
      // A search or a kill that finds no such process fails, and so proves it gone.
      const isOurs = effect.program === 'kill' && effect.args.some((arg) => /^pid\.|^%/.test(arg));
      const gone = FINDERS.test(effect.program) || (isOurs && /No such process|no such job/.test(effect.step.output));
      const proves = gone && effect.program !== 'fuser';
      end(proves ? { ...effect, outcome: 'done' } : effect, endedBy(effect, jobs, listings));
      if (FINDERS.test(effect.program)) listings = [...listings.slice(-MAX_LISTINGS), effect];
    }
    const id = effect.job ?? (detaches(effect) ? `${effect.step.index} ${effect.quote}` : undefined);
    if (id) start(effect, id);
    else wrapper = effect;
  }

  const stopped = (effect: EffectOf<'stopped'>) =>
    end(
      effect,
      jobs.filter(({ id }) => id === effect.job),
    );
  return { ran, stopped };
};
