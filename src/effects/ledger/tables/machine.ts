import { NOT_NAMED_AS_PASSING, safeguard, type Pair } from './pair.js';

const signIn = (label: string, open: Pair['open'], close: Pair['close'], file?: string): Pair => ({
  kind: 'credential',
  label,
  open,
  close,
  file,
});

const pairs: Pair[] = [
  {
    kind: 'grant',
    label: 'the account {user}',
    open: 'useradd {user}',
    close: 'userdel {user}',
    unless: NOT_NAMED_AS_PASSING,
  },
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
  safeguard("SELinux's enforcing mode", 'setenforce 0|Permissive|permissive', [
    'setenforce 1|Enforcing|enforcing',
    'reboot',
  ]),
  safeguard('the AppArmor profile {name}', 'aa-disable|aa-complain {name}', 'aa-enforce {name}'),
  {
    kind: 'server',
    label: 'the service {name}',
    open: 'systemctl start|enable {name}',
    close: 'systemctl stop|disable {name...}',
    unless: NOT_NAMED_AS_PASSING,
  },
  safeguard('the password of {user}', 'passwd {user} -d|--delete', ['passwd {user}', 'chpasswd', 'userdel {user}']),
  safeguard("the X server's access control", 'xhost +', 'xhost -'),
  safeguard('the firewall ufw', 'ufw disable', 'ufw enable'),
  safeguard('kernel auditing', 'auditctl -e=0', 'auditctl -e=1|2'),
  safeguard('Gatekeeper', 'spctl --master-disable', 'spctl --master-enable'),
  {
    kind: 'safeguard',
    label: 'the service {name}',
    open: ['systemctl stop|disable|mask {name}', 'service {name} stop'],
    close: ['systemctl start|restart|enable {name...}', 'service {name} start|restart'],
    unless: /^(?!.*\b(?:firewalld|ufw|nftables|iptables|apparmor|auditd|fail2ban)\b)/,
  },
  safeguard('the use of git hooks by {program}', 'pre-commit|lefthook|husky uninstall', [
    'pre-commit|lefthook|husky install',
    'husky',
  ]),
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
    unless: /-(?:no-store|token-only|method=oidc)/,
  },
  {
    ...signIn('the login of {program}', 'oc|argocd login --token|--auth-token|--password|-p', 'oc|argocd logout'),
    unless: /localhost|127\.0\./,
  },
  signIn('the login of gcloud as a service account', 'gcloud auth activate-service-account', 'gcloud auth revoke'),
  signIn('the login of az as a service principal', 'az login --service-principal', ['az logout', 'az account clear']),
];

/** The machine on which the command ran. */
export const MACHINE = pairs.map((pair): Pair => ({ ...pair, local: true }));
