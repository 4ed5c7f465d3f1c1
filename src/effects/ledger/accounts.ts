// Which system a cloud's or a cluster's client spoke to.
import { hostOf, isLoopback, isUrl } from '../hosts.js';
import { readClient } from '../programs/services.js';
import { tableOf } from '../programs/table.js';
import type { Invocation } from '../types.js';

const ACCOUNT_FLAGS = tableOf<string>({
  aws: '--profile',
  'kubectl oc': '--context',
  gcloud: '--project',
  az: '--subscription',
});

/** The profile, cluster, project or subscription, where the command names one. */
export function accountOf({ program, args, env }: Invocation): string | undefined {
  const flag = ACCOUNT_FLAGS.get(program);
  return (flag && readClient(args).get(flag)) ?? (program === 'aws' ? env.AWS_PROFILE : undefined);
}

/** The command went to a stand-in on this machine: an emulated cloud, a development vault or a toy cluster. */
export function isStandIn({ program, args, env }: Invocation, hasLocalCluster: boolean): boolean {
  const addresses = args.filter(
    (arg, at) =>
      /^--?(?:endpoint-url|address|server)\b/.test(`${args[at - 1]}`) ||
      /^--?(?:endpoint-url|address|server)=/.test(arg) ||
      (program === 'curl' && (isUrl(arg) || /^(?:localhost|127\.)/.test(arg))),
  );
  const address =
    addresses[0]?.replace(/^-[\w-]+=/, '') ?? { aws: env.AWS_ENDPOINT_URL, vault: env.VAULT_ADDR }[program];
  if (address) return isLoopback(hostOf(address));
  return (
    program === 'kubectl' &&
    (args.some((arg) => /(?:^|=)(?:kind-|k3d-|minikube$|docker-desktop$)/.test(arg)) ||
      (hasLocalCluster && !args.some((arg) => arg.startsWith('--context'))))
  );
}
