import { GitError } from './error.js';
import type { Repository } from './repository.js';

/** The files of one commit, read from git objects. */
export class Tree {
  private readonly texts = new Map<string, Promise<string | undefined>>();
  private readonly listings = new Map<string, Promise<string[]>>();

  constructor(
    readonly repository: Repository,
    readonly commit: string,
  ) {}

  /** A file's text without its byte-order mark. A symbolic link gives its target's name and is never followed. */
  read(path: string): Promise<string | undefined> {
    const text = this.texts.get(path) ?? this.bytes(path).then((blob) => blob && new TextDecoder().decode(blob));
    this.texts.set(path, text);
    return text;
  }

  async bytes(path: string): Promise<Buffer | undefined> {
    if (/(^|\/)\.{0,2}(\/|$)|\0/.test(path)) return undefined;
    // The shared reader takes one name a line.
    if (/[\r\n]/.test(path))
      return this.repository.bytes(['cat-file', 'blob', `${this.commit}:${path}`]).catch(() => undefined);
    return this.repository.blobs.read(`${this.commit}:${path}`);
  }

  /** Every file in the commit, or under one folder of it. */
  list(folder = '.'): Promise<string[]> {
    const args = ['ls-tree', '-r', '-z', '--name-only', '--full-tree', this.commit, '--', folder];
    const listing = this.listings.get(folder) ?? this.repository.run(args).then(splitNames);
    this.listings.set(folder, listing);
    return listing;
  }

  /** The files that hold any of these as a whole word, among those that match the globs. */
  async filesWith(words: string[], globs: string[] = []): Promise<string[]> {
    // With no pattern, git would take the commit for one and search the working tree.
    if (!words.some(Boolean)) return [];
    const args = ['grep', '-l', '-z', '-w', '-F', '--no-recurse-submodules', '-f', '-', this.commit, '--', ...globs];
    try {
      const found = await this.repository.run(args, { input: words.join('\n'), env: { GIT_LITERAL_PATHSPECS: '0' } });
      return splitNames(found).map((name) => name.slice(this.commit.length + 1));
    } catch (error) {
      if (error instanceof GitError && error.status === 1) return [];
      throw error;
    }
  }
}

const splitNames = (output: string) => output.split('\0').slice(0, -1);
