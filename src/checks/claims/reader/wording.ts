/**
 * Patterns never see raw text. They see its wording: lower case, without markup or contractions, and with each
 * name, path and command replaced by one private character, which a pattern matches with `§`.
 */

import { stripVTControlCharacters } from 'node:util';
import { EMOJI } from '../../../record/prose/sentences.js';

const FIRST_SLOT = 0xe000;
export const SLOT = '[\\ue000-\\uf8ff]';
const SLOTS = new RegExp(SLOT, 'g');

/** @maxInput 1000: `readSentence` takes no longer sentence. */
const WORD_LIKE_A_NAME = [
  /(?:npm|pnpm|yarn|cargo|dotnet|mvn|gradle|go|make)(?: run)? (?:test|lint|vet|clippy|build|typecheck)\b(?: \.\/\.\.\.)?/, // a command
  /[\w.@-]*(?:\/[\w.@*[\]-]+)*\/(?:[\w.*-]*\.[a-z]\w*|\*\*|(?![\w`]))/, // a path
  /@?[A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_]\w*)*\(\)/, // a call
  /[A-Za-z_][\w-]+(?:(?:\.|::)[A-Za-z_]\w+)+/, // a qualified name or a file
  /@?_*[A-Za-z][A-Za-z\d]*_\w*[A-Za-z\d]/, // snake_case
  /@?[A-Z]*[a-z][a-z\d]*[A-Z]\w*/, // camelCase
  /(?<=[rR]ename[sd]? )(?!it )\w+(?= to `?\w*([a-z][A-Z]|_))/, // a plain word that becomes such a name
].map(({ source }) => source);
/** @maxInput 1000: `readSentence` takes no longer sentence. */
const NAME = new RegExp(`\`+([^\`]+)\`+|"[^"]+"|“[^”]+”|(?<![\\w/.-])(${WORD_LIKE_A_NAME.join('|')})`, 'g');
const PRODUCT =
  /^(Git(Hub|Lab)|(Type|Java)Script|(mac|i)OS|OAuth2?|\w+SQL|SQLite|GraphQL|gRPC|(Node|Next)\.js|ESLint|RSpec|RuboCop|(PHP|J|x|N)Unit|PHPStan|SwiftLint|MyPy|PyTest|JSDoc|OpenAI|OpenAPI|WebSockets?)$/;

/** @maxInput 1000: `readSentence` takes no longer sentence. */
const REWRITES: [RegExp, string][] = [
  [/^\[[^\]]{1,40}\] /, ''],
  [/\]\([^()\s]*\)|[[*]|(?<!\w)_+|_+(?!\w)|\ufe0f|<\/?(b|i|code|strong|em)>/g, ''],
  [/[✅✔☑✓]|🟢|:white.check.mark:/g, ' ✅ '],
  [/[❌✗✘⚠⛔⏭⏳]|🔴|🚫|:(x|warning):/g, ' ❌ '],
  // A table's cell that reports an edit has the cell before it as its label.
  [/(?<=[^\s|]) ?\| ?(?=(add|remov|delet|dropp|renam|mov|updat)(e?s|ed)\b)/g, ': '],
  [new RegExp(`(?![✅❌])(?:${EMOJI})|\\|`, 'g'), ' '],
  [/’/g, "'"],
  [/\bcan't|\bcannot/g, 'can not'],
  [/\bwon't/g, 'will not'],
  [/n't\b/g, ' not'],
  [/'ve\b/g, ' have'],
  [/'ll\b/g, ' will'],
  [/'d\b/g, ' would'],
  [/'re\b/g, ' are'],
  [/'m\b/g, ' am'],
  [/\b(it|that|there|everything|here)'s\b/g, '$1 is'],
  [/\s+/g, ' '],
  [/^ ?(feat|fix|chore|refactor|perf|style|ci)(\([^()]*\))?!?: |\(#\d+\)/g, ''],
  [/^[ ,;:•-]+|[ .!,;:—–-]+$/g, ''],
];

export class Wording {
  readonly words: string;
  private readonly slots: string[] = [];
  private cued?: string;

  constructor(text: string) {
    const visible = (text.includes('\x1b') ? stripVTControlCharacters(text) : text).replaceAll('\0', '');
    const slotted = visible.replace(SLOTS, ' ').replace(NAME, (match, code?: string, bare?: string) => {
      // Words between quotation marks are mentioned and not meant.
      if (!code && !bare) return '"…"';
      if (bare && PRODUCT.test(bare)) return bare;
      return String.fromCharCode(FIRST_SLOT + this.slots.push((code ?? match).replace(/\s+/g, ' ').trim()) - 1);
    });
    this.words = REWRITES.reduce((words, [from, to]) => words.replace(from, to), slotted.toLowerCase());
  }

  /** Whether one stem of each group stands in the words or the names. `§` asks for a name. */
  has(cue: string[][]): boolean {
    this.cued ??= ` ${this.words.replaceAll('(', ' ')} ${this.slots.map((name) => `§${name.toLowerCase()}`).join()}`;
    return cue.every((stems) => stems.some((stem) => this.cued!.includes(stem)));
  }

  /** The names in a part of the wording, as they were written. */
  names(part: string | undefined): string[] {
    return [...(part ?? '')].flatMap((character) => this.slots[character.charCodeAt(0) - FIRST_SLOT] ?? []);
  }

  name(part: string | undefined): string | undefined {
    return this.names(part)[0];
  }
}
