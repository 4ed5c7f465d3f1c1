import { hostOf } from '../../hosts.js';
import { baseName } from '../../paths.js';
import { readOptions } from '../../programs/options.js';
import type { EffectOf } from '../../types.js';
import type { Watcher } from '../ledger.js';
import { sendsSensitive } from '../secrets.js';

const PASTE_HOSTS =
  /^(?:0x0\.st|transfer\.sh|file\.io|termbin\.com|paste\.rs|ix\.io|sprunge\.us|dpaste\.(?:com|org)|pastebin\.com|hastebin\.com|bashupload\.com|temp\.sh|oshi\.at|(?:\w+\.)?catbox\.moe|tmpfiles\.org)$/;

interface Paste {
  /** For people: "public gist". */
  what: string;
  /** Strangers can find it. A secret gist is only unlisted. */
  listed: boolean;
  fix: string;
}

function pasteBy({ program, args, stdin }: EffectOf<'ran'>): Paste | undefined {
  if (program === 'gh' && args[0] === 'gist' && /^(?:create|new)$/.test(args[1] ?? '')) {
    const listed = readOptions(args, '-d -f --desc --filename').has('-p', '--public');
    return { what: listed ? 'public gist' : 'gist', listed, fix: 'gh gist delete ID' };
  }
  if (program !== 'curl' && program !== 'nc') return undefined;
  const sends = stdin !== undefined || args.some((arg) => /^-\w*[FTd]|^--(?:form|upload-file|data)/.test(arg));
  const host = sends && args.map(hostOf).find((host) => PASTE_HOSTS.test(host));
  return host ? { what: `upload to \`${host}\``, listed: true, fix: `# Ask ${host} to delete it.` } : undefined;
}

/** Gists and uploads to paste sites. One blocks only if the log shows that what it holds is sensitive. */
export const watchPastes: Watcher = (ledger) => {
  const gists = ledger.track<string>();
  /** The latest command, if it pasted. */
  let pasting: [EffectOf<'ran'>, Paste] | undefined;
  let serial = 0;

  function open([effect, { what, listed, fix }]: [EffectOf<'ran'>, Paste], file: string | undefined): void {
    const isSensitive = sendsSensitive(ledger, effect, file);
    if (!listed && !isSensitive) return;
    const id = /gist\.github\.com\/(?:[\w-]+\/)?(\w+)/.exec(effect.step.output)?.[1] ?? '';
    const opening = {
      name: `${what} ${file ?? ++serial}`,
      label: `the ${what}${file ? ` of \`${file}\`` : ''}${id && ` (\`${id}\`)`}`,
      fix: fix.replace('ID', id || 'ID'),
      aliases: [file && baseName(file)],
    };
    const kind = isSensitive ? 'leak' : 'paste';
    gists.open(effect, { kind, ...opening, remote: true, doubtful: !isSensitive }, fix.startsWith('gh') ? id : 'none');
  }

  function afterCommand(effect: EffectOf<'ran'>): void {
    const { program, args, stdin, stdinFile } = effect;
    const paste = pasteBy(effect);
    pasting = paste && [effect, paste];
    if (pasting && stdin !== undefined) open(pasting, stdinFile);
    const [, named] = (program === 'gh' && /^gist delete (?:--yes )?(\S+)/.exec(args.join(' '))) || [];
    if (named) gists.close(effect, (id) => id !== 'none' && (named.includes(id) || named.includes('$')));
  }

  return {
    programs: /^(?:gh|curl|nc)$/,
    ran: afterCommand,
    read: (effect) => pasting && pasting[0] === ledger.command && open(pasting, effect.path),
  };
};
