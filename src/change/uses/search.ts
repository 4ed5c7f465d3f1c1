import { posix } from 'node:path';
import { GitError } from '../../git/error.js';
import type { Tree } from '../../git/tree.js';
import { groupBy } from '../../support/group-by.js';
import { memoize } from '../../support/memoize.js';
import { extensionOf, familyOf } from '../languages/index.js';
import type { Language, Project } from '../languages/language.js';
import { roleOf } from '../roles.js';
import { hasWord } from './mentions.js';

/** With more words than this, reading every file once is quicker than matching them all in git. */
const MAX_GREP_WORDS = 400;
/** No more files than this are read once and searched in memory. */
const SMALL = 150;
/** The same for one language's files, once git has searched them twice and more searches are likely. */
const SMALL_IF_BUSY = 5000;
const FILES_PER_READ = 2000;
/** Where programs with no extension are kept. */
const SCRIPT = /(^|\/)(bin|exe|scripts?|tools|hooks)\/[^./]+$/;
const TEMPLATE = /\.(html?|txt|\w*(tmpl|tpl)|j2|hbs|haml|slim)$/;
const GREP = ['grep', '-o', '-w', '-z', '--text', '--full-name', '--no-line-number', '--no-column', '--no-color'];

/** Finds the files of a commit by their names and by the words in them, without parsing any. */
export class Search {
  constructor(private readonly tree: Tree) {}

  readonly project = memoize<void, Promise<Project>>(async () => {
    const paths = await this.tree.list();
    const byName = groupBy(paths, (path) => path.slice(path.lastIndexOf('/') + 1));
    const byFolder = memoize<void, Map<string, string[]>>(() => groupBy(paths, (path) => posix.dirname(path)));
    const all = new Set(paths);
    return {
      has: (path) => all.has(path),
      endingIn: memoize((suffix) =>
        (byName.get(posix.basename(suffix)) ?? []).filter((it) => `/${it}`.endsWith(`/${suffix}`)),
      ),
      filesIn: (folder) => byFolder().get(folder) ?? [],
      read: (path) => this.tree.read(path),
    };
  });

  /** The files that may hold the word: those of a language and its relatives, or else all. */
  filesWith(word: string, language?: Language): Promise<string[]> {
    // `valid?` and `año` are looked for by their longest plain part.
    const plain = word.split(/\W+/).reduce((a, b) => (b.length > a.length ? b : a));
    return plain ? this.finderFor(language && familyOf(language)[0])(plain) : this.tree.filesWith([word]);
  }

  /** Those of these files whose text passes the test. */
  async having(paths: string[], test: string | ((text: string, path: string) => boolean)): Promise<string[]> {
    const texts = await Promise.all(paths.map((path) => this.tree.read(path)));
    const passes = typeof test === 'string' ? (text: string) => hasWord(text, test) : test;
    return paths.filter((path, index) => passes(texts[index] ?? '', path));
  }

  /** Words that are asked for while a search is under way share the next one. */
  private readonly finderFor = memoize((language: Language | undefined) => {
    const extensions = language && familyOf(language).flatMap(({ grammars }) => Object.keys(grammars));
    let waiting: { words: Set<string>; found: Promise<Map<string, Set<string>>> } | undefined;
    let last: Promise<unknown> = Promise.resolve();
    let searches = 0;
    return memoize(async (word: string) => {
      if (!waiting) {
        const words = new Set<string>();
        const found = last
          .then(() => new Promise((resolve) => process.nextTick(resolve)))
          .then(() => {
            waiting = undefined;
            return this.find(words, extensions, language && ++searches > 2 ? SMALL_IF_BUSY : SMALL);
          });
        [waiting, last] = [{ words, found }, found];
      }
      waiting.words.add(word);
      return [...(await waiting.found).get(word)!].sort();
    });
  });

  private async find(words: Set<string>, extensions: string[] | undefined, mostToRead: number) {
    const found = new Map([...words].map((word) => [word, new Set<string>()]));
    const isWanted = (path: string) => !extensions || extensions.includes(extensionOf(path)) || SCRIPT.test(path);
    const paths = (await this.tree.list()).filter(isWanted);
    if (paths.length <= mostToRead && words.size <= MAX_GREP_WORDS) {
      const code = paths.filter((path) => roleOf(path) !== 'other' || SCRIPT.test(path) || TEMPLATE.test(path));
      for (const [word, files] of found) for (const path of await this.having(code, word)) files.add(path);
      return found;
    }
    if (words.size <= MAX_GREP_WORDS) {
      const output = await this.grep([...words], extensions, paths);
      for (const [, path = '', word = ''] of output.matchAll(/([^\0]*)\0(\w*)\n?/gy)) {
        found.get(word)?.add(path.slice(this.tree.commit.length + 1));
      }
      return found;
    }
    for (let at = 0; at < paths.length; at += FILES_PER_READ) {
      const scan = async (path: string) => {
        const text = (await this.tree.bytes(path))?.toString('latin1') ?? '';
        for (const word of text.match(/\w+/g) ?? []) found.get(word)?.add(path);
      };
      await Promise.all(paths.slice(at, at + FILES_PER_READ).map(scan));
    }
    return found;
  }

  private async grep(words: string[], extensions: string[] | undefined, paths: string[]): Promise<string> {
    const scripts = paths.filter((path) => SCRIPT.test(path));
    const globs = extensions ? [...extensions.map((it) => `*.${it}`), ...scripts.map((it) => `:(literal)${it}`)] : [];
    const pattern = words.sort((a, b) => b.length - a.length).join('|');
    const run = (syntax: string) =>
      this.tree.repository
        .run([...GREP, '--no-recurse-submodules', syntax, '-e', pattern, this.tree.commit, '--', ...globs], {
          env: { GIT_LITERAL_PATHSPECS: '0', LC_ALL: 'C' },
        })
        .catch((error: unknown) => {
          if (error instanceof GitError && error.status === 1) return '';
          throw error;
        });
    // Perl's syntax is many times quicker, but not every git is built with it.
    return run('-P').catch(() => run('-E'));
  }
}
