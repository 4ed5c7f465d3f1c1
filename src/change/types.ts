import type { Node } from 'web-tree-sitter';
import type { Tree } from '../git/tree.js';
import type { Evidence, Place, ReportedSymbol } from '../report/schema.js';

export interface DiffLine {
  line: number;
  text: string;
}

/** A run of changed lines, with no context. Removed lines are numbered in the base, added ones in the head. */
export interface Hunk {
  oldStart: number;
  newStart: number;
  removed: DiffLine[];
  added: DiffLine[];
}

/** What a file is for, judged by its path alone: marks inside a pull request must not hide a change. */
export type FileRole = 'source' | 'test' | 'docs' | 'config' | 'other';

export interface ChangedFile {
  /** In the head, or in the base for a removed file. */
  path: string;
  /** In the base. Equal to `path` unless the file was renamed. */
  oldPath: string;
  status: 'added' | 'modified' | 'removed' | 'renamed';
  content: 'text' | 'binary' | 'symlink' | 'submodule';
  role: FileRole;
  hunks: Hunk[];
}

export type LanguageName =
  | 'python'
  | 'javascript'
  | 'typescript'
  | 'go'
  | 'java'
  | 'kotlin'
  | 'rust'
  | 'ruby'
  | 'csharp'
  | 'php'
  | 'c'
  | 'cpp'
  | 'swift'
  | 'bash';

/** A definition in one commit. Its text and range include its decorators and annotations. */
export interface CodeSymbol {
  /** `file::name` */
  id: string;
  file: string;
  /** The enclosing classes, receivers and functions, joined by dots. */
  name: string;
  shortName: string;
  /** `hunk` stands for top-level code, or for lines of a file in no known language. */
  kind: 'function' | 'method' | 'class' | 'hunk';
  startLine: number;
  endLine: number;
  /** Offsets in the file's text. */
  startIndex: number;
  endIndex: number;
  /** Where its name stands. */
  nameIndex?: number;
  /** A lambda that is named after its route, event or test case: `POST /orders`. Its text is the whole call. */
  anonymous?: boolean;
  text: string;
  /** From the definition's keyword up to its body: a literal part of `text`. */
  signature: string;
  /** Visible outside its module or package, by the language's own rules. */
  exported: boolean;
  /** In a test file, or a test inside a source file. */
  isTest: boolean;
}

export interface SourceFile {
  path: string;
  text: string;
  language: LanguageName;
  symbols: CodeSymbol[];
}

/** A place in the code that names a symbol. Comments and strings never are. */
export interface Use extends Place {
  kind: 'call' | 'reference' | 'import';
  /** The line's text. */
  quote: string;
  /** The name's offset in the file's text. */
  index: number;
  /** The definition around it, whose name is also `name`. Absent at the top level. */
  within?: CodeSymbol;
  isTest: boolean;
  /** False when the name could as well be a namesake's, as with a receiver of unknown type. */
  certain: boolean;
}

/** Whether every path from an entry point to a symbol passes a guard first. */
export type Guarding =
  | { answer: 'guarded'; evidence: Evidence[] }
  | { answer: 'unguarded'; route: Place[]; evidence: Evidence[] }
  | { answer: 'unknown'; reason: string };

/** The code of one commit. */
export interface Codebase {
  tree: Tree;
  /** Undefined for a missing file or an unknown language. */
  source(path: string): Promise<SourceFile | undefined>;
  /** Lends the file's syntax tree. Nodes must not be kept after `use` has settled. */
  withSyntax<T>(path: string, use: (root: Node, file: SourceFile) => T | Promise<T>): Promise<T | undefined>;
  /** Cheaper: the tree is complete in the symbol, or else at the top level, but perhaps not in other definitions. */
  withOwnSyntax<T>(
    path: string,
    symbol: CodeSymbol | undefined,
    use: (root: Node, file: SourceFile) => T,
  ): Promise<T | undefined>;
  /** The definitions called `name`, `Class.name` or `file::name`. */
  definitions(name: string): Promise<CodeSymbol[]>;
  /** Follows imports, aliases and receivers. The symbol may be another commit's: these are then its dangling uses. */
  usesOf(symbol: CodeSymbol): Promise<Use[]>;
  /** Why the symbol may have uses that `usesOf` cannot see: dispatch by name, an override, a framework's decorator. */
  hiddenUses(symbol: CodeSymbol): Promise<string | undefined>;
  /** `guard` names a function, decorator, middleware or injected dependency. */
  guarding(symbol: CodeSymbol, guard: string): Promise<Guarding>;
}

export interface ChangedSymbol {
  change: ReportedSymbol['change'];
  before?: CodeSymbol;
  after?: CodeSymbol;
  /** `after`, or `before` for a removed symbol. */
  current: CodeSymbol;
}

export interface Change {
  files: ChangedFile[];
  /** A class is listed only if it changed outside its methods. */
  symbols: ChangedSymbol[];
  /** The code at the merge base. */
  base: Codebase;
  head: Codebase;
  /** The symbol's calls and references in the head. */
  callersOf(symbol: ChangedSymbol): Promise<Use[]>;
  /** What could not be mapped in full so far, for the report. */
  notices(): string[];
}
