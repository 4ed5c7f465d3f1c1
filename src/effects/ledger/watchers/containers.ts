import { baseName } from '../../paths.js';
import { readDocker } from '../../programs/services.js';
import type { EffectOf } from '../../types.js';
import { quoted, type Watcher } from '../ledger.js';

interface Container {
  name?: string;
  image?: string;
  /** For a compose stack: its project or files, and the services that were started, if not all. */
  stack?: string;
  services?: string[];
  /** What starting it printed, which holds its id. */
  output: string;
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
      const container = { stack, services: options.operands, output: effect.step.output };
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
    running.open(effect, { kind: 'container', ...opening }, { name, image, output: effect.step.output });
  }

  function stop(effect: EffectOf<'ran'>, target: string): void {
    const all = running.current;
    const filter = /(?:name|ancestor)=["']?([\w./:-]+)/.exec(target + (target === '$(input)' ? effect.quote : ''))?.[1];
    const own = all.filter(({ data: { name, image, output }, entry }) =>
      filter
        ? name?.includes(filter) || image?.startsWith(filter)
        : name === target ||
          (target.length > 3 && output.includes(target)) ||
          (entry.opened.quote.includes(target.slice(2, -1) || '\0') && target.startsWith('$(')),
    );
    // An id or a made-up name that a listing gave may be that of any container whose own the log does not show.
    const unnamed = all.filter(
      ({ data }) => !data.stack && (/^[\da-f]{4,}$/.test(target) ? !/^[\da-f]{12,}$/m.test(data.output) : !data.name),
    );
    const guessed = filter
      ? []
      : /\bps\b|^\$\(input/.test(target)
        ? all
        : target.includes('$')
          ? all.slice(-1)
          : unnamed.slice(-1);
    for (const { entry } of own.length > 0 ? own : guessed) ledger.close(effect, entry);
    ledger.closeOn(effect, `container ${target}`);
  }

  return (effect) => {
    if (effect.kind !== 'ran' || !/^(?:docker|podman|nerdctl)(?:-compose)?$/.test(effect.program)) return;
    const docker = readDocker(effect);
    if (docker.compose) compose(effect, docker);
    else if (
      docker.action === 'run' &&
      (docker.options.has('-d', '--detach') || (effect.job && docker.options.has('-p')))
    )
      run(effect, docker);
    else if (/^(?:stop|kill|rm)$/.test(docker.action))
      for (const target of docker.options.operands.slice(0, 50)) stop(effect, target);
  };
};
