import type { Node } from 'web-tree-sitter';
import type { Folding } from '../syntax/folds.js';
import type { LanguageName } from '../types.js';

/** A name that a file takes from a module. */
export interface Import {
  /** The name in this file, or `*` for all of the module's names. */
  local: string;
  /** As written. Empty for the file itself, as in `export { a as b }`. */
  module: string;
  /** The name in the module. Absent when the module itself is imported. */
  name?: string;
  /** Offered to importers, but not visible in this file. */
  outward?: boolean;
}

/** What finding a module may look at. */
export interface Project {
  has(path: string): boolean;
  /** The files whose path is, or ends in a slash and, `suffix`. */
  endingIn(suffix: string): string[];
  filesIn(folder: string): string[];
  read(path: string): Promise<string | undefined>;
}

export interface Declared {
  node: Node;
  name: string;
  /** The definition's text up to its name. */
  prefix: string;
  /** The nearest definition around it. */
  parent?: { kind: string; node: Node };
  /** The file's text. */
  text: string;
}

/** What sayso knows of a language. The lists hold tree-sitter node types. */
export interface Language {
  name: LanguageName;
  /** The grammar for each file extension. */
  grammars: Record<string, string>;
  classes: string[];
  functions: string[];
  /** Functions with no name of their own. */
  lambdas: string[];
  /** Properties and indexers. One that has code of its own counts as a method, if `nameOf` names it. */
  properties?: string[];
  /** Blocks that add methods to a class which is declared elsewhere. */
  extensions?: string[];
  calls: string[];
  /** `a.b`, `a->b`, `a::b` */
  members: string[];
  comments: string[];
  strings: string[];
  decorators: string[];
  /** `if` in all its forms, as a statement or an expression. */
  branches: string[];
  /** Parameters, variables, fields and assignments. */
  bindings: string[];
  /** The name of a class, function or lambda, where that is not its `name` field. No name, no symbol. */
  nameOf?(node: Node): Node | null | undefined;
  /** The class of a function that is written outside it. */
  ownerOf?(node: Node): string | undefined;
  isExported(declared: Declared): boolean;
  /** Matches the text before the name of a test that lives in a source file. */
  testMark?: RegExp;
  /** Where a top-level name is visible with no import. */
  reach: 'file' | 'folder' | 'everywhere';
  /** Whether a bare name can mean a member of the class around it. */
  implicitSelf?: boolean;
  /** Whether a class can have methods in other files. */
  openClasses?: boolean;
  /** Captures, in a class's text, each type that it takes methods from without extending it. */
  mixins?: RegExp;
  /** Matches the text up to the name of a definition that no other file can use. */
  fileLocal?: RegExp;
  /** Finds a word of each statement that `imports` reads, if that is not `import`. */
  importWord?: RegExp;
  /** Matches text that the grammar would stumble over, and that is turned to spaces before parsing. */
  noise?: RegExp;
  /** How to find function bodies without parsing. An optional saving. */
  folding?: Folding;
  /** How to read each kind of node that imports. */
  imports?: Record<string, (node: Node) => Import[]>;
  /** The files of a module. None if it is not the repository's, and undefined if there is no telling. */
  locate?(module: string, from: string, project: Project): Promise<string[] | undefined> | string[] | undefined;
  /** Captures the package or namespace that a file declares. */
  namespace?: RegExp;
}
