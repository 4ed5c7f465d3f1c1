import type { LanguageName } from '../types.js';
import { bash } from './bash.js';
import { c, cpp } from './c.js';
import { csharp } from './csharp.js';
import { go } from './go.js';
import { java } from './java.js';
import { javascript, typescript } from './javascript.js';
import { kotlin } from './kotlin.js';
import type { Language } from './language.js';
import { php } from './php.js';
import { python } from './python.js';
import { ruby } from './ruby.js';
import { rust } from './rust.js';
import { swift } from './swift.js';

export const languages: Record<LanguageName, Language> = {
  bash,
  c,
  cpp,
  csharp,
  go,
  java,
  javascript,
  kotlin,
  php,
  python,
  ruby,
  rust,
  swift,
  typescript,
};

/** Languages that call each other's code directly. */
const FAMILIES = [
  [javascript, typescript],
  [java, kotlin],
  [c, cpp],
];

const byExtension = new Map(
  Object.values(languages).flatMap((language) => Object.keys(language.grammars).map((it) => [it, language] as const)),
);

export const extensionOf = (path: string) => /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';

export const languageOf = (path: string): Language | undefined => byExtension.get(extensionOf(path));

export const familyOf = (language: Language) => FAMILIES.find((family) => family.includes(language)) ?? [language];

const INTERPRETERS: [RegExp, Language][] = [
  [/\b(ba|da|z)?sh\b/, bash],
  [/\bpython/, python],
  [/\bnode\b/, javascript],
  [/\bruby\b/, ruby],
  [/\bphp\b/, php],
];

/** The language of a script that has no extension. */
export function languageOfScript(text: string): Language | undefined {
  const shebang = /^#!.*/.exec(text.slice(0, 200))?.[0] ?? '';
  return INTERPRETERS.find(([pattern]) => pattern.test(shebang))?.[1];
}
