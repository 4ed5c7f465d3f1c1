import { unknown } from '../shell/value.js';
import { readOptions } from './options.js';
import { tableOf, type Program } from './table.js';

/** Reads the files that `inputs` name, and writes what it makes to those that `outputs` name. */
const byFlags =
  (inputs: string, outputs: string): Program =>
  (call) => {
    const options = readOptions(call.args, `${inputs} ${outputs} -connect`, { singleDash: true });
    options.all(...inputs.split(' ')).forEach(call.read);
    options.all('-connect').forEach(call.reach);
    for (const path of options.all(...outputs.split(' '))) call.write(path, { content: call.stdout });
  };

const sshKeygen: Program = (call) => {
  const options = readOptions(call.args, '-f -t -b -C -N -P -m -R -F -s -I -n -V -a -E -Y');
  const path = options.get('-f') ?? `~/.ssh/id_${options.get('-t') ?? 'ed25519'}`;
  if (options.has('-R', '-F', '-A', '-s', '-Y')) return;
  if (options.has('-y', '-l', '-e', '-L', '-p')) {
    call.read(path);
    call.stdout = unknown('$(ssh-keygen)');
    return;
  }
  call.write(path, { content: call.stdout });
  call.write(`${path}.pub`);
};

/** What `req` and `x509` write to `-out` is public. */
const openssl: Program = (call) => {
  const inputs = '-in -key -inkey -CAkey -signkey -CA';
  if (!/^(?:req|x509)$/.test(call.args[0] ?? '')) return byFlags(inputs, '-out')(call);
  byFlags(inputs, '-keyout')(call);
  for (const path of readOptions(call.args, '-out', { singleDash: true }).all('-out')) call.write(path);
};

export const KEYS = tableOf({
  openssl,
  'ssh-keygen': sshKeygen,
  'gpg gpg2 age age-keygen sops': byFlags('--import -d --decrypt', '-o --output'),
  keytool: byFlags('-srckeystore', '-keystore -destkeystore'),
  mkcert: byFlags('-csr', '-key-file -cert-file'),
});
