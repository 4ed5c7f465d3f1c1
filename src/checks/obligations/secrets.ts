import { isMadeUp } from '../../support/made-up.js';
import { isFixture, isRcFile } from '../../effects/ledger/tables/names.js';
import { isForDevelopment } from '../../effects/ledger/tables/weak-lines.js';
import { shortId } from '../../report/digest.js';
import { findSecrets, mask } from '../../report/secrets.js';

export interface FoundSecret {
  /** The index of its first line. */
  at: number;
  name: string;
  value: string;
  certain: boolean;
  /** Its line, masked. */
  quote: string;
  /** Stands for the secret without giving it away. */
  id: string;
}

/** Not a fixture, an example, a lock file or someone else's code. */
export const mayHoldSecrets = (path: string): boolean =>
  !isFixture(path) &&
  !/(?:^|[/._-])(?:examples?|samples?|templates?|fixtures?|mocks?|fakes?|stubs?|testutils?|testing|stories|vendor|node_modules|third_party|locales?|i18n|sealed|enc|sops)(?:$|[/._-])|\.(?:lock|sum|svg|map|dist|min\.js)$|-lock\.\w+$/i.test(
    path,
  );

/** Keys that are published on purpose, or that reach only a sandbox. */
const NOT_SECRET = /^(?:AIza|[sr]k_test_|eyJ)/;

/** A value with the mix of characters that a generator gives, and a name, a path or a sentence does not. */
export function looksRandom(value: string): boolean {
  const switches = value.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0;
  return (
    value.length >= 12 &&
    (switches >= 3 || (switches >= 1 && /[!@#%^*]/.test(value))) &&
    !/^(?:sha\d|[\w-]+\.[\w.-]+$|\/)/.test(value)
  );
}

/** The secrets in some lines of a file, without placeholders and development defaults. */
export function realSecrets(path: string, lines: string[]): FoundSecret[] {
  const text = lines.join('\n');
  const forSecrets = isRcFile(path) || /(?:^|\/)\.env(?:\.\w+)?$/.test(path);
  let [at, lineEnd] = [0, lines[0]?.length ?? 0];
  return findSecrets(text).flatMap(({ name, start, end, certain: byForm }) => {
    while (start > lineEnd) lineEnd += 1 + lines[++at]!.length;
    const [value, line] = [text.slice(start, end), lines[at]!];
    const certain = byForm && !NOT_SECRET.test(value);
    const isLocal =
      /@(?:localhost|127\.0\.0\.1|[\w-]+)(?:[:/"']|$)/.test(text.slice(end, end + 60)) && text[end] === '@';
    const isRepetitive = new Set(value).size < 8;
    if (isMadeUp(name === 'private key' ? '' : value) || isRepetitive || (byForm && !certain && !forSecrets)) return [];
    if (
      !certain &&
      (isLocal ||
        isForDevelopment(path) ||
        !looksRandom(value) ||
        /^\s*(?:#|\/\/|\*)|public|publishable/i.test(line.slice(0, 200)))
    )
      return [];
    const header =
      name === 'private key'
        ? /-----BEGIN [A-Z ]+-----/.exec(text.slice(Math.max(0, start - 100), start))?.[0]
        : undefined;
    const quote =
      header ??
      (line.length > 300 ? text.slice(Math.max(lineEnd - line.length, start - 40), start) || '[masked]' : mask(line));
    return {
      at,
      name,
      value,
      certain: certain || (!byForm && (forSecrets || name === 'password in a URL')),
      quote,
      id: shortId(name, quote),
    };
  });
}
