import { isUrl } from '../hosts.js';
import type { Call } from '../shell/call.js';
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

const docker: Program = (call) => {
  const { action, options } = readDocker(call);
  const [target = '', ...command] = options.operands;
  if (action === 'run' || action === 'exec') {
    options.all('--env-file').forEach(call.read);
    const { env } = splitEnvironment(options.all('-e', '--env'));
    const words = [...options.all('--entrypoint'), ...command];
    if (words[0] && !words[0].startsWith('-'))
      call.start(words, {
        on: `container ${options.get('--name') ?? target}`,
        env,
        aside: options.has('-d', '--detach'),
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
function copyOut(call: Call, [from = '', to = '']: string[]): void {
  if (!from.includes(':')) call.read(from);
  else if (!to.includes(':')) {
    const path = /(?:^\.|\/)$/.test(to) ? `${to}/${from.split(/[/:]/).at(-1)}` : to;
    call.write(path, { how: 'copied', content: { ...call.stdout, files: [from] } });
  }
}

const SWITCHES =
  /^--(?:no-.*|quiet|yes|force|all|all-namespaces|recursive|debug|wait|overwrite|ignore-not-found|dry-?run|only-show-errors|rm|stdin|tty|silent|paginate|allow-write|allow-unauthenticated|permanent|with-decryption|async|now|global|local|raw|flatten|minify|publicly-accessible|delete|append|remove|remove-home)$/;

export const isSwitch = (flag: string): boolean => SWITCHES.test(flag);

/** Reads the command line of a cloud's or a cluster's client. */
export const readClient = (args: string[]): Options =>
  readOptions(args, '-n -o -f -F -l -c -g -p -R -X -H -t -u -b', { switches: SWITCHES });

/** A client whose host is in its own settings, unless a flag or a variable gives it. */
const client: Program = (call) => {
  const options = readClient(call.args);
  const [first = '', second = ''] = options.operands;
  if (/^(?:config|configure|version|help|completion|fmt|validate|lint|template|kustomize|)$/.test(first)) return;
  const url = options.get('--endpoint-url', '--server', '--address', '--hostname') ?? call.env.VAULT_ADDR;
  call.reach(url && (isUrl(url) || options.has('--hostname')) ? url : undefined);
  if (/^(?:kubectl|oc)$/.test(call.program))
    for (const path of options.all('-f', '--filename')) call.feed(isUrl(path) ? call.stdout : call.read(path));
  for (const arg of call.args) if (arg.startsWith('file://')) call.feed(call.read(arg.slice('file://'.length)));
  const keyFile = /^iam service-accounts keys create (\S+)|^env pull ?(\S*)/.exec(options.operands.join(' '));
  if (keyFile) call.write(keyFile[1] ?? (keyFile[2] || '.env.local'), { content: call.stdout });
  if (first === 'cp' || second === 'cp') copyOut(call, options.operands.slice(first === 'cp' ? 1 : 2));
  if (options.beforeDashes !== undefined && /^(?:exec|run)$/.test(first)) {
    const on = /^(?:kubectl|oc)$/.test(call.program) ? `pod ${second}` : undefined;
    call.start(options.operands.slice(options.beforeDashes), { on });
  }
};

const gh: Program = (call) => {
  const options = readClient(call.args);
  if (options.operands.length === 0 || /^(?:help|config|alias)$/.test(options.operands[0]!)) return;
  const url = options.operands[0] === 'api' ? options.operands.find(isUrl) : undefined;
  call.reach(url ?? options.get('--hostname') ?? call.env.GH_HOST ?? 'api.github.com');
  options.all('--body-file', '--input').forEach(call.read);
  if (options.operands[0] === 'gist')
    options.operands
      .slice(2)
      .filter((word) => word.includes('.'))
      .forEach(call.read);
};

export const SERVICES = tableOf({
  'docker podman nerdctl docker-compose podman-compose': docker,
  'kubectl oc helm aws gcloud gsutil az doctl hcloud flyctl fly heroku vercel terraform tofu vault op doppler aws-vault glab ngrok cloudflared':
    client,
  gh,
});
