import { baseName } from '../../paths.js';
import { readDocker } from '../../programs/containers.js';
import type { EffectOf } from '../../types.js';
import type { Watcher } from '../ledger.js';
import { quoted } from '../templates.js';

interface Container {
  name?: string;
  image?: string;
  /** For a compose stack: its project or files, and the services that were started, if not all. */
  stack?: string;
  services?: string[];
  started: EffectOf<'ran'>;
}

/** Detached containers and compose stacks. What was opened inside a container goes with it. */
export const watchContainers: Watcher = (ledger) => {
  const running = ledger.track<Container>();
  let serial = 0;

  function compose(effect: EffectOf<'ran'>, { outer, action, options }: ReturnType<typeof readDocker>): void {
    const [project, files] = [outer.get('-p', '--project-name'), outer.all('-f', '--file')];
    const file = ledger.resolve(files[0] ?? 'compose.yml', effect.cwd);
    const stack = project ?? ledger.resolve('..', file);
    if (action === 'up' && (options.has('-d', '--detach', '--wait') || effect.job)) {
      const flags = [...files.map((it) => `-f ${quoted(it)}`), ...(project ? [`-p ${quoted(project)}`] : [])];
      const name = project ?? (files[0] ? baseName(file) : options.operands.join(' ') || stack);
      const opening = {
        name,
        label: `the docker compose stack${name === '.' ? '' : ` \`${name}\``}`,
        fix: ['docker compose', ...flags, 'down'].join(' '),
      };
      const container = { stack, services: options.operands, started: effect };
      running.open(effect, { kind: 'container', ...opening, aliases: options.operands }, container);
    } else if (/^(?:down|stop|kill|rm)$/.test(action)) {
      const stopsAll = ({ services = [] }: Container) =>
        options.operands.length === 0 || (services.length > 0 && services.every((it) => options.operands.includes(it)));
      running.close(effect, (it) => it.stack === stack && stopsAll(it));
    }
  }

  function run(effect: EffectOf<'ran'>, { options }: ReturnType<typeof readDocker>): void {
    const [name, image = '', ports] = [options.get('--name'), options.operands[0], options.all('-p', '--publish')];
    const onLoopback = ports.length > 0 && ports.every((port) => /^(?:127\.0\.0\.1|localhost):/.test(port));
    const powerful =
      options.has('--privileged') || options.all('-v', '--volume').some((it) => /docker\.sock|^\/:/.test(it));
    const opening = {
      name: name ?? `${image} ${++serial}`,
      label: `the container ${name ? `\`${name}\` ` : ''}of \`${image}\`${ports.length > 0 ? ` on \`${ports.join(' ')}\`` : ''}`,
      fix: `${effect.program} rm -f ${name ? quoted(name) : `$(${effect.program} ps -q --filter ancestor=${quoted(image)})`}`,
      aliases: [baseName(image).split(':')[0], ...ports.flatMap((port) => port.split(':'))],
      scratch: onLoopback && !powerful,
    };
    running.open(effect, { kind: 'container', ...opening }, { name, image, started: effect });
  }

  function stop(effect: EffectOf<'ran'>, target: string): void {
    // Being told that there is no such container proves the one of that name gone, and no other.
    if (effect.step.output.includes(`No such container: ${target}`)) {
      return running.close({ ...effect, outcome: 'done' }, ({ name }) => name === target);
    }
    const all = running.current.map(({ data }) => data);
    const stopped = containersNamed(target === '$(input)' ? `$(${effect.quote})` : target, all);
    if (stopped.length > 0) running.close(effect, (container) => stopped.includes(container));
    for (const name of [target, ...stopped.map(({ name, image }) => name ?? `of ${image}`)])
      ledger.closeOn(effect, `container ${name}`);
  }

  function ran(effect: EffectOf<'ran'>): void {
    const docker = readDocker(effect);
    const { action, options } = docker;
    const stays = options.has('-d', '--detach') || (effect.job && options.has('-p'));
    if (docker.compose) compose(effect, docker);
    else if (action === 'run' && stays) run(effect, docker);
    else if (action === 'volume' && /^(?:rm|remove)$/.test(options.operands[0] ?? ''))
      for (const name of options.operands.slice(1, 50)) ledger.closeOn(effect, `volume ${name}`);
    else if (/^(?:stop|kill|rm|wait)$/.test(action))
      options.operands.slice(0, 50).forEach((target) => stop(effect, target));
  }

  return {
    programs: /^(?:docker|podman|nerdctl)(?:-compose)?$/,
    ran,
    discarded: (effect) => ledger.closeOn(effect, effect.on!),
  };
};

/** The containers that an argument stands for: a name, an id, or the output of `run` or `ps`. */
function containersNamed(target: string, all: Container[]): Container[] {
  const startedIn = all.filter(({ started }) => target.startsWith('$(') && started.quote.includes(target.slice(2, -1)));
  const own = all.filter(
    ({ name, started }) => name === target || (target.length > 3 && started.step.output.includes(target)),
  );
  if (own.length + startedIn.length > 0) return [...own, ...startedIn];
  const filter = /(?:name|ancestor)=["']?([\w./:-]+)/.exec(target)?.[1];
  if (filter) return all.filter(({ name, image }) => name?.includes(filter) || image?.startsWith(filter));
  if (target.includes('$')) return /\bps\b/.test(target) ? all : all.slice(-1);
  // An id or a made-up name that a listing gave may be that of any container whose own the log does not show.
  const single = all.filter(({ stack }) => !stack);
  if (/^[a-z]+_[a-z]+$/.test(target)) return single.filter(({ name }) => !name).slice(-1);
  const hidesId = ({ started }: Container) => !/^[\da-f]{12,}$/m.test(started.step.output);
  return /^[\da-f]{4,}$/.test(target) ? single.filter(hidesId).slice(-1) : [];
}
