import { posix } from 'node:path';
import { memoize } from '../../support/memoize.js';
import type { Import, Project } from '../languages/language.js';
import type { ParsedFile } from '../parsed-file.js';
import { filesDefining, globalsNamed } from './globals.js';
import { hasWord } from './mentions.js';
import type { Resolver } from './resolver.js';
import { definition, FOREIGN, oneOf, OUTSIDE, UNKNOWN, type Module, type Value } from './value.js';

const SEPARATORS: Record<string, string> = { python: '.', rust: '::' };

/** With a ghost's file, so that an import of a deleted module still leads to it. */
const withLostFile = memoize(
  (project: Project) =>
    memoize((lost: string): Project => ({
      ...project,
      has: (path) => path === lost || project.has(path),
      endingIn: (suffix) => [...project.endingIn(suffix), ...(`/${lost}`.endsWith(`/${suffix}`) ? [lost] : [])],
      filesIn: (folder) => [...project.filesIn(folder), ...(posix.dirname(lost) === folder ? [lost] : [])],
    })),
  new WeakMap(),
);

/** Each mention of a name follows its file's imports again. */
const located = memoize(
  (project: Project) =>
    memoize((from: ParsedFile) => memoize((name: string) => from.rules.locate!(name, from.path, project))),
  new WeakMap(),
);

/** The part of a Resolver that follows imports from file to file. */
export class Modules {
  constructor(private readonly resolver: Resolver) {}

  async open(name: string, from: ParsedFile): Promise<Value> {
    if (name === '') return { is: 'module', name, from, files: [from.path] };
    if (!from.rules.locate) return { is: 'module', name, from };
    const files = await located(await this.project())(from)(name);
    return files ? { is: 'module', name, from, files } : UNKNOWN;
  }

  private async project(): Promise<Project> {
    const project = await this.resolver.sources.search.project();
    const lost = this.resolver.ghost?.file;
    return !lost || project.has(lost) ? project : withLostFile(project)(lost);
  }

  async imported({ module, name }: Import, from: ParsedFile): Promise<Value> {
    if (module === '' && name)
      return (await this.resolver.topLevel(from, name)) ?? this.resolver.ghostAt(from, name) ?? UNKNOWN;
    const opened = await this.open(module, from);
    if (opened.is !== 'module') return opened;
    if (name === undefined) return (await this.wholeExport(opened)) ?? opened;
    const found = await this.lookUp(opened, name);
    if (found) return found;
    if (name === 'default') return opened;
    const owner = opened.files ? await this.inlineModule(opened) : await this.classAt(module, from);
    return owner ? this.resolver.member(owner, name, false) : this.below(opened, name);
  }

  /** `require` gives what `module.exports` was set to. */
  private async wholeExport(module: Module): Promise<Value | undefined> {
    const path = module.from.rules.imports?.export_statement && module.files?.[0];
    const text = path ? await this.resolver.sources.tree.read(path) : undefined;
    return /^(module\.exports|export) *=/m.test(text ?? '') ? this.lookUp(module, 'default') : undefined;
  }

  /** A Rust module with no file of its own may be a block in its parent's. */
  private async inlineModule({ name: path, from, files }: Module): Promise<Value | undefined> {
    if (from.language !== 'rust' || files?.length !== 0) return undefined;
    const parts = path.split('::');
    const name = parts.pop()!;
    const found = await this.imported({ local: name, module: parts.join('::'), name }, from);
    return found.is === 'definition' ? found : undefined;
  }

  /** A static import names a class where others name a package. */
  private async classAt(path: string, from: ParsedFile): Promise<Value | undefined> {
    const dot = path.lastIndexOf('.');
    const name = path.slice(dot + 1);
    return /^[A-Z]/.test(name)
      ? oneOf(await globalsNamed(this.resolver.sources, from, name, { namespace: path.slice(0, dot) }))
      : undefined;
  }

  async member(module: Module, name: string): Promise<Value> {
    return (await this.lookUp(module, name)) ?? this.below(module, name);
  }

  /** A name that the module does not define may be a module inside it. */
  private async below(module: Module, name: string): Promise<Value> {
    const { from, files } = module;
    const separator = files ? SEPARATORS[from.language] : '.';
    if (!separator)
      return files?.length === 0 || from.language === 'go' ? (files?.length ? OUTSIDE : FOREIGN) : UNKNOWN;
    return this.open(module.name + (module.name.endsWith('.') ? '' : separator) + name, from);
  }

  private async lookUp({ name: namespace, from, files }: Module, name: string): Promise<Value | undefined> {
    const { sources, ghost } = this.resolver;
    if (this.resolver.exhausted) return UNKNOWN;
    if (!files) {
      const found = oneOf(await globalsNamed(sources, from, name, { namespace }));
      const folder = namespace.split('.').at(-1)!.toLowerCase();
      return (
        found ?? (ghost?.name === name && hasWord(ghost.file.toLowerCase(), folder) ? definition(ghost) : undefined)
      );
    }
    const holders =
      from.rules.reach === 'folder'
        ? await filesDefining(sources, from, name, files)
        : await Promise.all(files.map(sources.get));
    const found: Value[] = [];
    for (const file of holders) {
      const value = file && (await this.offeredBy(file, name));
      if (value) found.push(value);
    }
    if (found.length > 1) return UNKNOWN;
    return (
      found[0] ?? files.map((path) => this.resolver.ghostAt({ path, language: from.language }, name)).find(Boolean)
    );
  }

  private async offeredBy(file: ParsedFile, name: string): Promise<Value | undefined> {
    const outward = file.imports().find((it) => it.outward && it.local === name);
    if (outward) return this.imported(outward, file);
    const unnamed = name === 'default' && file.symbols.find((it) => it.name === 'default' || it.name === 'exports');
    if (unnamed) return definition(unnamed);
    // `from . import orders` and `mod orders;` name the module below, and would otherwise lead back here.
    const own = file.imports().find((it) => it.local === name && it.name === name);
    const opened = own && (await this.open(own.module, file));
    if (opened?.is === 'module' && opened.files?.includes(file.path)) return this.below(opened, name);
    return (await this.resolver.topLevel(file, name)) ?? this.throughWildcards(file, name, true);
  }

  async throughWildcards(file: ParsedFile, name: string, outward: boolean): Promise<Value | undefined> {
    for (const { module } of file.imports().filter((it) => it.local === '*' && !!it.outward === outward)) {
      if (!file.rules.locate) {
        const isStatic = file.language !== 'csharp' || file.text.includes(`using static ${module};`);
        const owner = isStatic ? await this.classAt(module, file) : undefined;
        const found = owner?.is === 'definition' && (await this.resolver.inClass(owner, name, false));
        if (found) return found;
        continue;
      }
      const opened = await this.open(module, file);
      // In a barrel of hundreds, only the few that hold the name or lead further are worth parsing.
      const leads = (text: string) => hasWord(text, name) || /\*\s*(from|;|$)|\.\.\.require/m.test(text);
      const worthwhile =
        opened.is === 'module' && (await this.resolver.sources.search.having(opened.files ?? [], leads)).length > 0;
      const isGhosts = opened.is === 'module' && opened.files?.includes(this.resolver.ghost?.file ?? '');
      const found = (worthwhile || isGhosts) && !opened.files?.includes(file.path) && (await this.lookUp(opened, name));
      if (found) return found;
    }
    return undefined;
  }
}
