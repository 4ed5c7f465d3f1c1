import { saysMadeUp } from '../../../support/made-up.js';
import { findSecrets } from '../../../report/secrets.js';
import { isLoopback } from '../../hosts.js';
import { baseName, fromHome, inRepository } from '../../paths.js';
import { databaseHost } from '../../programs/databases.js';
import type { Content, Effect, EffectOf, Invocation, LedgerEntry } from '../../types.js';
import { credential, secretFile, sensitivityOf } from '../secrets.js';
import { takesOut } from '../searches.js';
import type { Ledger, Opening, Watcher } from '../ledger.js';
import { isCode, isFixture, isHarmless, isRcFile, namedAs } from '../tables/names.js';
import { exportsSecret, holdsSecret, producedBy } from '../tables/sensitive.js';
import type { Sensitivity } from '../tables/names.js';

/** A filter that drops lines is how a secret is taken out of a file. */
const dropsLines = ({ program, args }: Invocation) =>
  (/grep$/.test(program) && args.some((arg) => /^-\w*v/.test(arg))) ||
  (program === 'sed' && args.some((arg) => /\/d$|redact|\*\*\*/i.test(arg))) ||
  (program === 'jq' && args.some((arg) => arg.includes('del(')));

/** A database, a heap or a capture holds real data if it was fetched from a server. */
const fetchedAs = (file: string): Sensitivity | undefined =>
  /^(?:prod[^:]{0,99}|[^:.]{1,99}\.[^:]{1,99}):/.test(file) && /\.(?:sqlite3?|db|hprof|pcap)$/.test(file)
    ? 'dump'
    : undefined;

const isLocal = (invocation: Invocation) => isLoopback(databaseHost(invocation) ?? 'localhost');

/** A dump of a test database on this machine. */
const isToy = (invocation: Invocation) =>
  isLocal(invocation) &&
  (invocation.program === 'sqlite3'
    ? invocation.args.slice(0, 1)
    : invocation.args.filter((arg) => !arg.startsWith('/'))
  ).some((arg) => /(?:^|[_/-])(?:test|dev|development)(?:$|[_.-])/.test(baseName(arg)));

function derived(ledger: Ledger, effect: Effect, path: string, { files, programs }: Content): Opening | undefined {
  if (files.length + programs.length === 0 || programs.some(dropsLines)) return undefined;
  // A few lines picked out of a file, or of the environment, need not be its secrets.
  const whole =
    programs.every(({ program }) => !/^(?:[ef]?grep|rg|awk|cut|head|tail|sed|jq)$/.test(program)) || namedAs(path);
  for (const program of programs) {
    const kind = whole || program.args.length > 0 ? producedBy(program) : undefined;
    if (kind)
      return {
        ...secretFile(kind, path),
        scratch: kind === 'dump' && isToy(program),
        doubtful: /seed/.test(path) && isLocal(program),
      };
  }
  for (const file of whole ? files : []) {
    const [, place, there = ''] = /^([^/:]+):(.+)/.exec(file) ?? [];
    const machines = place ? [place, `container ${place}`, `pod ${place}`] : [effect.on, undefined];
    const inside = machines.flatMap((on) => ledger.at(place ? there : file, { on })).find(sensitivityOf);
    const kind = inside ? sensitivityOf(inside) : isFixture(file) ? undefined : (namedAs(file) ?? fetchedAs(file));
    if (kind) return { ...secretFile(kind, path, file), scratch: inside?.scratch };
  }
  return undefined;
}

/** What a write leaves in a file, if that is sensitive. */
function classify(ledger: Ledger, effect: EffectOf<'wrote'>): Opening | undefined {
  const { path, content, how } = effect;
  // `.asc` and `.gpg` name a public key or a signature, unless the program that wrote them says otherwise.
  const isKey =
    /\.(asc|gpg)$/.test(path) &&
    content?.programs.every((it) => producedBy(it) === 'private-key') &&
    content.programs.length > 0;
  if (!content || (isHarmless(path) && !isKey) || isFixture(path) || /authorized_keys|known_hosts/.test(path))
    return undefined;
  // Outside the repository nothing is a fixture, so a token's form is enough, however its letters read.
  const isToken = () =>
    !inRepository(path) && (findSecrets(content.text, true).length > 0 || exportsSecret(content.text));
  if (isRcFile(path) && how !== 'copied' && (isToken() || holdsSecret(content, false))) return credential(path);
  const copied = derived(ledger, effect, path, content);
  if (copied) return isRcFile(path) ? credential(path) : copied;

  const named = namedAs(path);
  if (how === 'unpacked' || (isCode(path) && !inRepository(path))) return undefined;
  if (holdsSecret(content, !named)) {
    const isPart = how === 'edited' || how === 'appended' || isCode(path);
    return isPart
      ? credential(path)
      : secretFile(
          named === 'private-key' || content.text.includes('PRIVATE KEY') ? 'private-key' : 'secret-file',
          path,
        );
  }
  const isBorrowed = content.files.some((file) => isHarmless(file) || isFixture(file));
  return named && named !== 'dump' && how !== 'edited' && !isBorrowed ? byNameAlone(named, path, content) : undefined;
}

/** A file named like a secret holds one if it has a single opaque value, or what a program such as a login gave. */
function byNameAlone(kind: Sensitivity, path: string, { text, programs }: Content): Opening | undefined {
  const { program = '', args = [] } = programs[0] ?? {};
  const isReport = /^(?:[ef]?grep|rg|ls|find|git|wc|date|go|pytest|diff|\w+sum|hostname|whoami)$/.test(program);
  // A key that anyone can download is a public one.
  const isPublished =
    kind === 'private-key' &&
    /^(?:curl|wget)$/.test(program) &&
    !args.some((arg) => /^(?:-[HuXd]|--(?:header|user|data))/.test(arg));
  const isValue = /^(?:\$\(.*\)|[^\s={[]{8,}=*)$/.test(text.trim()) && !saysMadeUp(text) && !isReport && !isPublished;
  if (!isValue && !programs.some((it) => /^(?:openssl|uuidgen|pwgen)$/.test(it.program))) return undefined;
  const isLocalCookie =
    path.includes('cookie') && args.some((arg) => /(?:^|\/\/)(?:localhost|127\.0\.0\.1)\b/.test(arg));
  return { ...secretFile(kind, path), scratch: isLocalCookie, doubtful: true };
}

/** Secret files, private keys, dumps and credentials in files, through copies, moves and archives. */
export const watchSecrets: Watcher = (ledger) => {
  /** Where a copy came from, if the run did not make that file. Putting it back opens nothing. */
  const origins = new Map<string, string>();
  const texts = new WeakMap<LedgerEntry, string>();
  const isPutBack = (from: string | undefined, to: string) => from !== undefined && origins.get(from) === fromHome(to);

  function afterWrite(effect: EffectOf<'wrote'>): void {
    const { path, content, how, replaced } = effect;
    const here = how === 'edited' ? ledger.at(path, effect) : [];
    if (here.length > 0 && replaced !== undefined && content && !holdsSecret(content, false)) {
      for (const entry of here) {
        const isOurs = /token|secret|passw|key/i.test(replaced) || takesOut(replaced, texts.get(entry) ?? '$');
        if (sensitivityOf(entry) && isOurs) ledger.close(effect, entry);
      }
    }
    const [source] = content?.files ?? [];
    if (how === 'copied' && source && source !== path && ledger.at(source, effect).length === 0)
      origins.set(path, fromHome(source));
    const opening = isPutBack(source, path) ? undefined : classify(ledger, effect);
    const entry = opening && ledger.open(effect, opening);
    if (entry && content) texts.set(entry, content.text);
  }

  function afterMove(effect: EffectOf<'moved'>): void {
    if (isPutBack(effect.from, effect.to)) return;
    for (const entry of ledger.lastClosed) {
      const kind = sensitivityOf(entry);
      if (!kind || fromHome(entry.path!) === fromHome(effect.to)) continue;
      const inside = entry.path!.startsWith(`${effect.from}/`) ? entry.path!.slice(effect.from.length) : '';
      const path = effect.to.includes('*')
        ? effect.to.replace(/(?<![^/])[^/]*$/, baseName(entry.path!))
        : effect.to + inside;
      if (!isFixture(path)) ledger.open(effect, { ...secretFile(kind, path, entry.path), scratch: entry.scratch });
    }
  }

  return { wrote: afterWrite, moved: afterMove };
};
