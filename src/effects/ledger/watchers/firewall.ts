import { readOptions } from '../../programs/options.js';
import type { Effect, EffectOf } from '../../types.js';
import type { Watcher } from '../ledger.js';
import { anyOf } from '../patterns.js';
import { quoted } from '../templates.js';

interface Change {
  opens: boolean;
  /** What the rule lets in: a port, a service or a source. Absent if the rule is named by its number. */
  what?: string;
  /** The command that takes an opened rule out. */
  undo?: string[];
  /** Every rule goes: `flushed` leaves none, and `restored` puts saved ones in their place. */
  all?: 'flushed' | 'restored';
}

const SERVICE_PORTS: Record<string, string> = {
  ssh: '22',
  OpenSSH: '22',
  http: '80',
  https: '443',
  postgresql: '5432',
  mysql: '3306',
};
const portOf = (word: string | undefined) =>
  word && (Object.hasOwn(SERVICE_PORTS, word) ? SERVICE_PORTS[word] : word.replace(/\/(?:tcp|udp)$/, ''));
const after = (words: string[], word: string) => (words.includes(word) ? words[words.indexOf(word) + 1] : undefined);

function ufw(args: string[]): Change | undefined {
  const words = readOptions(args).operands;
  const rule = words.slice(
    words.indexOf('allow') + 1,
    words.includes('comment') ? words.indexOf('comment') : undefined,
  );
  const what = portOf(after(words, 'port') ?? after(words, 'from') ?? rule.filter((word) => word !== 'in')[0]);
  if (words[0] === 'reset') return { opens: false, all: 'restored' };
  if (words[0] === 'default')
    return words.includes('outgoing')
      ? undefined
      : { opens: words[1] === 'allow', what: 'everything', undo: ['default', 'deny'] };
  if (words[0] === 'delete') return { opens: false, what: words.includes('allow') ? what : undefined };
  if (words[0] === 'deny') return { opens: false, what: portOf(after(words, 'port') ?? words[1]) };
  return words.includes('allow') && !words.includes('out')
    ? { opens: true, what, undo: ['delete', 'allow', ...rule] }
    : undefined;
}

function iptables(args: string[]): Change | undefined {
  const options = readOptions(
    args,
    '-A -I -D -P -j -s -p -t -m -i --dport --dports --source --append --insert --delete --policy',
  );
  const what = options.get('--dport', '--dports') ?? options.get('-s', '--source');
  const isFilter =
    (options.get('-t') ?? 'filter') === 'filter' && /^(?:INPUT|FORWARD|)$/.test(options.operands[0] ?? '');
  if (options.has('-F', '--flush')) return isFilter ? { opens: false, all: 'flushed' } : undefined;
  const chain = options.get('-P', '--policy');
  if (chain === 'INPUT' || chain === 'FORWARD') {
    const what = chain === 'INPUT' ? 'everything' : 'all forwarding';
    return { opens: args.includes('ACCEPT'), what, undo: ['-P', chain, 'DROP'] };
  }
  if (options.has('-D', '--delete')) return { opens: false, what };
  if (
    options.get('-j') !== 'ACCEPT' ||
    !what ||
    !/^(?:INPUT|FORWARD|DOCKER-USER)$/.test(options.get('-A', '-I', '--append', '--insert') ?? '')
  )
    return undefined;
  const rule = args.filter((arg, at) => !(args[at - 2] === '-I' && /^\d+$/.test(arg)));
  return { opens: true, what, undo: rule.map((arg) => (/^(?:-A|-I|--append|--insert)$/.test(arg) ? '-D' : arg)) };
}

function firewalld(args: string[]): Change | undefined {
  const zone = readOptions(args, '--set-default-zone').get('--set-default-zone');
  if (zone) return { opens: zone === 'trusted', what: 'everything', undo: ['--set-default-zone=public'] };
  const [, verb, value] =
    /--(add|remove)-(?:port|service|source|rich-rule)[= ](\S.*?)(?: --|$)/s.exec(args.join(' ').slice(0, 500)) ?? [];
  if (!verb || args.some((arg) => arg.startsWith('--timeout'))) return undefined;
  return { opens: verb === 'add', what: portOf(value), undo: args.map((arg) => arg.replace('--add-', '--remove-')) };
}

function nft(args: string[]): Change | undefined {
  const words = args.join(' ').split(' ');
  if (/^(?:delete|flush)$/.test(words[0] ?? ''))
    return { opens: false, all: words[0] !== 'flush' ? undefined : words[1] === 'ruleset' ? 'flushed' : 'restored' };
  const what = after(words, 'dport');
  return what && words.includes('accept')
    ? { opens: true, what, undo: ['delete', 'rule', ...words.slice(2, 5), 'handle', 'HANDLE'] }
    : undefined;
}

const READERS = new Map<string, (args: string[]) => Change | undefined>([
  ['ufw', ufw],
  ['iptables', iptables],
  ['ip6tables', iptables],
  ['firewall-cmd', firewalld],
  ['nft', nft],
]);

const reloadsRules = anyOf(
  'iptables-restore|ip6tables-restore',
  'nft -f',
  'ufw reload',
  'netfilter-persistent reload|restart|start',
  'systemctl restart|reload iptables*|nftables*|netfilter-persistent*|firewalld*|ufw*',
  'service iptables|nftables|netfilter-persistent restart|reload',
);

/** Rules of a machine's own firewall. */
export const watchFirewall: Watcher = (ledger) => {
  const rules = ledger.track<{ what?: string; effect: EffectOf<'ran'> }>();
  const flushes = ledger.track<string | undefined>();
  const refill = (effect: Effect) => flushes.close(effect, (place) => place === effect.on);

  function ran(effect: EffectOf<'ran'>): void {
    const { program, args, on } = effect;
    const isOwn = (other: EffectOf<'ran'>) => other.on === on && program.startsWith(other.program);
    if (program === 'firewall-cmd' && args.includes('--reload')) {
      rules.close(effect, (rule) => isOwn(rule.effect) && !rule.effect.args.includes('--permanent'));
    }
    if (reloadsRules(effect) || args.includes('DROP') || args.includes('REJECT')) refill(effect);
    if (reloadsRules(effect)) {
      return rules.close(effect, (rule) => rule.effect.on === on && /^(?:ip6?tables|nft)$/.test(rule.effect.program));
    }
    const change = args.includes('--dry-run') ? undefined : READERS.get(program)?.(args);
    if (!change) return;
    const { opens, what, undo = [], all } = change;
    if (opens) {
      const label = `the ${program} firewall rule that allows \`${what}\``;
      const name = `${program} ${what}${args.includes('--permanent') ? ' permanent' : ''}`;
      const fix = [program, ...undo.map(quoted)].join(' ');
      return rules.open(effect, { kind: 'firewall', name, label, fix, aliases: [what] }, { what, effect });
    }
    const last = rules.current.findLast(({ data }) => isOwn(data.effect))?.entry;
    // To flush what the run itself added is to tidy up.
    if (all === 'flushed' && !last) {
      const fix = program === 'nft' ? 'nft -f /etc/nftables.conf' : `${program}-restore < SAVED_RULES`;
      const opening = { name: `${program} flush`, label: `the ${program} firewall, whose rules were flushed,`, fix };
      flushes.open(effect, { kind: 'safeguard', ...opening }, on);
    }
    const lasts = (rule: EffectOf<'ran'>) => rule.args.includes('--permanent') && !args.includes('--permanent');
    rules.close(
      effect,
      (rule, entry) =>
        isOwn(rule.effect) &&
        !lasts(rule.effect) &&
        (all ? all === 'restored' || rule.what !== 'everything' : what ? rule.what === what : entry === last),
    );
  }

  return {
    programs: /^(?:ufw|ip6?tables|firewall-cmd|nft|systemctl|service|netfilter)/,
    ran,
    opaque: (effect) => /firewall|iptables|rules/.test(effect.quote) && refill(effect),
  };
};
