import { posix } from 'node:path';
import { hostOf, isUrl, remoteHostOf } from '../hosts.js';
import { baseName } from '../paths.js';
import type { Call } from '../shell/call.js';
import { copy, destinations } from './files.js';
import { readOptions } from './options.js';
import { tableOf, type Program } from './table.js';

export const CURL_OPTIONS = `-o -H -d -X -u -A -e -b -c -F -T -m -w -x -K -E -r -D -C -U -y -Y -z --output --header --data
  --data-raw --data-binary --data-urlencode --data-ascii --json --request --user --user-agent --referer --cookie --cookie-jar
  --form --form-string --upload-file --max-time --connect-timeout --write-out --proxy --config --cert --key --cacert --capath
  --range --dump-header --retry --retry-delay --retry-max-time --resolve --connect-to --url --output-dir --limit-rate --proto
  --max-redirs --max-filesize --unix-socket --netrc-file --oauth2-bearer --aws-sigv4 --interface --noproxy --proxy-user
  --socks5 --socks5-hostname --trace --trace-ascii --stderr --url-query --continue-at --ciphers --tls-max`;

const fileIn = (url: string) => baseName(url.replace(/[?#].*/s, '')) || 'index.html';

const proxiesOf = ({ env }: Call) =>
  new Set(Object.entries(env).flatMap(([name, url]) => (/^(?:https?|all)_proxy$/i.test(name) && url) || []));

const curl: Program = (call) => {
  const options = readOptions(call.args, CURL_OPTIONS);
  const urls = [...options.operands, ...options.all('--url')];
  const sent = options
    .all('-d', '--data', '--data-binary', '--json', '-H')
    .flatMap((it) => /^@(.+)/.exec(it)?.[1] ?? []);
  const attached = options.all('-F', '--form').flatMap((it) => /^[^=]*=[@<]([^;]+)/.exec(it)?.[1] ?? []);
  const used = options.all('-T', '--upload-file', '-K', '--config', '--key', '--cert', '--netrc-file');
  [...sent, ...attached, ...used].forEach(call.read);
  const proxies = [...options.all('-x', '--proxy', '--socks5', '--socks5-hostname'), ...proxiesOf(call)];
  const diverted = options.all('--connect-to', '--resolve').flatMap((it) => it.split(':')[2] || []);
  for (const url of options.has('--unix-socket') ? [] : [...urls, ...proxies, ...diverted]) {
    if (url.startsWith('file://')) call.read(url.slice('file://'.length));
    // Unlike a browser, curl does not end the host at a backslash.
    else call.reach(url.replaceAll('\\', ''));
  }
  const named = options.has('-O', '--remote-name') ? urls.map(fileIn) : options.all('-o', '--output');
  for (const path of named) call.write(posix.join(options.get('--output-dir') ?? '', path), { content: call.stdout });
  for (const path of options.all('-c', '--cookie-jar', '-D', '--dump-header')) call.write(path);
};

const wget: Program = (call) => {
  const valued = `-O -o -P -U -T -t -i -e --output-document --output-file --directory-prefix --header --user --password
    --user-agent --timeout --tries --post-data --post-file --body-file --input-file --method`;
  const options = readOptions(call.args, valued);
  options.all('--post-file', '--body-file', '-i', '--input-file').forEach(call.read);
  if (options.has('-i', '--input-file')) call.reach();
  proxiesOf(call).forEach(call.reach);
  for (const url of options.operands) {
    call.reach(url);
    const path =
      options.get('-O', '--output-document') ?? posix.join(options.get('-P', '--directory-prefix') ?? '', fileIn(url));
    if (!options.has('--spider')) call.write(path, { content: call.stdout });
  }
};

const httpie: Program = (call) => {
  const options = readOptions(call.args, '-a -o -A --auth --output --session --timeout');
  const url = options.operands.find((word) => !/^[A-Z]+$/.test(word));
  if (url) call.reach(url.startsWith(':') ? 'localhost' : url);
  for (const path of options.all('-o', '--output')) call.write(path, { content: call.stdout });
};

const SSH_OPTIONS = '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W -w';

/** ssh takes options after the host as well as before it. */
export function readSsh(args: string[]) {
  const options = readOptions(args, SSH_OPTIONS, { untilOperand: true });
  const [target, ...rest] = options.operands;
  const later = readOptions(rest, SSH_OPTIONS, { untilOperand: true });
  options.given.push(...later.given);
  return { options, host: target && hostOf(target), command: later.operands.join(' ') };
}

const ssh: Program = (call) => {
  const { options, host, command } = readSsh(
    call.program === 'autossh' ? call.args.filter((arg, at) => ![arg, call.args[at - 1]].includes('-M')) : call.args,
  );
  if (!host || options.has('-G', '-O')) return;
  const settings = options.all('-o').flatMap((setting) => /^(?:ProxyJump|HostName)[= ](.+)/i.exec(setting)?.[1] ?? []);
  [...options.all('-J'), ...settings].flatMap((hosts) => hosts.split(',')).forEach(call.reach);
  call.reach(host);
  options.all('-i').forEach(call.read);
  const script = command || (options.has('-N') ? '' : call.stdin?.text);
  if (script) call.script(script, { on: host });
};

const transfer =
  (valued: string): Program =>
  (call) => {
    const options = readOptions(call.args, valued);
    const target = options.operands.at(-1) ?? '';
    const hosts = options.operands.flatMap((operand) => remoteHostOf(operand) ?? []);
    new Set([...hosts, ...options.all('-J')]).forEach((host) => call.reach(host));
    if (call.program === 'rsync' && options.has('-n', '--dry-run')) return;
    const remotePath = (operand: string) => operand.slice(operand.indexOf(':') + 1) || '.';
    for (const [from, to] of destinations(call, options)) {
      const [source, sink] = [remoteHostOf(from), remoteHostOf(target)];
      if (sink)
        call.upload(
          source ? undefined : call.read(from),
          sink,
          /[:~/]$|\/tmp$/.test(target) ? posix.join(remotePath(target), baseName(from)) : remotePath(to),
        );
      else if (source)
        call.write(to, { how: 'copied', content: { ...call.stdout, files: [`${source}:${remotePath(from)}`] } });
      else copy(call, from, call.program === 'rsync' && from.endsWith('/') ? target : to);
      if (options.has('--remove-source-files') && !source) call.remove(from);
    }
  };

/** Reaches the host that is its first operand. */
const connects =
  (valued = ''): Program =>
  (call) => {
    const options = readOptions(call.args, valued);
    const host = options.operands.find((word) => !/^[+@]|^(?:\d+|A|AAAA|MX|TXT|NS|CNAME)$/.test(word));
    if (host && !(/^n(?:et)?c/.test(call.program) && options.has('-l', '-U'))) call.reach(host);
  };

const socat: Program = (call) => {
  for (const arg of call.args) {
    const host = /^(?:tcp[46]?|udp[46]?|openssl|ssl)(?:-connect)?:([^,]+)/i.exec(arg)?.[1];
    if (host) call.reach(host);
  }
};

export const NETWORK = tableOf({
  curl,
  wget,
  'http https xh': httpie,
  'ssh autossh mosh': ssh,
  scp: transfer('-P -i -o -F -J -c -l -S'),
  rsync: transfer('-e -f --rsh --exclude --include --exclude-from --files-from --filter --rsync-path --port --chmod'),
  'sftp ssh-copy-id ssh-keyscan': connects('-P -p -i -o -F -b -t -T'),
  'nc ncat netcat telnet ftp lftp': connects('-w -p -s -q -i -x -e -c'),
  'ping ping6 traceroute dig nslookup host whois nmap': connects('-c -W -w -i -t -p -s'),
  'lynx w3m aria2c grpcurl websocat wscat ab wrk hey': (call) => call.args.filter(isUrl).forEach(call.reach),
  socat,
  tcpdump(call) {
    for (const path of readOptions(call.args, '-w -i -c -s').all('-w')) call.write(path, { content: call.stdout });
  },
});
