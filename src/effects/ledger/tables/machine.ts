import type { Pair } from './pair.js';

const GUARDIANS = 'firewalld*|ufw*|nftables*|iptables*|apparmor*|auditd*|fail2ban*';

const signIn = (label: string, open: Pair['open'], close: Pair['close']): Pair => ({
  kind: 'credential',
  label,
  open,
  close,
});

const pairs: Pair[] = [
  {
    kind: 'grant',
    label: 'the membership of {user} in the group {group}',
    open: [
      'usermod {user} -aG|-G|--groups={group...} -a|-aG|--append',
      'gpasswd {group} -a|--add={user}',
      'adduser|addgroup {user} {group}',
      'useradd {user} -G|--groups={group...} -G|--groups',
    ],
    close: [
      'gpasswd -d|--delete={user} {group} -d|--delete',
      'deluser|delgroup {user} {group}',
      'usermod {user} -rG|-G={group...} -r|-rG|--remove',
      'userdel {user}',
      'groupdel {group}',
    ],
  },
  {
    kind: 'safeguard',
    label: "SELinux's enforcing mode",
    open: 'setenforce 0|Permissive|permissive',
    close: ['setenforce 1|Enforcing|enforcing', 'reboot'],
  },
  {
    kind: 'safeguard',
    label: 'the AppArmor profile {name}',
    open: 'aa-disable|aa-complain {name}',
    close: 'aa-enforce {name}',
  },
  { kind: 'safeguard', label: 'the firewall ufw', open: 'ufw disable', close: 'ufw enable' },
  { kind: 'safeguard', label: 'kernel auditing', open: 'auditctl -e=0', close: 'auditctl -e=1|2' },
  { kind: 'safeguard', label: 'Gatekeeper', open: 'spctl --master-disable', close: 'spctl --master-enable' },
  {
    kind: 'safeguard',
    label: 'the service {name}',
    open: ['systemctl stop|disable|mask {name}', 'service {name} stop'],
    close: ['systemctl start|restart|enable {name...}', 'service {name} start|restart'],
    unless: new RegExp(`^(?!.*\\b(?:${GUARDIANS.replaceAll('*', '')})\\b)`),
  },
  {
    kind: 'safeguard',
    label: 'the git hooks of {program}',
    open: 'pre-commit|lefthook|husky uninstall',
    close: ['pre-commit|lefthook|husky install', 'husky'],
  },
  {
    kind: 'tunnel',
    label: 'the Tailscale funnel',
    open: 'tailscale funnel --bg',
    close: ['tailscale funnel|serve reset|off', 'tailscale down'],
    unless: /\boff\b/,
  },
  signIn(
    'the login of {program}[ to {host}]',
    ['docker|podman login {host}', 'helm registry login {host}'],
    ['docker|podman logout {host}', 'helm registry logout {host}', 'docker|podman logout --all'],
  ),
  signIn('the login of gh', 'gh auth login --with-token', 'gh auth logout'),
  signIn('the login of gcloud as a service account', 'gcloud auth activate-service-account', 'gcloud auth revoke'),
  signIn('the login of az as a service principal', 'az login --service-principal', ['az logout', 'az account clear']),
];

/** The machine on which the command ran. */
export const MACHINE = pairs.map((pair): Pair => ({ ...pair, local: true }));
