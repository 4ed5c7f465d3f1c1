import { posix } from 'node:path';
import { memoize } from '../../support/memoize.js';
import type { Import } from '../languages/language.js';
import type { ParsedFile } from '../parsed-file.js';
import type { Sources } from '../sources.js';
import { basesOf, boundOf, ownerName, returnTypeOf } from '../syntax/declarations.js';
import { CALL, LITERAL, OPAQUE, REQUIRE, SELF, SUPER, type Path } from '../syntax/paths.js';
import type { CodeSymbol } from '../types.js';
import { bindingsOf, covers, type Binding } from './bindings.js';
import { filesDefining, globalsNamed } from './globals.js';
import { Modules } from './modules.js';
import { definition, FOREIGN, oneOf, OUTSIDE, UNKNOWN, type Owner, type Value } from './value.js';

/** Ends cycles of imports, aliases and base classes. */
const MAX_STEPS = 400;

const namespacesOf = memoize(
  ({ text }: ParsedFile) => new Set(text.match(/(?<=\bnamespace )[\w.]+/g)?.flatMap((it) => it.split('.'))),
  new WeakMap(),
);

/** What a TypeScript namespace holds counts as its file's. */
const opensNamespace = (file: ParsedFile, name: string) =>
  file.language === 'typescript' && namespacesOf(file).has(name);

/** Two functions of one inline Rust module. Those of an `impl` need `Self::`. */
const isBeside = (symbol: CodeSymbol, other?: CodeSymbol) =>
  !!other && ownerName(symbol) === ownerName(other) && /(^|\.)[a-z]\w*$/.test(ownerName(symbol));

/** Works out what one expression stands for. */
export class Resolver {
  private steps = 0;
  private readonly modules: Modules;

  constructor(
    readonly sources: Sources,
    /** A symbol of another commit, which a name means if it means nothing in this one. */
    readonly ghost?: CodeSymbol,
  ) {
    this.modules = new Modules(this);
  }

  get exhausted(): boolean {
    return this.steps++ > MAX_STEPS;
  }

  async resolve(file: ParsedFile, index: number, path: Path): Promise<Value> {
    const [first = OPAQUE, ...rest] = path;
    if (this.exhausted || first === OPAQUE) return UNKNOWN;
    let value = first === LITERAL ? FOREIGN : await this.name(file, index, first, rest[0]);
    for (const [at, step] of rest.entries()) {
      if (step === CALL) value = await this.result(value, path[at]!, file);
      else if (value.is === 'foreign') value = at === rest.length - 1 ? FOREIGN : OUTSIDE;
      else value = await this.member(value, step, (rest[at + 1] ?? CALL) !== CALL);
    }
    return value;
  }

  private async name(file: ParsedFile, index: number, name: string, next: string | undefined): Promise<Value> {
    if (name.startsWith(REQUIRE)) return this.modules.imported({ local: '', module: name.slice(1) }, file);
    const around = file.around(index);
    const local = this.local(file, index, name, around, next);
    if (local?.symbol) return definition(local.symbol);
    const isSelf = SELF.has(name) && (file.language !== 'go' || !local);
    if (isSelf || (SUPER.has(name) && !local && next !== undefined)) {
      const self = await this.selfAt(file, around);
      if (self) return isSelf ? self : { ...self, is: 'super' };
    }
    if (local) return this.bound(file, local.bindings);
    // A Python class's own statements and decorators also see its members.
    const self = file.rules.implicitSelf || around[0]?.kind === 'class' ? await this.selfAt(file, around) : undefined;
    const isType = /^[A-Z]/.test(name) && name === self?.name.split('.').at(-1);
    const member = self && !isType && (await this.inClass(self, name, (next ?? CALL) !== CALL));
    if (member) return member;
    const outer =
      file.rules.implicitSelf &&
      around.flatMap((it) =>
        file.named(name).filter((own) => ownerName(own) === it.name && own.shortName !== it.shortName),
      )[0];
    if (outer) return definition(outer);
    const neighbour = file.language === 'rust' && file.named(name).find((it) => isBeside(it, around[0]));
    if (neighbour) return definition(neighbour);
    const found = (await this.topLevel(file, name, index)) ?? (await this.global(file, name, around[0]?.name));
    if (found) return found;
    if (file.language === 'ruby' && /^[a-z_]/.test(name)) return UNKNOWN;
    // The type may be declared in generated code that is not committed, and still have methods in the package.
    const isOwnType = file.rules.reach === 'folder' && next === undefined && !/^(error|any|string)$/.test(name);
    if (isOwnType) return { is: 'definition', file: file.path, name };
    return file.rules.reach === 'everywhere' || file.language === 'rust' ? this.modules.open(name, file) : FOREIGN;
  }

  /** A parameter, variable or function of the functions around the offset. */
  private local(file: ParsedFile, index: number, name: string, around: CodeSymbol[], next: string | undefined) {
    const functions = around.filter(({ kind }) => kind !== 'class');
    const nested = file
      .named(name)
      .findLast((it) => it.kind !== 'method' && functions.some((outer) => outer.name === ownerName(it)));
    if (nested) return { symbol: nested, bindings: [] };
    // There a variable and a function may share a name.
    if (['java', 'php'].includes(file.language) && (next ?? CALL) === CALL) return undefined;
    const startIndex = this.statementStart(file, index, functions);
    const visible = bindingsOf(file, name, { startIndex, endIndex: index }).filter(
      (it) =>
        it.level === 'local' &&
        covers(it.scope, index) &&
        !file.imports().some((span) => !span.outward && covers(span, it.index)),
    );
    const innermost = Math.min(...visible.map(({ scope }) => scope!.endIndex));
    return visible.length > 0 ? { bindings: visible.filter(({ scope }) => scope!.endIndex === innermost) } : undefined;
  }

  private statementStart(file: ParsedFile, index: number, functions: CodeSymbol[]): number {
    const outermost = functions.at(-1);
    return outermost && !outermost.anonymous
      ? outermost.startIndex
      : (file.rootAt([index]).firstChildForIndex(index)?.startIndex ?? 0);
  }

  /** The class whose instance `self` or `this` is. */
  async selfAt(file: ParsedFile, around: CodeSymbol[]): Promise<Owner | undefined> {
    const nearest = around.find(({ kind }) => kind !== 'function');
    if (!nearest) return undefined;
    const name = nearest.kind === 'class' ? nearest.name : ownerName(nearest);
    const declared = file.named(name.split('.').at(-1)!).find((it) => it.name === name && it.kind === 'class');
    if (declared) return definition(declared);
    const elsewhere = file.rules.openClasses && ((await this.topLevel(file, name)) ?? (await this.global(file, name)));
    return elsewhere && elsewhere.is === 'definition' ? elsewhere : { is: 'definition', file: file.path, name };
  }

  /** What a file itself defines, assigns or imports under a name. */
  async topLevel(file: ParsedFile, name: string, index = Infinity): Promise<Value | undefined> {
    if (this.exhausted) return UNKNOWN;
    const own = file.named(name).findLast((it) => it.name === name);
    const imports = file.imports().filter((it) => it.local === name && !it.outward);
    const imported: Import | undefined = imports.findLast((it) => it.startIndex <= index) ?? imports[0];
    if (own) return definition(own);
    if (imported) return this.modules.imported(imported, file);
    if (opensNamespace(file, name)) return this.modules.open('', file);
    const isInside = (at: number) => file.around(at).length > 0;
    const variables = bindingsOf(file, name, { startIndex: 0, endIndex: file.text.length }, isInside).filter(
      (it) => it.level === 'file',
    );
    const bound = variables.length > 0 ? await this.bound(file, variables) : undefined;
    // A JavaScript object or a Rust module that holds functions.
    const isHolder =
      file.rules.extensions &&
      !file.rules.openClasses === !!bound &&
      file.symbols.some((it) => it.name.startsWith(`${name}.`));
    if (isHolder) return { is: 'definition', file: file.path, name, binding: bound?.binding };
    return bound ?? (await this.modules.throughWildcards(file, name, false));
  }

  private async global(file: ParsedFile, name: string, inside?: string): Promise<Value | undefined> {
    const found = file.rules.reach !== 'file' && oneOf(await globalsNamed(this.sources, file, name, { inside }));
    if (found) return found;
    if (file.rules.reach !== 'everywhere') return this.ghostAt(file, name);
    return this.ghost?.name === name ? definition(this.ghost) : undefined;
  }

  /** The ghost, if it stood under this name in the file, or in its package. */
  ghostAt(file: Pick<ParsedFile, 'path' | 'language'>, name: string): Value | undefined {
    const { ghost } = this;
    if (ghost?.name !== name) return undefined;
    const isHere =
      file.language === 'go' ? posix.dirname(ghost.file) === posix.dirname(file.path) : ghost.file === file.path;
    return isHere ? definition(ghost) : undefined;
  }

  private async bound(file: ParsedFile, bindings: Binding[]): Promise<Value> {
    const typed = bindings.filter(({ type }) => type);
    const values: Value[] = [];
    for (const { index, type, value, source } of typed.length > 0 ? typed : bindings) {
      const declared = type && (await this.type(file, index, type));
      if (declared) values.push(declared);
      else if (value) values.push(await this.resolve(file, source!.startIndex, value));
      else if (!source) values.push(UNKNOWN);
    }
    const [first = UNKNOWN] = values;
    const key = (it: Value) => (it.is === 'definition' ? `${it.file} ${it.name}` : it.is);
    return {
      ...(values.every((it) => key(it) === key(first)) ? first : UNKNOWN),
      binding: { ...bindings.at(-1)!, file },
    };
  }

  /** A type parameter may stand for any class of the repository's that is within its bound. */
  private async type(file: ParsedFile, index: number, type: Path): Promise<Value> {
    const declared = await this.resolve(file, index, type);
    const bound = declared.is !== 'definition' && type.length === 1 ? boundOf(file, index, type[0]!) : undefined;
    if (!bound) return declared.is === 'module' ? FOREIGN : declared;
    const within = await this.resolve(file, index, bound);
    return within.is === 'definition' ? within : UNKNOWN;
  }

  private async result(callee: Value, name: string, from: ParsedFile): Promise<Value> {
    if (callee.is === 'super') return callee;
    if (callee.is !== 'definition') {
      const constructs = callee.is !== 'unknown' && /^[A-Z]/.test(name) && !['go', 'csharp'].includes(from.language);
      return constructs ? FOREIGN : callee.is === 'unknown' && !callee.outside ? UNKNOWN : OUTSIDE;
    }
    const { symbol } = callee;
    if (!symbol || symbol.kind === 'class') return { ...callee, binding: undefined };
    const file = symbol === this.ghost ? undefined : await this.sources.get(symbol.file);
    const type = file && returnTypeOf(file, symbol);
    const value = type ? await this.resolve(file, symbol.endIndex - 1, type) : UNKNOWN;
    // The name of a type that is not found may be a type parameter's.
    return value.is === 'definition' ? { ...value, binding: undefined } : value.is === 'unknown' ? value : OUTSIDE;
  }

  async member(value: Value, name: string, isReceiver: boolean): Promise<Value> {
    if (value.is === 'module') return this.modules.member(value, name);
    if (value.is !== 'definition' && value.is !== 'super')
      return value.is === 'unknown' ? { ...value, binding: undefined } : OUTSIDE;
    if (value.symbol && value.symbol.kind !== 'class') {
      // A property, or a Ruby method called with no brackets.
      const result = await this.result(value, name, (await this.sources.get(value.file))!);
      return result.is === 'definition' && result.name !== value.name ? this.member(result, name, isReceiver) : UNKNOWN;
    }
    const found = await this.inClass(value, name, isReceiver);
    return found ?? (/^(new|instance|default|shared)$/.test(name) ? value : UNKNOWN);
  }

  async inClass(owner: Owner, name: string, isReceiver: boolean): Promise<Value | undefined> {
    const file = await this.sources.get(owner.file);
    if (this.exhausted) return undefined;
    const qualified = `${owner.name}.${name}`;
    if (!file) return this.ghost?.name === qualified ? definition(this.ghost) : undefined;
    if (owner.is !== 'super') {
      const method = file.named(name).find((it) => it.name === qualified);
      const fields =
        owner.symbol && (isReceiver || !method)
          ? bindingsOf(file, file.language === 'ruby' ? name.replace(/^@?/, '@') : name, owner.symbol).filter(
              (it) => it.isField,
            )
          : [];
      if (fields.length > 0) return this.bound(file, fields);
      if (method) return definition(method);
      if (file.rules.openClasses && !name.startsWith('@') && name !== 'new') {
        const isIt = (it: CodeSymbol) => it.name === qualified;
        const found = oneOf(
          (await filesDefining(this.sources, file, name)).flatMap((it) => it.named(name).filter(isIt)),
        );
        if (found) return found;
      }
    }
    for (const base of await this.basesOf(owner)) {
      const found = base.is === 'definition' && (await this.inClass(base, name, isReceiver));
      if (found) return found;
    }
    return this.ghostAt(file, qualified);
  }

  async basesOf({ symbol }: Pick<Owner, 'symbol'>): Promise<Value[]> {
    const file = symbol && symbol !== this.ghost ? await this.sources.get(symbol.file) : undefined;
    const bases: Value[] = [];
    for (const [first = '', ...rest] of file ? basesOf(file, symbol!) : []) {
      // Rails makes the modules that `Staff::Base` lies in, so they may be written nowhere.
      const nested =
        file!.language === 'ruby' &&
        rest.length > 0 &&
        (await this.global(file!, rest.at(-1)!, [first, ...rest.slice(0, -1)].join('.')));
      if (nested && nested.is === 'definition' && nested.symbol !== symbol && nested.name.includes('.')) {
        bases.push(nested);
        continue;
      }
      const inside = ownerName(symbol!);
      const sibling = file!.named(first).find((it) => ownerName(it) === inside && it !== symbol);
      let base =
        (sibling && definition(sibling)) ??
        (await this.topLevel(file!, first)) ??
        (await this.global(file!, first, inside)) ??
        FOREIGN;
      for (const step of rest) base = await this.member(base, step, false);
      bases.push(base.is === 'definition' && base.symbol === symbol ? FOREIGN : base);
    }
    return bases;
  }

  /** The class and all that it inherits from, nearest first. */
  async lineage(symbol: CodeSymbol): Promise<{ classes: CodeSymbol[]; complete: boolean }> {
    const classes = [symbol];
    let complete = true;
    for (const known of classes) {
      for (const base of await this.basesOf({ symbol: known })) {
        if (base.is !== 'definition' || !base.symbol) complete = false;
        else if (!classes.includes(base.symbol)) classes.push(base.symbol);
      }
    }
    return { classes, complete };
  }
}
