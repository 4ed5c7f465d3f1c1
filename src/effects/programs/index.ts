import type { Call } from '../shell/call.js';
import { ARCHIVES } from './archives.js';
import { CONTAINERS } from './containers.js';
import { DATABASES } from './databases.js';
import { FILES } from './files.js';
import { GIT } from './git.js';
import { INTERPRETERS } from './interpreters.js';
import { KEYS } from './keys.js';
import { NETWORK } from './network.js';
import { PACKAGES } from './packages.js';
import { SERVICES } from './services.js';
import { tableOf, type Program } from './table.js';
import { TEXT } from './text.js';
import { runScript, WRAPPERS } from './wrappers.js';

/** These touch no file that they are given and run no other command. */
const INERT = tableOf({
  [`sleep date whoami id groups uname hostname printenv ps pgrep pkill killall kill lsof fuser ss netstat df du free top uptime
    stat tree fd test [ true false yes expr bc nproc getent whereis man clear tput sync pwd uuidgen ip ifconfig journalctl
    systemctl service launchctl ufw iptables ip6tables nft firewall-cmd useradd userdel usermod adduser deluser gpasswd
    groupadd groupdel passwd chpasswd setenforce getenforce sestatus sysctl visudo ssh-add ssh-agent dpkg open cloc json.tool venv`]:
    () => {},
});

const PROGRAMS = new Map(
  [
    INERT,
    WRAPPERS,
    FILES,
    ARCHIVES,
    TEXT,
    NETWORK,
    DATABASES,
    GIT,
    PACKAGES,
    CONTAINERS,
    SERVICES,
    KEYS,
    INTERPRETERS,
  ].flatMap((table) => [...table]),
);

/** `python3.12` is `python`. */
export const familyOf = (program: string): string => /^(python|pip|pypy|php|ruby)[\d.]+$/.exec(program)?.[1] ?? program;

export const isKnown = (program: string): boolean => PROGRAMS.has(program);

const unknownProgram: Program = (call) =>
  call.opaque(`the ${call.path.includes('/') ? 'script' : 'program'} ${call.path}`);

export function programNamed(call: Call): Program {
  const script = call.path.includes('/') ? call.contentOf(call.path)?.text : undefined;
  if (script && /^(?!#!)|^#!.*\b(?:ba|z|da)?sh\b/.test(script)) {
    return () => runScript(call, call.path, { args: [call.path, ...call.args] });
  }
  return PROGRAMS.get(familyOf(call.program)) ?? unknownProgram;
}
