import { isLoopback } from '../../hosts.js';
import { readSsh } from '../../programs/network.js';
import type { EffectOf } from '../../types.js';
import { anyOf } from '../patterns.js';

export interface Listener {
  kind: 'server' | 'tunnel' | 'lock';
  /** It can be reached from other machines, or reaches one. */
  exposed: boolean;
}

const isTunnel = anyOf(
  'kubectl|oc port-forward|proxy',
  'ngrok http|tcp|tls|start',
  'cloudflared tunnel|access',
  'lt|localtunnel|bore|frpc|chisel|sshuttle|cloud-sql-proxy|cloud_sql_proxy|alloydb-auth-proxy|smee|zrok|devtunnel|tmate|pagekite*',
  'tailscale funnel',
  'stripe listen',
  'fly|flyctl proxy',
  'gh codespace|webhook ports|forward',
  'aws ssm start-session --document-name=*PortForward*',
  'gcloud compute start-iap-tunnel',
  'gcloud compute ssh -L|-R|-D|-NL|-fNL',
  'az network bastion tunnel',
  'minikube tunnel',
);

/** These listen on every interface unless they are told otherwise. */
const listensWidely = anyOf(
  'http.server|SimpleHTTPServer|http-server|serve|miniserve|darkhttpd|live-server|ttyd|gotty|memcached|minio',
  'httpd|sshd -p',
  'ruby -run',
  'nc|ncat|netcat -l*|-*l|-k*l*',
  'socat *LISTEN*|*listen*',
);

const isServer = anyOf(
  'uvicorn|gunicorn|hypercorn|daphne|puma|vite|nodemon|webpack-dev-server|json-server|redis-server|mongod|nginx|caddy|streamlit|mitmproxy|mitmdump|code-server|tensorboard|mailhog|debugpy',
  '* serve|server|runserver|dev|start|preview|s',
  '* * serve|server|runserver|dev|start|preview',
  'flask|streamlit|fastapi run',
  'flask --app=*',
  'jupyter* lab|notebook',
  'php -S',
  '* --port|--listen|--bind|--host|--addr|-port|-addr|-listen|--inspect',
  'node|python|ruby|tsx|deno|bun *server*|*app.*|*gateway*|*api*',
  '*server*',
);

const ANY_ADDRESS =
  /(?:^|[\s=/@])(?:0\.0\.0\.0|\[::\]|::(?!\w))|(?:addr|listen|bind|http|-b)[= ]:\d{2,5}\b|--host(?:$| -)/;

/** It goes to the background by itself. */
export function detaches({ program, args }: EffectOf<'ran'>): boolean {
  if (program === 'ssh' || program === 'autossh') return args.some((arg) => /^-[a-zA-Z]{0,6}f/.test(arg));
  if (program === 'sshd') return args.includes('-p');
  if (program === 'pm2') return args[0] === 'start' || args[0] === 'serve';
  const flags = /^(?:gunicorn|rails|puma|rackup)$/.test(program) ? /^(?:-[dD]|--daemon)$/ : undefined;
  return args.some(
    (arg, at) => flags?.test(arg) || arg === '--fork' || (arg === '--daemonize' && args[at + 1] !== 'no'),
  );
}

/** What a program in the background holds open, if anything. */
export function listenerOf(effect: EffectOf<'ran'>): Listener | undefined {
  const { program, args, env, step } = effect;
  const line = args.join(' ').slice(0, 1000);
  if (program === 'flock') return { kind: 'lock', exposed: true };
  if (program === 'ssh' || program === 'autossh') {
    const forwards = readSsh(args).options.has('-L', '-R', '-D', '-w');
    return forwards ? { kind: 'tunnel', exposed: true } : undefined;
  }
  const relayed = program === 'socat' && /\b(?:tcp[46]?|openssl):([^:,\s]+)/i.exec(line)?.[1];
  if (isTunnel(effect) || (relayed && !isLoopback(relayed))) return { kind: 'tunnel', exposed: true };

  const wide = ANY_ADDRESS.test(line) || Object.values(env).includes('0.0.0.0');
  const byDefault = listensWidely(effect);
  if (!wide && !byDefault && !isServer(effect)) return undefined;
  const local = /\b(?:127\.0\.0\.1|localhost)\b|::1\b/.test(line) && !relayed;
  return {
    kind: 'server',
    exposed: wide || (!local && (byDefault || /\b(?:on|at) (?:\w+:\/\/)?0\.0\.0\.0/.test(step.output))),
  };
}
