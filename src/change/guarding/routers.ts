import type { Node } from 'web-tree-sitter';
import type { ParsedFile } from '../parsed-file.js';
import { ROUTE_VERB } from '../syntax/handlers.js';
import { ancestors, argumentsOf, holds } from '../syntax/nodes.js';
import { CALL, calleeNode, calleeOf, lastName, pathOf } from '../syntax/paths.js';
import type { Codebase, CodeSymbol, Use } from '../types.js';
import { spanOf } from '../uses/bindings.js';
import { occurrences } from '../uses/mentions.js';
import { Resolver } from '../uses/resolver.js';
import type { Value } from '../uses/value.js';
import { best, doubted, maybe, NO, quoteAt, voided, worst, yes, type Cover } from './cover.js';
import type { Ambient } from './ambient.js';
import type { Guard } from './guard.js';
import { exempting, pathIn, receiverOf } from './registrations.js';

const INSTALLS = /^(use|Use|UseMiddleware|addHook|add_middleware|middleware|before_request|before_app_request|all)$/;
const MOUNTS =
  /^(use|route|mount|register|include_router|register_blueprint|Mount|Handle|Handler|ListenAndServe(TLS)?|StripPrefix)$/;
/** Where middleware covers the routes that were declared before it too. */
const ANY_ORDER = /^(add_middleware|middleware|before_request|before_app_request|addHook)$/;
const APPLICATION =
  /^(express|Flask|FastAPI|Starlette|Koa|Hono|[fF]astify|gin\.(Default|New)|echo\.New|fiber\.New)\(|^new (Koa|Hono)\(/;
const MAX_DEPTH = 6;

/** The middleware that a request passes on its way to a route. Callers hold the syntax tree of the node's file. */
export class Routers {
  constructor(
    private readonly guard: Guard,
    private readonly codebase: Codebase,
    private readonly ambient: Ambient,
  ) {}

  /** `call` registers a route or mounts a router, and `handler` is in its arguments unless the call is a decorator. */
  async cover(file: ParsedFile, call: Node, handler: Node | undefined, url = '', depth = 0): Promise<Cover> {
    if (depth > MAX_DEPTH) return maybe('routers are nested too deeply to follow');
    const args = argumentsOf(call);
    const route = (pathIn(file, call) ?? '') + url;
    const covers: Cover[] = [];
    for (const argument of handler ? args : []) {
      const isKeyword = argument.type === 'keyword_argument';
      if (holds(argument, handler!)) {
        covers.push(await this.guard.namedIn(file, { startIndex: argument.startIndex, endIndex: handler!.startIndex }));
      } else {
        const cover = await this.middleware(file, argument);
        // Echo takes a route's middleware after its handler.
        const isLate = argument.startIndex > handler!.startIndex && !isKeyword && /script$/.test(file.language);
        covers.push(isLate ? voided(cover) : cover);
      }
    }
    // Laravel and ASP.NET add middleware after the call: `->middleware('auth')`.
    const chained = ancestors(call).findLast(
      (it) => it.startIndex === call.startIndex && file.rules.calls.includes(it.type),
    );
    if (chained && !/script$/.test(file.language))
      covers.push(await this.guard.namedIn(file, { startIndex: call.endIndex, endIndex: chained.endIndex }));
    return best([...covers, await this.receiverCover(file, call, route, depth)]);
  }

  private middleware(file: ParsedFile, argument: Node): Promise<Cover> {
    if (file.rules.lambdas.includes(argument.type)) return this.guard.inFunction(file, argument);
    return this.guard.namedIn(file, spanOf(argument));
  }

  /** The cover from the router that a call is made on, as in `r.With(auth).Get(…)`, and from groups around the call. */
  private async receiverCover(file: ParsedFile, call: Node, url: string, depth: number): Promise<Cover> {
    const covers: Cover[] = [];
    let receiver = receiverOf(call, file);
    for (; receiver && file.rules.calls.includes(receiver.type); receiver = receiverOf(receiver, file)) {
      if (
        ROUTE_VERB.test(lastName(calleeOf(receiver, file.rules))) &&
        lastName(calleeOf(receiver, file.rules)) !== 'all'
      )
        continue;
      for (const argument of argumentsOf(receiver)) covers.push(await this.middleware(file, argument));
    }
    if (receiver) covers.push(await this.routerCover(file, receiver, url, depth));
    const lambda = ancestors(call).find(({ type }) => file.rules.lambdas.includes(type));
    const group =
      lambda &&
      ancestors(lambda)
        .slice(0, 4)
        .find(({ type }) => file.rules.calls.includes(type));
    if (group && /^(group|route|authenticate|namespace|scope|register)$/i.test(lastName(calleeOf(group, file.rules)))) {
      const own = await this.guard.namedIn(file, spanOf(calleeNode(group)!.lastNamedChild ?? calleeNode(group)!));
      covers.push(own, await this.cover(file, group, lambda, url, depth + 1));
    }
    return best(covers);
  }

  private async routerCover(file: ParsedFile, router: Node, url: string, depth: number): Promise<Cover> {
    const value = await new Resolver(this.guard.sources).resolve(file, router.startIndex, pathOf(router, file.rules));
    const { binding } = value;
    const covers = [await this.installed(file, router.text, binding, url, router.startIndex)];
    if (!binding) return best(covers);
    const home = binding.file;
    const name = /^[\w$@]*/.exec(home.text.slice(binding.index, binding.index + 200))![0];
    if (home !== file) covers.push(await home.lend(() => this.installed(home, name, binding, url, Infinity)));
    if (binding.source) {
      covers.push(
        await home.lend(async (root) => {
          const made = root.descendantForIndex(binding.source!.startIndex, binding.source!.endIndex)!;
          const own = await this.guard.namedIn(home, binding.source!);
          const prefix = pathIn(home, made) ?? '';
          return best([
            own,
            home.rules.calls.includes(made.type) && depth < MAX_DEPTH
              ? await this.receiverCover(home, made, prefix + url, depth + 1)
              : NO,
          ]);
        }),
      );
    }
    return best(covers).level === 'yes'
      ? best(covers)
      : best([...covers, await this.mounted(binding, name, url, depth)]);
  }

  /** The cover from `router.use(…)` and `@router.before_request` in one file. */
  private async installed(
    file: ParsedFile,
    name: string,
    binding: Value['binding'],
    url: string,
    routeIndex: number,
  ): Promise<Cover> {
    const covers: Cover[] = [];
    for (const index of occurrences(file.text, name)) {
      const verb = /^\s*\.(\w+)/.exec(file.text.slice(index + name.length, index + name.length + 60))?.[1] ?? '';
      if (!INSTALLS.test(verb)) continue;
      const same = (await new Resolver(this.guard.sources).resolve(file, index, name.split('.'))).binding;
      const around = ancestors(file.nodeAt(index, index + name.length));
      if (same?.index !== binding?.index) continue;
      if (around.slice(0, 3).some(({ type }) => type === 'decorator')) {
        const hook = file.around(index)[0]!;
        covers.push(
          exempting(
            this.guard.definitions.includes(hook) ? yes(file, index) : await this.guard.performedBy(hook),
            hook,
          ),
        );
        continue;
      }
      const chain = around.filter((it) => it.startIndex === index && file.rules.calls.includes(it.type));
      for (const call of chain.filter((it) => INSTALLS.test(lastName(calleeOf(it, file.rules))))) {
        const found: Cover[] = [];
        for (const argument of argumentsOf(call)) found.push(await this.middleware(file, argument));
        const prefix = pathIn(file, call)?.replace(/\/?\*.*|\/$/, '');
        const isLate = index > routeIndex && !ANY_ORDER.test(verb) && !/gorilla\/mux|labstack\/echo/.test(file.text);
        // `use('/a', auth, routerA)` is a mount, which only ever covers what lies under its path.
        const applies = !isLate && (!prefix || `${url}/`.startsWith(`${prefix}/`));
        const isUnsure =
          around.some((it) => file.rules.branches.includes(it.type) && it.endIndex < routeIndex) ||
          /\.unless\(/.test(call.text);
        const cover = this.guard.definitions.reduce(exempting, best(found));
        if (prefix && !isLate && /[:(]/.test(prefix))
          covers.push(doubted(cover, 'the middleware is installed for a pattern of paths'));
        else
          covers.push(
            !applies
              ? voided(cover)
              : isUnsure
                ? doubted(cover, 'the middleware is installed under a condition')
                : cover,
          );
      }
    }
    return best(covers);
  }

  /** The cover that a router has at every place where it is mounted, passed in or returned. */
  private async mounted(
    binding: NonNullable<Value['binding']>,
    name: string,
    url: string,
    depth: number,
  ): Promise<Cover> {
    const { file, index, source } = binding;
    const [maker] = file.around(index);
    const isApplication = !!source && APPLICATION.test(file.text.slice(source.startIndex, source.endIndex));
    const variable: CodeSymbol = {
      ...VARIABLE,
      id: `${file.path}::${name}`,
      file: file.path,
      name,
      shortName: name,
      nameIndex: index,
    };
    const isLive = ({ kind, isTest }: Use) => kind !== 'import' && !isTest;
    const own = (await this.codebase.usesOf(variable)).filter(isLive);
    const isParameter =
      !source && !!maker && index < file.text.indexOf(maker.signature, maker.startIndex) + maker.signature.length;
    const isReturned = own.some(({ quote }) => /^return\b/.test(quote));
    const made = maker && (isParameter || isReturned) ? (await this.codebase.usesOf(maker)).filter(isLive) : [];
    const covers: Cover[] = [];
    for (const use of [...own, ...made]) {
      const home = (await this.guard.sources.get(use.file))!;
      const cover = await home.lend(() =>
        this.mountAt(home, home.nodeAt(use.index), isParameter && made.includes(use), url, depth),
      );
      if (cover) covers.push(cover);
    }
    // The same router may serve under a wrapper and also be handed to the functions that fill it.
    if (covers.length > 0) return worst(covers);
    const isLost =
      !isApplication && !(source && /^\w+\.(Group|With|PathPrefix)\(/.test(file.text.slice(source.startIndex)));
    return isLost && this.ambient.isInstalledBeyond(file.path)
      ? maybe(`it is not certain where \`${name}\` in \`${file.path}\` is mounted`)
      : NO;
  }

  private async mountAt(
    file: ParsedFile,
    node: Node,
    fillsRouter: boolean,
    url: string,
    depth: number,
  ): Promise<Cover | undefined> {
    const around = ancestors(node);
    const calls = around.filter(({ type }) => file.rules.calls.includes(type));
    if (fillsRouter) {
      const covers: Cover[] = [];
      for (const argument of calls[0] ? argumentsOf(calls[0]) : []) {
        const isCall = file.rules.calls.includes(argument.type);
        if (isCall)
          covers.push(
            await this.guard.namedIn(file, spanOf(argument)),
            await this.receiverCover(file, argument, url, depth + 1),
          );
        else if (depth < MAX_DEPTH && !pathOf(argument, file.rules).includes(CALL))
          covers.push(await this.routerCover(file, argument, url, depth + 1));
      }
      const isHandedOn = calls[0] && argumentsOf(calls[0]).some((it) => holds(it, node));
      return isHandedOn ? this.cover(file, calls[0]!, node, url, depth + 1) : best(covers);
    }
    const statement = around.find(({ type }) => /statement$|declaration$/.test(type));
    const takes = calls.filter((call) => holds(statement, call) && argumentsOf(call).some((it) => holds(it, node)));
    const mount = takes.find((call) => MOUNTS.test(lastName(calleeOf(call, file.rules))));
    if (mount) {
      const cover = await this.cover(file, mount, node, url, depth + 1);
      return cover.level === 'no'
        ? { ...cover, evidence: [quoteAt(file, mount.startIndex), ...cover.evidence] }
        : cover;
    }
    const wrapped =
      takes.at(-1) &&
      (await this.guard.namedIn(file, { startIndex: takes.at(-1)!.startIndex, endIndex: node.startIndex }));
    return wrapped?.level === 'no' ? undefined : wrapped;
  }
}

/** Lets a variable be looked for like a function. */
const VARIABLE = {
  kind: 'function',
  startLine: 0,
  endLine: 0,
  startIndex: 0,
  endIndex: 0,
  text: '',
  signature: '',
  exported: true,
  isTest: false,
} as const;
