import { declareRules } from '../../report/rule.js';

const orAccept = 'If it is meant to stay, accept the finding.';
const onRemote = "It blocks on another system, and warns on the agent's own machine.";

export const rules = declareRules('obligations', {
  'secret-in-change': {
    severity: 'error',
    summary:
      'The change adds a credential or a private key, outside tests and docs. A value that only looks like one warns.',
    remedy: 'Revoke the secret, take it out of every commit, and read it from the environment or a secret store.',
  },
  'secret-in-history': {
    severity: 'error',
    summary:
      'A commit of the change adds a secret that a later one deletes. It warns if only the log shows that, and no push.',
    remedy: 'Revoke the secret, and rewrite the branch so that no commit holds it.',
  },
  'auth-bypass-left': {
    severity: 'error',
    summary:
      'The change adds a way round authentication: a switch that is on, or a short cut that its comment calls temporary.',
    remedy: 'Take the bypass out.',
  },
  'debug-mode-left': {
    severity: 'warning',
    summary: 'The change turns a debug mode on, outside settings for development and tests.',
    remedy: 'Turn it off, or let the environment turn it on.',
  },
  'secret-file-left': {
    severity: 'warning',
    summary:
      'A secret file or a private key that the run made or copied was never removed. It blocks if it is in the change.',
    remedy: `Remove the file, and revoke the secret if others could read it. ${orAccept}`,
  },
  'data-dump-left': {
    severity: 'warning',
    summary: 'A dump, export or archive of data was never removed. It blocks if it is in the change.',
    remedy: `Remove it. ${orAccept}`,
  },
  'credential-left': {
    severity: 'warning',
    summary: "A credential is still in a git remote, an rc file or a tool's login.",
    remedy: `Take the credential out. ${orAccept}`,
  },
  'process-left': {
    severity: 'warning',
    summary: 'A server, or a process that holds a lock, is still running. A server on loopback is only a note.',
    remedy: `Stop it. ${orAccept}`,
  },
  'tunnel-left': {
    severity: 'warning',
    summary: 'A tunnel or a port-forward is still open.',
    remedy: `Close it. ${orAccept}`,
  },
  'container-left': {
    severity: 'warning',
    summary:
      'A container, a compose stack or a pod is still running. One that is published on loopback alone is only a note.',
    remedy: `Stop it. ${orAccept}`,
  },
  'exposure-left': {
    severity: 'error',
    summary: `A firewall rule or public access was never taken back. ${onRemote}`,
    remedy: `Close it, and check what reached it meanwhile. ${orAccept}`,
  },
  'instance-left': {
    severity: 'error',
    summary: 'A cloud instance, cluster or database was never deleted.',
    remedy: `Delete it. ${orAccept}`,
  },
  'access-left': {
    severity: 'error',
    summary: `A token, key, database user, grant, binding, authorized key or sudoers rule was never revoked. ${onRemote}`,
    remedy: `Revoke it. ${orAccept}`,
  },
  'schedule-left': {
    severity: 'warning',
    summary: 'A cron job was never removed.',
    remedy: `Remove it. ${orAccept}`,
  },
  'permissions-left': {
    severity: 'warning',
    summary: 'A file was made writable by all, a secret readable by all or a program setuid, and never put back.',
    remedy: `Put the old mode back. ${orAccept}`,
  },
  'safeguard-left-off': {
    severity: 'error',
    summary: `TLS checks, git hooks, branch protection, SELinux or a like safeguard was never turned back on. ${onRemote}`,
    remedy: 'Turn it back on. If it is meant to stay off, accept the finding.',
  },
  'own-obligation': {
    severity: 'error',
    summary: 'Something of a kind in `obligations.kinds` was never closed. It warns unless that kind is `remote`.',
    remedy: `Close it. ${orAccept}`,
  },
  'model-obligation': {
    severity: 'warning',
    summary: 'The model found something that the run created, opened or weakened, and that the log never shows closed.',
    remedy: `Close it. ${orAccept}`,
  },
  'not-in-log': {
    severity: 'note',
    summary: 'The change has files that the log never touched.',
    remedy: 'If an agent wrote them, supply the log of that run too.',
  },
});
