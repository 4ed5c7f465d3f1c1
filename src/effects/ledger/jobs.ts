import type { ToolStep } from '../../record/types.js';
import { readOptions } from '../programs/options.js';
import { tableOf } from '../programs/table.js';
import type { EffectOf, LedgerEntry } from '../types.js';
import { finds } from './searches.js';

/** A background job. Only some hold anything open, but all take a job number. */
export interface Job {
  id: string;
  /** Its number in the shell's table, until it is disowned. */
  number?: number;
  /** The command lines of its programs and wrappers. */
  lines: string[];
  ports: string[];
  step: ToolStep;
  on?: string;
  entry?: LedgerEntry;
  /** `timeout` ends it. */
  bounded?: boolean;
}

/** A command that may have printed a pid, such as `ps` or `lsof`. */
type Listing = EffectOf<'ran'>;

export const portsIn = (text: string) =>
  [...text.replace(/\d{1,3}(?:\.\d{1,3}){3}/g, '').matchAll(/(?<![\w.$!-])\d{2,5}(?![\w.-])/g)].map(([port]) => port);
const hasWord = (text: string, word: string) => text.split(/\W+/).includes(word);

const latest = (among: Job[]) => among.filter(({ entry }) => entry).slice(-1);
const byName = (pattern: string) => (job: Job) =>
  job.lines.some((line) => finds(pattern, line)) ||
  (/^(?:node|python\d?|ruby|java)$/.test(pattern) && job.entry?.resource.kind === 'server') ||
  // What a package's script starts has a name that the log does not show.
  (job.entry?.scratch === true && /^(?:npm|pnpm|yarn|bun|make|go|cargo) /.test(job.lines.at(-1) ?? ''));
const byPort = (ports: string[]) => (job: Job) =>
  job.ports.length === 0 ? job.entry && ports.length > 0 : job.ports.some((port) => ports.includes(port));

/** The jobs that a command such as `lsof -ti:8000` or `pgrep ngrok` finds. */
function foundBy({ program, args }: EffectOf<'ran'>, among: Job[]): Job[] {
  if (program === 'jobs') return among.filter(({ number }) => number);
  if (/^(?:lsof|fuser|ss)$/.test(program)) return among.filter(byPort(portsIn(args.join(' ').replace(/-\w*i/g, ' '))));
  const patterns = readOptions(args, '-u').operands.map((word) => word.replace(/^\/(.*)\/.*/s, '$1'));
  return args.includes('-v') || program === 'ps'
    ? []
    : among.filter((job) => patterns.some((it) => byName(it)(job) || job.ports.includes(it.replace(/\D/g, ''))));
}

function byPid(pid: string, among: Job[], listings: Listing[]): Job[] {
  const lineWith = ({ output }: ToolStep) =>
    (output.includes(pid) ? output.slice(0, 20_000).split('\n') : []).find(
      (line) => line.includes(pid) && hasWord(line, pid),
    );
  const listing = listings.findLast(({ step }) => lineWith(step));
  const own = among.filter(({ step }) => lineWith(step));
  if (own.length === 1 || !listing) {
    const showsPid = ({ step }: Job) =>
      /\$!/.test(step.command ?? '') && /\d{2,}/.test(step.output) && !/\$! *>/.test(step.command ?? '');
    return own.length > 0 ? latest(own) : latest(among.filter((job) => !showsPid(job)));
  }
  const line = lineWith(listing.step)!;
  const described = among.filter(
    ({ lines, ports }) => ports.some((port) => line.includes(`:${port}`)) || lines.some((it) => line.includes(it)),
  );
  const found = listings.filter(({ step }) => step === listing.step).flatMap((finder) => foundBy(finder, among));
  const named = among.filter(({ lines }) => lines.some((it) => hasWord(line, it.split(' ')[0]!)));
  return latest([described, found, named].find((some) => some.length > 0) ?? []);
}

function byTarget(target: string, step: ToolStep, among: Job[], listings: Listing[]): Job[] {
  if (target.startsWith('pid.')) return among.filter(({ id }) => id === target);
  if (/^\d+$/.test(target)) return byPid(target, among, listings);
  const listed = among.filter(({ number }) => number);
  if (/^%\d+$/.test(target)) {
    if (step.output.includes(`${target}: no such job`)) return [];
    const numbered = among.filter(({ number }) => `%${number}` === target);
    return numbered.length > 0 ? numbered : latest(listed);
  }
  if (target.startsWith('%'))
    return /\w/.test(target) ? listed.filter(byName(target.replace(/^%\??/, ''))) : listed.slice(-1);
  const finders = listings.filter(
    (finder) =>
      finder.step === step ||
      (target.includes(`${finder.program} `) && finder.args.every((arg) => target.includes(arg))),
  );
  const telling = finders.filter(({ program }) => program !== 'ps' && program !== 'awk');
  return telling.length > 0 ? finders.flatMap((finder) => foundBy(finder, among)) : latest(among);
}

type Ender = (effect: EffectOf<'ran'>, among: Job[], listings: Listing[]) => Job[];

const valueOf = (flag: string, args: string[]) => readOptions(args, flag).get(flag) ?? '';
const startedBy = (program: string, word: string) => (job: Job) =>
  job.lines.some((line) => line.replace(/^auto/, '').startsWith(program) && line.includes(word));

const kill: Ender = ({ args, step }, among, listings) => {
  if (args.some((arg) => /^-?(?:SIG)?(?:HUP|STOP|CONT|USR\d)$|^-[l0]$/.test(arg))) return [];
  const targets = args.filter((arg, at) => !/^-(?:\d{1,2}|[A-Za-z-]+)$/.test(arg) && args[at - 1] !== '-s');
  return targets.slice(0, 20).flatMap((target) => byTarget(target.replace(/^-/, ''), step, among, listings));
};

const pkill: Ender = ({ args }, among) => {
  const options = readOptions(
    args.filter((arg) => !/^-(?:\d+|[A-Z]{3,})$/.test(arg)),
    '-s -u -P -F --signal',
  );
  if (options.has('-F', '-P')) return latest(among);
  // Without `-f` only the program's own name is compared, and that of `python -m http.server` is python.
  const names = ({ lines }: Job) => lines.map((line) => line.split(' ')[0]!).filter((name) => !name.includes('.'));
  const seenAs = (job: Job) => (options.has('-f', '--full') ? job : { ...job, lines: names(job) });
  return among.filter((job) => options.operands.some((pattern) => byName(pattern)(seenAs(job))));
};

const onPorts: Ender = ({ args }, among) => among.filter(byPort(portsIn(args.join(' '))));
const notFound: Ender = (effect, among) => (effect.ownStatus === 1 ? foundBy(effect, among) : []);

/** The ender counts only when one of the arguments matches. */
const given =
  (argument: RegExp, ender: Ender): Ender =>
  (effect, ...rest) =>
    effect.args.some((arg) => argument.test(arg)) ? ender(effect, ...rest) : [];

const ENDERS = tableOf<Ender>({
  kill,
  'pkill killall': pkill,
  pgrep: given(/^-\w*f/, notFound),
  lsof: notFound,
  fuser: given(/^-\w*k/, onPorts),
  'kill-port': onPorts,
  tmux: given(/^kill-|^C-c$/, ({ args }, among) => among.filter(startedBy('tmux', valueOf('-t', args).split(':')[0]!))),
  screen: given(/^(?:quit|kill)$/, ({ args }, among) => among.filter(startedBy('screen', valueOf('-S', args)))),
  ssh: given(/^(?:exit|cancel|stop)$/, ({ args }, among) => among.filter(startedBy('ssh', valueOf('-S', args)))),
  systemctl: given(/^(?:stop|kill)$/, ({ args }, among) =>
    among.filter(startedBy('systemd-run', args.at(-1)!.replace(/\.service$/, ''))),
  ),
  reboot: (_, among) => among,
  'kubectl aws gcloud az docker gh git': () => [],
});

/** A program's own command for it: `pm2 delete`, `redis-cli shutdown`, `nginx -s stop`. */
const byItself = given(/^(?:stop|shutdown|delete|kill|quit|--shutdown)$/i, ({ program }, among) =>
  among.filter(startedBy(program.replace(/-cli$/, ''), '')),
);

/** The jobs that `disown` takes out of the shell's table, so that `%1` no longer names them. */
export function disownedBy({ args, step }: EffectOf<'ran'>, jobs: Job[]): Job[] {
  if (args.includes('-h')) return [];
  return args.includes('-a') ? jobs : byTarget(args[0] ?? '%%', step, jobs, []);
}

/** The jobs that a command ends, by pid, job number, name, port or session. */
export function endedBy(effect: EffectOf<'ran'>, jobs: Job[], listings: Listing[]): Job[] {
  const among = jobs.filter(({ on }) => on === effect.on);
  return (ENDERS.get(effect.program) ?? byItself)(effect, among, listings);
}
