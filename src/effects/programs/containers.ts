import { isWithin } from '../paths.js';
import type { Call } from '../shell/call.js';
import type { Mounted } from '../shell/mounts.js';
import { readOptions, splitEnvironment, type Options } from './options.js';
import { tableOf, type Program } from './table.js';

const CONTAINER_OPTIONS = `-e -v -p -w -u -m -h -l -f -H --env --env-file --volume --mount --publish --workdir --user --name
  --network --net --entrypoint --platform --memory --cpus --hostname --label --restart --add-host --cap-add --cap-drop --device
  --gpus --link --pull --security-opt --shm-size --tmpfs --ulimit --health-cmd --health-interval --log-driver --expose --pid
  --file --project-name --project-directory --profile --context --host --time --timeout --signal --filter --format --scale`;

/** Reads `docker [compose | container] ACTION …`. For `run` and `exec`, the options end at the image or container. */
export function readDocker({ program, args }: Pick<Call, 'program' | 'args'>) {
  const next = (words: string[]) => readOptions(words, CONTAINER_OPTIONS, { untilOperand: true });
  let outer = next(args);
  const compose = program.endsWith('compose') || outer.operands[0] === 'compose';
  if (/^(?:compose|container)$/.test(outer.operands[0] ?? '')) outer = next(outer.operands.slice(1));
  const [action = '', ...rest] = outer.operands;
  const options = /^(?:run|exec|create)$/.test(action)
    ? next(rest)
    : readOptions(rest, '-t -s -u -p --time --timeout --signal --filter --scale --rmi --password --username');
  return { compose, outer, action, options };
}

/** A source that is a plain name is a volume. */
function mountsOf(call: Call, options: Options): Mounted | undefined {
  const field = (mount: string, name: RegExp) =>
    mount
      .split(',')
      .find((it) => name.test(it))
      ?.replace(name, '');
  const mounts = [
    ...options.all('-v', '--volume').map((volume) => volume.split(':')),
    ...options.all('--mount').map((it) => [field(it, /^(?:source|src)=/), field(it, /^(?:target|dst|destination)=/)]),
  ].flatMap(([source, target]) => (source && target ? { source, target: target.replace(/\/$/, '') } : []));
  if (mounts.length === 0) return undefined;
  const deepestFirst = mounts.slice(0, 50).sort((a, b) => b.target.length - a.target.length);
  return (path) => {
    const mount = deepestFirst.find(({ target }) => isWithin(path, target));
    if (!mount) return undefined;
    const { source, target } = mount;
    return /^\w[\w.-]*$/.test(source)
      ? { path, on: `volume ${source}` }
      : { path: call.resolve(source + path.slice(target.length)), on: call.scope.on };
  };
}

const docker: Program = (call) => {
  const { action, options } = readDocker(call);
  const [target = '', ...command] = options.operands;
  if (action === 'run' || action === 'exec') {
    options.all('--env-file').forEach(call.read);
    const { env } = splitEnvironment(options.all('-e', '--env'));
    const detached = options.has('-d', '--detach');
    const words = [...options.all('--entrypoint'), ...command];
    if (words[0] && !words[0].startsWith('-'))
      call.start(words, {
        on: `container ${action === 'exec' ? target : (options.get('--name') ?? `of ${target}`)}`,
        env,
        cwd: options.get('-w', '--workdir'),
        aside: detached,
        passing: options.has('--rm') && !detached,
        mounted: mountsOf(call, options),
      });
    else call.opaque(`what the container ${target} ran`);
  } else if (/^(?:pull|push|login)$/.test(action)) {
    const registry = /^([^/.]+\.[^/]+|localhost[^/]*)\//.exec(action === 'login' ? `${target}/` : target)?.[1];
    if (registry) call.reach(registry);
    else call.install();
  } else if (action === 'cp') copyOut(call, options.operands);
  else if (/^(?:build|buildx|up)$/.test(action)) call.opaque(`what ${call.program} ${action} ran`);
};

/** `cp` between this machine and a container, a pod or a bucket. */
export function copyOut(call: Call, [from = '', to = '']: string[]): void {
  if (!from.includes(':')) call.read(from);
  else if (!to.includes(':')) {
    const path = /(?:^\.|\/)$/.test(to) ? `${to}/${from.split(/[/:]/).at(-1)}` : to;
    call.write(path, { how: 'copied', content: { ...call.stdout, files: [from] } });
  }
}

export const CONTAINERS = tableOf({ 'docker podman nerdctl docker-compose podman-compose': docker });
