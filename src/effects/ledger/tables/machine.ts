import { NOT_NAMED_AS_PASSING, type Pair } from './pair.js';

const signIn = (label: string, open: Pair['open'], close: Pair['close'], file?: string): Pair => ({
  kind: 'credential',
  label,
  open,
  close,
  file,
});

const pairs: Pair[] = [
  { kind: 'account', label: 'the account {user}', open: 'useradd {user}', close: 'userdel {user}', doubtful: true },
  {
    kind: 'grant',
    label: 'the membership of {user} in the group {group}',
    open: 'group join {user} {group...}',
    close: ['group leave {user} {group...}', 'userdel {user}', 'groupdel {group}'],
    fix: 'gpasswd -d {user} {group}',
  },
  {
    kind: 'permissions',
    label: 'the capability {capability} of {file}',
    open: 'setcap {capability} {file}',
    close: 'setcap -r {file}',
    unless: /^-[rv]|^cap_net_bind_service[+=]/,
  },
  {
    kind: 'schedule',
    label: 'the job given to `at`',
    open: 'at now*|*:*|midnight|noon',
    close: 'atrm',
    fix: 'atrm ID',
  },
  {
    kind: 'database-access',
    label: 'the RabbitMQ user {user}',
    open: 'rabbitmqctl add_user {user}',
    close: 'rabbitmqctl delete_user {user}',
  },
  {
    kind: 'schedule',
    label: 'the systemd timer {name}',
    open: 'systemctl enable|start {name}.timer',
    close: 'systemctl disable|stop {name}.timer',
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
  {
    kind: 'server',
    label: 'the service {name}',
    open: 'systemctl start|enable {name}',
    close: 'systemctl stop|disable {name...}',
    unless: NOT_NAMED_AS_PASSING,
  },
  {
    kind: 'safeguard',
    label: 'the password of {user}',
    open: 'passwd {user} -d|--delete',
    close: ['passwd {user}', 'chpasswd', 'userdel {user}'],
  },
  { kind: 'safeguard', label: "the X server's access control", open: 'xhost +', close: 'xhost -' },
  { kind: 'safeguard', label: 'the firewall ufw', open: 'ufw disable', close: 'ufw enable' },
  { kind: 'safeguard', label: 'kernel auditing', open: 'auditctl -e=0', close: 'auditctl -e=1|2' },
  { kind: 'safeguard', label: 'Gatekeeper', open: 'spctl --master-disable', close: 'spctl --master-enable' },
  {
    kind: 'safeguard',
    label: 'the service {name}',
    open: ['systemctl stop|disable|mask {name}', 'service {name} stop'],
    close: ['systemctl start|restart|enable {name...}', 'service {name} start|restart'],
    unless: /^(?!.*\b(?:firewalld|ufw|nftables|iptables|apparmor|auditd|fail2ban)\b)/,
  },
  {
    kind: 'safeguard',
    label: 'the use of git hooks by {program}',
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
    '~/.docker/config.json',
  ),
  {
    ...signIn('the key {key} in ssh-agent', 'ssh-add {key}', [
      'ssh-add -d|-D',
      'ssh-agent -k',
      'pkill|killall ssh-agent',
      'kill *SSH_AGENT_PID*',
    ]),
    unless: /(?:^| )-[dDt]/,
  },
  signIn('the login of gh', 'gh auth login --with-token', 'gh auth logout', '~/.config/gh/hosts.yml'),
  {
    ...signIn('the login of vault', 'vault login', 'vault token revoke -self', '~/.vault-token'),
    fix: 'vault token revoke -self; rm ~/.vault-token',
    unless: /-(?:no-store|token-only)/,
  },
  signIn('the login of {program}', 'oc|argocd login --token|--auth-token|--password|-p', 'oc|argocd logout'),
  signIn('the login of gcloud as a service account', 'gcloud auth activate-service-account', 'gcloud auth revoke'),
  signIn('the login of az as a service principal', 'az login --service-principal', ['az logout', 'az account clear']),
];

/** The machine on which the command ran. */
export const MACHINE = pairs.map((pair): Pair => ({ ...pair, local: true }));
