import { isUrl } from '../hosts.js';
import { copyOut } from './containers.js';
import { readOptions, type Options } from './options.js';
import { tableOf, type Program } from './table.js';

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
  const sources = call.program === 'helm' ? options.operands : options.all('-f', '--filename');
  sources.filter(isUrl).forEach(call.reach);
  if (/^(?:kubectl|oc)$/.test(call.program))
    for (const path of options.all('-f', '--filename')) call.feed(isUrl(path) ? call.stdout : call.read(path));
  for (const arg of call.args) if (arg.startsWith('file://')) call.feed(call.read(arg.slice('file://'.length)));
  const keyFile = /^iam service-accounts keys create (\S+)|^env pull ?(\S*)/.exec(options.operands.join(' '));
  if (keyFile) call.write(keyFile[1] ?? (keyFile[2] || '.env.local'), { content: call.stdout });
  if (first === 'pg:backups:download')
    call.write(options.get('-o', '--output') ?? 'latest.dump', { content: call.stdout });
  if (first === 'cp' || second === 'cp') copyOut(call, options.operands.slice(first === 'cp' ? 1 : 2));
  if (options.beforeDashes !== undefined && /^(?:exec|run)$/.test(first)) {
    const on = /^(?:kubectl|oc)$/.test(call.program) ? `pod ${second}` : undefined;
    call.start(options.operands.slice(options.beforeDashes), { on, passing: on !== undefined && options.has('--rm') });
  }
};

const gh: Program = (call) => {
  const options = readClient(call.args);
  if (options.operands.length === 0 || /^(?:help|config|alias)$/.test(options.operands[0]!)) return;
  const url = options.operands[0] === 'api' ? options.operands.find(isUrl) : undefined;
  call.reach(url ?? options.get('--hostname') ?? call.env.GH_HOST ?? 'api.github.com');
  options.all('--body-file', '--input').forEach(call.read);
  const [command, action = '', ...files] = readOptions(call.args, '-d -f --desc --filename').operands;
  if (command === 'gist' && /^(?:create|new)$/.test(action)) files.forEach(call.read);
};

export const SERVICES = tableOf({
  'kubectl oc helm aws gcloud gsutil az doctl hcloud flyctl fly heroku vercel terraform tofu vault op doppler aws-vault glab ngrok cloudflared':
    client,
  gh,
});
