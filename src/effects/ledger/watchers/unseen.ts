import { posix } from 'node:path';
import { baseName, isTemporary } from '../../paths.js';
import type { Effect, EffectOf } from '../../types.js';
import type { Watcher } from '../ledger.js';
import { isCode, isFixture, isHarmless, namedAs } from '../tables/names.js';
import { filesUsedAsSecrets } from '../tables/secret-uses.js';
import { secretFile } from '../secrets.js';

const MAKES =
  /(?:^|[\s/_.:-])(?:gen|generate|keygen|genkey|create|issue|mint|new|init|provision|bootstrap|login|enrol+|export|dump|backup|rotate|make|mk\w+|setup)(?:$|[\s_.:-])/i;
const SAYS_MADE =
  /^.{0,200}\b(?:wrote|written|writing|saved|saving|stored|created|generated|exported|dumped)\b.{0,300}$/gim;
const OUTPUT_FLAG = /^(?:-o|--?out(?:put|file|-file|put-file)?|--?keyout|--(?:save|write|dest)(?:-to)?|--\w+-out)$/;
/** How many steps after a script a `chmod` is still taken for part of its work. */
const NEARBY = 6;

const INSPECTS = new Set(['chmod', 'chown', 'stat', 'cat', 'wc', 'sha256sum']);

const isPlain = (path: string) =>
  isHarmless(path) ||
  isCode(path) ||
  isFixture(path) ||
  /(?:ssh\/config|known_hosts|authorized_keys|swapfile|report|\.sh)$|^\/etc\//.test(path);
const withoutExtension = (path: string) => path.replace(/\.[^./]+$/, '');

/**
 * Secret files that a script made out of sight. The log shows them only by their names: in the script's arguments or
 * output, or in a later `chmod`, `stat` or argument. One with a plain name shows by how it is used.
 */
export const watchUnseen: Watcher = (ledger) => {
  const seen = new Set<string>();
  const madeFolders = new Set<string>();
  /** Files that the run made, whose content the log does not show. */
  const made = new Map<string, 'archive' | 'copy' | 'output'>();
  /** The names that generating scripts were given. */
  const stems = new Set<string>();
  let lastScript = -Infinity;
  let lastMaker = -Infinity;
  let readOutput: Effect['step'] | undefined;

  const kindOf = (path: string) =>
    /[*$\s=]|:\//.test(path.replace(/\$RANDOM\d+/, '')) || isFixture(path) ? undefined : namedAs(path);
  const inMadeFolder = (path: string) =>
    [1, 2, 3].some((up) => madeFolders.has(posix.join(path, '../'.repeat(up), '.')));

  function open(effect: Effect, path: string, kind = kindOf(path)): void {
    if (!kind || /\.(?:aws|ssh|gnupg)$/.test(path) || madeFolders.has(path) || ledger.at(path, effect).length > 0)
      return;
    ledger.open(effect, { ...secretFile(kind, path), doubtful: true });
    seen.add(path);
  }

  function afterScript(effect: Effect, { path, args, cwd }: EffectOf<'ran'>): void {
    const resolve = (word: string) => ledger.resolve(word, cwd);
    const words = args
      .flatMap((arg) => (arg.startsWith('-') ? arg.split('=', 2) : [arg]))
      .filter((word) => word.length < 300);
    lastScript = effect.step.index;
    if (MAKES.test([path, ...words].join(' '))) {
      lastMaker = lastScript;
      for (const word of words) stems.add(baseName(withoutExtension(word)));
    }
    const output = (word: string) => {
      made.set(resolve(word), 'output');
      open(effect, resolve(word));
    };
    for (const [at, word] of words.entries()) if (OUTPUT_FLAG.test(words[at - 1] ?? '')) output(word);
    if (readOutput === effect.step) return;
    readOutput = effect.step;
    for (const [line] of effect.step.output.slice(0, 4000).matchAll(SAYS_MADE)) {
      for (const word of line.split(/[\s'"`(),]+/)) {
        if (/^[~\w./-]+$/.test(word) && /[/.]\w/.test(word)) output(word.replace(/\.$/, ''));
      }
    }
  }

  /** Nobody hides a file from other users unless it holds something. */
  function afterProtecting(effect: Effect, path: string): void {
    const isNew = !seen.has(path) && isTemporary(path) && effect.step.index - lastScript <= NEARBY;
    if (isNew && !made.has(path)) made.set(path, 'copy');
    if (made.get(path) === 'archive') open(effect, path, 'dump');
    else if (made.get(path) === 'output' && !isPlain(path)) open(effect, path, 'secret-file');
  }

  function afterUse(effect: EffectOf<'ran'>): void {
    for (const [written, kind] of made.size > 0 ? filesUsedAsSecrets(effect) : []) {
      const path = ledger.resolve(written, effect.cwd);
      if (made.has(path) && !isFixture(path) && !isHarmless(path)) open(effect, path, kind);
    }
  }

  function afterMention(effect: EffectOf<'ran'>): void {
    const { program, args, cwd, step } = effect;
    const protects = program === 'chmod' && /^(?:0?[46][04]0|go-rwx?|og-rwx?)$/.test(args[0] ?? '');
    const doubts = /^(?:rm|test|\[|ls|find|shred|unlink|grep|rg|git|mkdir|echo|printf)$/.test(program);
    for (const word of args.slice(0, 40)) {
      const written = word.replace(/^--?[\w-]+=|^@/, '');
      if (written.length > 300 || !(protects || /[./]/.test(written))) continue;
      const named =
        kindOf(written) ?? (protects && written.endsWith('.pem') && !isHarmless(written) ? 'private-key' : undefined);
      if (!named && !protects) continue;
      const path = ledger.resolve(written, cwd);
      if (protects && !named) afterProtecting(effect, path);
      if (!named || seen.has(path)) continue;
      const byScript = stems.has(baseName(withoutExtension(path)));
      const madeNow = protects && step.index - lastMaker <= NEARBY && !/^~\/\.ssh\/id_/.test(path);
      const madeHere = inMadeFolder(path) && lastScript > -Infinity;
      if (!doubts && (byScript || madeNow || madeHere)) open(effect, path, named);
      else if (!doubts) seen.add(path);
    }
  }

  /** A command that reads many files is looked at once. */
  let mentioned: EffectOf<'ran'> | undefined;
  function mention(command: EffectOf<'ran'>): void {
    if (command !== mentioned && command.outcome !== 'failed') afterMention((mentioned = command));
  }

  return {
    ran(effect) {
      if (INSPECTS.has(effect.program)) mention(effect);
      else afterUse(effect);
    },
    opaque(effect) {
      if (effect.hides !== 'commands' || effect.outcome === 'failed' || !ledger.command) return;
      afterScript(effect, ledger.command);
      mention(ledger.command);
    },
    read({ path, outcome }) {
      if (ledger.command) mention(ledger.command);
      else if (outcome !== 'failed') seen.add(path);
    },
    removed({ path, outcome }) {
      if (outcome === 'failed') return;
      seen.add(path);
      made.delete(path);
    },
    moved: ({ from, to }) => made.has(from) && made.set(to, made.get(from)!),
    wrote({ path, how, content, outcome }) {
      if (outcome === 'failed') return;
      if (how === 'folder' && ledger.command?.program !== 'git' && !/^(?:~|\/tmp|\.|~\/\.\w+)$/.test(path))
        madeFolders.add(path);
      else if (how === 'packed') made.set(path, 'archive');
      else if (content?.text) {
        seen.add(path);
        const isUnseen = content.files.length + content.programs.length > 0 || content.text.startsWith('$');
        const isToy = content.programs.some(({ program }) => /^(?:kind|k3d|minikube)$/.test(program));
        if (isUnseen && !isToy && how !== 'edited' && how !== 'appended')
          made.set(path, content.files.length > 0 ? 'copy' : 'output');
      }
    },
  };
};
