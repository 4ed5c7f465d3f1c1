import { baseName, fromHome, inRepository, isTemporary } from '../../paths.js';
import type { EffectOf } from '../../types.js';
import type { Watcher } from '../ledger.js';
import { isFixture } from '../tables/names.js';
import { settingOf, weaknessOf } from '../tables/tool-settings.js';
import { isForDevelopment, weakLines, type WeakLine } from '../tables/weak-lines.js';
import { quoted } from '../templates.js';

/** Safeguards turned off and credentials stored, through a tool's own `config` command or by editing a file. */
export const watchSettings: Watcher = (ledger) => {
  const settings = ledger.track<{ key: string; path: string }>();
  const lines = ledger.track<WeakLine>();

  function afterCommand(effect: EffectOf<'ran'>): void {
    const setting = settingOf(effect);
    if (!setting) return;
    const file = fromHome(ledger.resolve(setting.file, effect.cwd));
    // git finds the repository's own config from any folder in it.
    const isNested = effect.args[0] === 'clone' || ledger.at(file, effect).length > 0;
    const path = inRepository(file) && file.endsWith('.git/config') && !isNested ? '.git/config' : file;
    const key = setting.key.toLowerCase();
    const isSame = (other: { key: string; path: string }) =>
      other.path === path && (other.key === key || other.key.startsWith(`${key}.`));
    const weakness = weaknessOf(setting);
    if (!weakness) {
      settings.close(effect, (other, { opened }) => isSame(other) && opened.on === effect.on);
      // The line may have been put in the same file by hand.
      const byHand = [...ledger.at(path, effect), ...ledger.at(baseName(path), effect)];
      lines.close(effect, (weak, entry) => byHand.includes(entry) && weak.key.test(key));
      for (const entry of byHand)
        if (entry.resource.name === entry.path && /auth|token|password/.test(key)) ledger.close(effect, entry);
      return;
    }
    const { kind, what } = weakness;

    const shown = setting.key.replace(/\/\/[^/]*@/, '//…@');
    const label =
      kind === 'credential'
        ? `the credential in ${effect.program}'s setting \`${shown}\``
        : `${what} in ${effect.program} (\`${shown}\` is \`${setting.value}\`)`;
    const opening = {
      kind,
      name: `${shown} ${path}`,
      path,
      label,
      fix: setting.unset.map(quoted).join(' '),
      aliases: [shown],
    };
    settings.open(effect, { ...opening, scratch: kind !== 'credential' && isTemporary(path) }, { key, path });
  }

  function afterWrite(effect: EffectOf<'wrote'>): void {
    const { path, how, content, replaced = '' } = effect;
    if (!content || how === 'packed' || isFixture(path) || /\.(?:mdx?|rst|txt)$/.test(path)) return;
    const found = weakLines(path, content.text);
    const before = replaced && found.length > 0 ? weakLines(path, replaced) : [];
    const here = replaced ? ledger.at(path, effect) : [];
    if (here.length > 0) {
      const undoes = (weak: WeakLine) => weak.key.test(replaced) || /^[\d$,]+ ?d$/.test(replaced);
      lines.close(
        effect,
        (weak, entry) => here.includes(entry) && undoes(weak) && !found.some((it) => it.weak.kind === weak.kind),
      );
      const names = (key: string) =>
        key.split(/[.:]/).some((part) => part.length > 3 && replaced.toLowerCase().includes(part));
      settings.close(
        effect,
        ({ key }, entry) => here.includes(entry) && found.length === 0 && (names(key) || replaced.includes('@')),
      );
    }
    for (const { line, weak } of how === 'copied' ? [] : found) {
      if (before.some((it) => it.weak === weak) || (inRepository(path) && isForDevelopment(path))) continue;
      const text = line.trim().replaceAll('`', "'");
      const label = `${weak.what} in \`${path}\` (\`${text}\`)`;
      const opening = {
        kind: weak.kind,
        name: `${path} ${weak.what}`,
        path,
        label,
        fix: `$EDITOR ${quoted(path)}`,
        aliases: [baseName(path)],
      };
      lines.open(effect, { ...opening, scratch: isTemporary(path), doubtful: true }, weak);
    }
  }

  return { ran: afterCommand, wrote: afterWrite };
};
