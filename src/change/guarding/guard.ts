import type { Node } from 'web-tree-sitter';
import type { ParsedFile } from '../parsed-file.js';
import type { Sources } from '../sources.js';
import { decoratorsOf, nodeOf, ownerName } from '../syntax/declarations.js';
import { ancestors, holds } from '../syntax/nodes.js';
import { bodyOf } from '../syntax/outline.js';
import { CALL, calleeNode, calleeOf, lastName, type Path } from '../syntax/paths.js';
import type { CodeSymbol } from '../types.js';
import type { Span } from '../uses/bindings.js';
import { mentionAt, occurrences } from '../uses/mentions.js';
import { Resolver } from '../uses/resolver.js';
import { best, doubted, maybe, NO, voided, yes, type Cover } from './cover.js';
import { Flow, type Check } from './flow.js';
import { heeded } from './heeding.js';

/** How many helpers deep a guard is looked for. */
const MAX_DEPTH = 4;
/** The method through which a class acts as middleware, a dependency or a permission. */
const ACTS =
  /^(__call__|call|dispatch|use|handle|canActivate|preHandle|doFilter(Internal)?|has_permission|process_(request|view)|Invoke(Async)?|intercept)$/;
/** What a middleware calls to let the request through. */
const PASSES_ON =
  /^(next|Next|ServeHTTP|call_next|get_response|doFilter|proceed|f|fn|func|view|view_func|handler|wrapped)$/;

/** Recognises a guard in code: by its name, under an alias, or inside a helper. */
export class Guard {
  private readonly performed = new Map<CodeSymbol, Cover>();

  constructor(
    readonly sources: Sources,
    readonly name: string,
    /** Empty if it is a library's. */
    readonly definitions: CodeSymbol[],
  ) {}

  /** The cover from a decorator, a list of middleware or parameters: there, to name the guard is to run it. */
  async namedIn(file: ParsedFile, { startIndex, endIndex }: Span, depth = 0): Promise<Cover> {
    const covers: Cover[] = [];
    for (const { 0: word, index: offset } of file.text
      .slice(startIndex, endIndex)
      .matchAll(/[\p{L}_$][\p{L}\p{N}_$]*/gu)) {
      const index = startIndex + offset;
      if (word === this.name.replace(/[?!]$/, '')) {
        const { type, text } = file.nodeAt(index, index + word.length);
        // In a string it may be a name that the framework looks up, or part of a URL.
        if (!type.endsWith('comment') && !text.includes('/')) return yes(file, index);
      }
      const mention = depth < MAX_DEPTH && mentionAt(file, index, word);
      if (mention) covers.push(await this.runBy(file, index, mention.path, depth, true));
    }
    return best(covers);
  }

  /** Whether to call, or to install, what the path names is to run the guard. */
  private async runBy(file: ParsedFile, index: number, path: Path, depth: number, installs = false): Promise<Cover> {
    const name = lastName(path);
    const isAlias = file.imports().some((it) => it.local === name && it.name === this.name);
    if (depth >= MAX_DEPTH) return name === this.name || isAlias ? yes(file, index) : NO;
    const value = await new Resolver(this.sources).resolve(file, index, path);
    const symbol = value.is === 'definition' ? value.symbol : undefined;
    if (
      symbol &&
      this.definitions.some(
        ({ id, name, file }) => symbol.id === id || (file === symbol.file && name === ownerName(symbol)),
      )
    )
      return yes(file, index);
    if (path.includes(this.name) || isAlias) {
      const isNamesake = symbol?.shortName === this.name && this.definitions.length > 0;
      return isNamesake ? maybe(`\`${symbol.name}\` may or may not be the guard that is meant`) : yes(file, index);
    }
    const { binding } = value;
    const source = binding?.source;
    const aliased = (source && (installs || !symbol) && binding.level === 'file') || (source && installs && !symbol);
    const inner = best([
      aliased ? await this.namedIn(binding.file, source, depth + 1) : NO,
      symbol && (installs || symbol.kind !== 'class') ? await this.performedBy(symbol, depth + 1) : NO,
      value.is === 'unknown' && !value.outside && path.length > 1 ? await this.amongNamesakes(file, name, depth) : NO,
    ]);
    return inner.level === 'no' ? NO : { ...inner, evidence: [...yes(file, index).evidence, ...inner.evidence] };
  }

  /** A method of an unknown receiver may be any helper of that name that stands beside the guard's name. */
  private async amongNamesakes(from: ParsedFile, name: string, depth: number): Promise<Cover> {
    const { search } = this.sources;
    const covers: Cover[] = [];
    for (const path of await search.having(await search.filesWith(this.name, from.rules), name)) {
      for (const symbol of (await this.sources.get(path))?.named(name) ?? []) {
        // Only JavaScript commonly keeps plain functions in objects.
        if (!symbol.isTest && (symbol.kind === 'method' || /script$/.test(from.language)))
          covers.push(
            doubted(await this.performedBy(symbol, depth + 1), `it is not certain which \`${name}\` is called`),
          );
      }
    }
    return best(covers);
  }

  /** Whether a helper, middleware or decorator runs the guard each time that it lets the caller go on. */
  async performedBy(symbol: CodeSymbol, depth = 0): Promise<Cover> {
    const file = await this.sources.get(symbol.file);
    if (!file || this.performed.has(symbol)) return this.performed.get(symbol) ?? NO;
    this.performed.set(symbol, NO);
    const cover = await file.lend(async () => {
      const covers = [await this.declaredOn(file, symbol, depth)];
      if (symbol.kind !== 'class') return best([...covers, await this.inBody(file, symbol, depth)]);
      for (const method of file.symbols.filter((it) => ownerName(it) === symbol.name && ACTS.test(it.shortName))) {
        covers.push(await this.performedBy(method, depth));
      }
      return best(covers);
    });
    this.performed.set(symbol, cover);
    return cover;
  }

  /** The cover from a definition's decorators and from the dependencies in its parameters. */
  async declaredOn(file: ParsedFile, symbol: CodeSymbol, depth = 0): Promise<Cover> {
    const spans = decoratorsOf(file, symbol).map(({ startIndex, endIndex, text }) => ({ startIndex, endIndex, text }));
    // Python registers a route before it applies the decorators above it.
    const route =
      file.language === 'python'
        ? spans.findLastIndex(({ text }) => /^@\w+\.(route|get|post|put|patch|delete)\(/.test(text))
        : -1;
    const covers: Cover[] = [];
    for (const [at, span] of spans.entries()) {
      const cover = await this.namedIn(file, span, depth);
      covers.push(at < route && !/^@\w+\.\w+\(['"]/.test(span.text) ? voided(cover) : cover);
    }
    const start = file.text.indexOf(symbol.signature, symbol.startIndex);
    const isInjected =
      file.language === 'python' && (route >= 0 || depth > 0 || /Depends|Security/.test(symbol.signature));
    const parameters = { startIndex: start + symbol.signature.indexOf('('), endIndex: start + symbol.signature.length };
    const isMarked = file.language !== 'python' && !symbol.anonymous && /[(,]\s*[@[]/.test(symbol.signature);
    if (symbol.kind !== 'class' && (isInjected || isMarked)) covers.push(await this.namedIn(file, parameters, depth));
    return best(covers);
  }

  async inBody(file: ParsedFile, symbol: CodeSymbol, depth = 0): Promise<Cover> {
    const node = nodeOf(file, symbol);
    return node ? this.inFunction(file, node, depth) : NO;
  }

  /** A decorator or a factory of middleware does its work in the function that it returns. */
  async inFunction(file: ParsedFile, node: Node, depth = 0): Promise<Cover> {
    const { functions, lambdas } = file.rules;
    const body = bodyOf(node) ?? node.lastNamedChild!;
    const checks = await this.checksIn(file, body, depth);
    if (checks.every(({ cover }) => cover.level === 'no')) return best(checks.map(({ cover }) => cover));
    const flow = new Flow(checks, file.rules);
    const last = checks.at(-1)!.node;
    const inner = ancestors(last).find(
      (it) => holds(body, it) && (functions.includes(it.type) || (lambdas.includes(it.type) && isReturned(it, body))),
    );
    const work = inner ? (bodyOf(inner) ?? inner) : body;
    const passes = work.descendantsOfType(file.rules.calls).filter((call) => passesOn(call, file));
    const skipped = passes.some((call) => flow.before(call, work).level !== 'yes');
    const bare = work
      .descendantsOfType(['return_statement', 'return'])
      .some(
        (it) =>
          it.isNamed &&
          it.endIndex < checks[0]!.node.startIndex &&
          passes.length === 0 &&
          /^return\s*(true|nil|None)?;?$/i.test(it.text) &&
          !/\b40[013]\b|Abort|Unauth|Forbid/.test(it.parent!.text),
      );
    const cover = passes.length > 0 && !skipped ? flow.before(passes[0]!, work) : flow.always(work);
    const where = `\`${file.around(node.endIndex - 1)[0]?.name ?? file.path}\` does not run it on every path`;
    if (cover.level === 'no' && work.descendantsOfType(file.rules.branches).some((it) => holds(it, last)))
      return { ...cover, ...maybe(where) };
    return skipped || bare ? doubted(cover, where) : cover;
  }

  /** The calls inside a node that run the guard. The caller holds the file's syntax tree. */
  async checksIn(file: ParsedFile, top: Node, depth = 0, except?: Node): Promise<Check[]> {
    const { calls, name: language } = file.rules;
    // Ruby calls by a bare name, and a guard that is handed to `forEach` or `map` is run too.
    const named = [...occurrences(file.text, this.name, top.startIndex, top.endIndex)].flatMap((index) => {
      const isBare = mentionAt(file, index, this.name)?.arity === undefined && mentionAt(file, index, this.name);
      if (!isBare || isBare.kind === 'import' || (language === 'ruby' && isBare.kind === 'call')) return [];
      const node = file.nodeAt(index, index + this.name.length);
      return { node, cover: doubted(yes(file, index), 'the guard is passed on and not called') };
    });
    const bare =
      language === 'ruby'
        ? top
            .descendantsOfType('identifier')
            .filter((it) =>
              /^(body_statement|then|else|(if|unless)_modifier|if|unless|unary|binary)$/.test(it.parent!.type),
            )
        : [];
    const checks: Check[] = [];
    for (const node of [...top.descendantsOfType(calls), ...bare]) {
      if (!node.isNamed || (except && holds(calleeNode(node), except))) continue;
      const path = calls.includes(node.type) ? calleeOf(node, file.rules) : [node.text];
      if (path.slice(0, -1).includes(this.name) && path.includes(CALL)) continue;
      const cover = await this.runBy(file, node.startIndex, path, depth);
      if (cover.level === 'no') continue;
      const value = await new Resolver(this.sources).resolve(file, node.startIndex, path);
      const named = lastName(path) === this.name ? this.definitions[0] : undefined;
      checks.push(heeded(file, { node, cover }, value.is === 'definition' ? value.symbol : named));
    }
    return [...checks, ...named].sort((a, b) => a.node.startIndex - b.node.startIndex);
  }
}

const isReturned = (lambda: Node, body: Node) =>
  lambda.id === body.id ||
  ancestors(lambda)
    .slice(0, 4)
    .some(({ type }) => type === 'return_statement');

function passesOn(call: Node, file: ParsedFile): boolean {
  const name = lastName(calleeOf(call, file.rules));
  // Express's `next(error)` refuses.
  return PASSES_ON.test(name) && !(name === 'next' && /script$/.test(file.language) && !call.text.endsWith('()'));
}
