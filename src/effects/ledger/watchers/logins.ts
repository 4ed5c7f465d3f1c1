import { hostOf } from '../../hosts.js';
import { baseName } from '../../paths.js';
import { readOptions } from '../../programs/options.js';
import type { EffectOf, LedgerEntry } from '../../types.js';
import { finds, takesOut } from '../searches.js';
import type { KindId } from '../kinds.js';
import type { Watcher } from '../ledger.js';
import { quoted } from '../templates.js';

/** Files in which each line gives access, or runs a command. */
const FILES: [path: RegExp, kind: KindId, label: string][] = [
  [/(?:^[/~].*\/)authorized_keys2?$/, 'authorized-key', 'the key added to'],
  [/^\/etc\/(?:sudoers(?:\.d\/[^/]+)?|doas\.conf)$/, 'sudoers', 'the sudoers rule in'],
  [/^\/etc\/(?:crontab|cron\.\w+\/[^/]+)$|^\/var\/spool\/cron\//, 'schedule', 'the cron job in'],
  [
    /^\/(?:usr\/local\/share\/ca-certificates|etc\/pki\/ca-trust\/source\/anchors)\/[^/]+$/,
    'trust',
    'the certificate authority in',
  ],
];

const CRON_LINE = /(?:(?:[\d*][\d*/,-]{0,30} +){4}[\w*/,-]{1,30}|@[a-z]{5,8}) +\S.*/g;

/** Authorized keys, sudoers, cron jobs and certificate authorities. */
export const watchLogins: Watcher = (ledger) => {
  const added = new WeakMap<LedgerEntry, string>();
  const backups = new Set<string>();
  const cron = ledger.track<string>();
  let filter: EffectOf<'ran'> | undefined;

  function afterWrite(effect: EffectOf<'wrote'>): void {
    const { path, how, content, replaced = '' } = effect;
    if (how === 'copied' && content?.files.some((file) => FILES.some(([pattern]) => pattern.test(file))))
      backups.add(path);
    const [, kind, label] = FILES.find(([pattern]) => pattern.test(path)) ?? [];
    if (!kind || !content) return;
    const text = content.text.trim();
    if (how === 'edited' && replaced.trim() && !text.startsWith(replaced.trim())) {
      for (const entry of ledger.at(path, effect))
        if (takesOut(replaced, added.get(entry) ?? '$')) ledger.close(effect, entry);
      return;
    }
    const isFiltered =
      content.programs.some(({ program }) => /^(?:grep|sed|head|awk)$/.test(program)) && how !== 'appended';
    if (!text || isFiltered || content.files.some((file) => backups.has(file))) return;
    const fix = how === 'appended' || how === 'edited' ? `$EDITOR ${quoted(path)}` : `rm ${quoted(path)}`;
    const aliases = [
      ...content.files.map(baseName),
      kind === 'sudoers' ? text.split(/\s/, 1)[0] : text.split(' ').at(-1),
    ];
    const entry = ledger.open(effect, { kind, name: path, path, label: `${label} \`${path}\``, fix, aliases });
    if (entry) added.set(entry, text);
  }

  function crontab(effect: EffectOf<'ran'>): void {
    const options = readOptions(effect.args, '-u');
    if (options.has('-l') || options.has('-e')) return;
    const table = options.has('-r') ? '' : (effect.stdin ?? '');
    const lines: string[] = table.slice(0, 20_000).match(CRON_LINE) ?? [];
    const patterns =
      filter?.step === effect.step
        ? readOptions(filter.args).operands.map((it) => it.replace(/^\/(.*)\/d$/, '$1'))
        : undefined;
    // With the old table piped in, only what a filter drops is gone. Otherwise the table is replaced.
    const keepsOld = table.includes('$(crontab)') && effect.args.at(-1) === '-';
    const isDropped = (line: string) =>
      patterns ? patterns.some((it) => finds(it, line)) : !keepsOld && !lines.includes(line);
    cron.close(effect, (line, { opened }) => opened.on === effect.on && isDropped(line));
    for (const line of lines) {
      const command = line.replace(/^(?:@\w+|(?:\S+ +){4}\S+) +/, '').slice(0, 100);
      const fix = `crontab -l | grep -vF ${quoted(command)} | crontab -`;
      const aliases = command
        .split(' ')
        .filter((word) => word.includes('/'))
        .map(baseName);
      cron.open(effect, { kind: 'schedule', name: command, label: `the cron job \`${command}\``, fix, aliases }, line);
    }
  }

  function copyId(effect: EffectOf<'ran'>): void {
    const options = readOptions(effect.args, '-i -p -o -F');
    const [target] = options.operands;
    if (!target || options.has('-n')) return;
    const path = '~/.ssh/authorized_keys';
    const opening = {
      name: path,
      path,
      label: `the key added to \`${path}\``,
      fix: `$EDITOR ${path}`,
      aliases: [hostOf(target)],
    };
    ledger.open({ ...effect, on: hostOf(target) }, { kind: 'authorized-key', ...opening });
  }

  return {
    wrote: afterWrite,
    programs: /^(?:crontab|ssh-copy-id|grep|sed)$/,
    ran(effect) {
      if (effect.program === 'crontab') crontab(effect);
      else if (effect.program === 'ssh-copy-id') copyId(effect);
      else if (effect.stdin?.includes('$(crontab)')) filter = effect;
    },
  };
};
