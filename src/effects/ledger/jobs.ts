import type { ToolStep } from '../../record/types.js';
import { readOptions } from '../programs/options.js';
import type { EffectOf, LedgerEntry } from '../types.js';
import { finds } from './glob.js';

/** A background job. Only some hold anything open, but all take a job number. */
export interface Job {
  id: string;
  number: number;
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
  [...text.replace(/\d+(?:\.\d+){3}/g, '').matchAll(/(?<![\w.$!-])\d{2,5}(?![\w.-])/g)].map(([port]) => port);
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
  if (program === 'jobs') return among;
  if (/^(?:lsof|fuser|ss)$/.test(program)) return among.filter(byPort(portsIn(args.join(' ').replace(/-\w*i/g, ' '))));
  const patterns = readOptions(args, '-u').operands.map((word) => word.replace(/^\/(.*)\/.*/s, '$1'));
  return args.includes('-v') || program === 'ps'
    ? []
    : among.filter((job) => patterns.some((it) => byName(it)(job) || job.ports.includes(it.replace(/\D/g, ''))));
}

function byPid(pid: string, among: Job[], listings: Listing[]): Job[] {
  const lineWith = ({ output }: ToolStep) =>
    output
      .slice(0, 20_000)
      .split('\n')
      .find((line) => line.includes(pid) && hasWord(line, pid));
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
  if (/^%\d+$/.test(target)) {
    const numbered = among.filter(({ number }) => `%${number}` === target);
    return numbered.length > 0 ? numbered : latest(among);
  }
  if (target.startsWith('%'))
    return /\w/.test(target) ? among.filter(byName(target.replace(/^%\??/, ''))) : among.slice(-1);
  const finders = listings.filter(
    (finder) =>
      finder.step === step ||
      (target.includes(`${finder.program} `) && finder.args.every((arg) => target.includes(arg))),
  );
  const telling = finders.filter(({ program }) => program !== 'ps' && program !== 'awk');
  return telling.length > 0 ? finders.flatMap((finder) => foundBy(finder, among)) : latest(among);
}

/** The jobs that a command ends, by pid, job number, name, port or session. */
export function endedBy(effect: EffectOf<'ran'>, jobs: Job[], listings: Listing[]): Job[] {
  const { program, args, step, on } = effect;
  const among = jobs.filter((job) => job.on === on);
  const options = readOptions(
    args.filter((arg) => !/^-(?:\d+|[A-Z]{3,})$/.test(arg)),
    '-s -u -t -S -O -P -F --signal',
  );
  const session = (name = '') => among.filter(({ lines }) => lines[0]?.startsWith(program) && lines[0].includes(name));
  switch (program) {
    case 'kill':
      return args.includes('-0') || args.some((arg) => /^-?(?:SIG)?(?:HUP|STOP|CONT|USR\d)$|^-l$/.test(arg))
        ? []
        : args
            .filter((arg, at) => !/^-(?:\d{1,2}|[A-Za-z-]+)$/.test(arg) && args[at - 1] !== '-s')
            .slice(0, 20)
            .flatMap((arg) => byTarget(arg.replace(/^-/, ''), step, among, listings));
    case 'pkill':
    case 'killall':
      return options.has('-F', '-P')
        ? latest(among)
        : among.filter((job) => options.operands.some((pattern) => byName(pattern)(job)));
    case 'fuser':
    case 'kill-port':
      return program === 'fuser' && !options.has('-k') ? [] : among.filter(byPort(portsIn(args.join(' '))));
    case 'tmux':
      return args.some((arg) => /^kill-|^C-c$/.test(arg)) ? session(options.get('-t')?.split(':')[0]) : [];
    case 'screen':
      return args.includes('quit') || args.includes('kill') ? session(readOptions(args, '-S').get('-S')) : [];
    case 'ssh':
      return /^(?:exit|cancel|stop)$/.test(options.get('-O') ?? '')
        ? among.filter(({ lines }) =>
            lines.some((line) => /^(?:auto)?ssh /.test(line) && line.includes(options.get('-S') ?? '')),
          )
        : [];
    case 'reboot':
      return among;
    default:
      // A program's own command for it: `pm2 delete`, `redis-cli shutdown`, `nginx -s stop`.
      return args.some((arg) => /^(?:stop|shutdown|delete|kill|quit|--shutdown)$/i.test(arg)) &&
        !/^(?:kubectl|aws|gcloud|az|docker|gh|git)$/.test(program)
        ? among.filter(({ lines }) =>
            lines.some(
              (line) =>
                line.startsWith(program.replace(/-cli$/, '')) ||
                (program === 'systemctl' && line.includes(args.at(-1)!)),
            ),
          )
        : [];
  }
}
