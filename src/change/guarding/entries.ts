import type { Node } from 'web-tree-sitter';
import type { ParsedFile } from '../parsed-file.js';
import type { Sources } from '../sources.js';
import { decoratorsOf, nodeOf, ownerName, prefixOf } from '../syntax/declarations.js';
import { ROUTE_VERB } from '../syntax/handlers.js';
import { ancestors } from '../syntax/nodes.js';
import type { Codebase, CodeSymbol, Use } from '../types.js';
import { calledByName, calledImplicitly } from '../uses/hidden.js';
import type { Ambient } from './ambient.js';
import { all, best, doubted, maybe, NO, quoteAt, type Cover, type Paths } from './cover.js';
import { Flow } from './flow.js';
import type { Guard } from './guard.js';
import { isRegistration, registrationOf, routeName } from './registrations.js';
import { Routers } from './routers.js';

const ROUTE_DECORATOR =
  /^\W+((\w+\.)+(route|get|post|put|patch|delete|api_route|websocket)\b|\w*Mapping\b|(Http)?(Get|Post|Put|Patch|Delete)\b|(GET|POST|PUT|DELETE|Route|api_view|action)\b|(get|post|put|delete)\()/;
const TAKES_REQUEST = /\b(req|request|ctx|Request|Context|HttpServletRequest)\b/;

/** Django, Flask and Tornado call a view's methods by the request's verb, whatever the class is called. */
const isOfAView = (file: ParsedFile, method: CodeSymbol) =>
  /^(get|post|put|patch|delete)$/.test(method.shortName) &&
  file
    .around(method.startIndex)
    .some((it) => it.kind === 'class' && /(View|Resource|RequestHandler)\b/.test(it.signature));

/** Where control comes into the repository's code, and what covers it there. */
export class Entries {
  private readonly routers: Routers;

  constructor(
    private readonly sources: Sources,
    private readonly codebase: Codebase,
    private readonly guard: Guard,
    private readonly ambient: Ambient,
    /** The paths into a function. */
    private readonly above: (symbol: CodeSymbol) => Promise<Paths>,
  ) {
    this.routers = new Routers(guard, codebase, ambient);
  }

  /** The way in from outside the repository's code, if the symbol has one. */
  async cover(
    file: ParsedFile,
    symbol: CodeSymbol,
    uses: Use[],
    declared: Cover,
    isStart: boolean,
  ): Promise<Paths | undefined> {
    const route = decoratorsOf(file, symbol).find(({ text }) => ROUTE_DECORATOR.test(text));
    const isAction =
      symbol.kind === 'method' &&
      symbol.exported &&
      (/(Controller|View|ViewSet|Resource)$/.test(ownerName(symbol)) || isOfAView(file, symbol)) &&
      uses.length === 0;
    if (!route && !symbol.anonymous && uses.length > 0) return undefined;
    const lambda = symbol.anonymous ? nodeOf(file, symbol) : undefined;
    const call = lambda
      ? ancestors(lambda).findLast((it) => it.endIndex === symbol.endIndex && file.rules.calls.includes(it.type))
      : route?.descendantsOfType(file.rules.calls)[0];
    const covers = [declared, call ? await this.routers.cover(file, call, lambda) : NO];
    const isRequest =
      !!route || isAction || TAKES_REQUEST.test(symbol.signature) || (!!call && isRegistration(call, file));
    if (isRequest) covers.push(this.ambient.cover());
    if (!call && isRequest && this.ambient.isInstalledBeyond())
      covers.push(maybe(`it is not certain which router serves \`${symbol.name}\``));
    if (isAction) covers.push(await this.throughClass(file, symbol));
    if (call && lambda) covers.push(await this.beforeListening(file, symbol, call));
    if (!route && !symbol.anonymous && !isAction) covers.push(await this.unreached(symbol, isStart));
    const cover = best(covers);
    if (cover.level !== 'no') return cover;
    const index = route?.startIndex ?? symbol.nameIndex ?? symbol.startIndex;
    return { ...cover, evidence: [quoteAt(file, index), ...cover.evidence], route: [] };
  }

  /** A function that nothing calls is an entry point, unless it is dead or is called in a way that cannot be seen. */
  private async unreached(symbol: CodeSymbol, isStart: boolean): Promise<Cover> {
    const implicit = await calledImplicitly(this.sources, symbol);
    const isRoot = /^(main|Main|perform|handle)$/.test(symbol.shortName) || /^`[@[#]/.test(implicit ?? '');
    if (isRoot) return NO;
    const hidden = implicit ?? (await calledByName(this.sources, symbol));
    if (hidden) return maybe(`\`${symbol.name}\` may have callers that cannot be seen: ${hidden}`);
    if (isStart)
      return TAKES_REQUEST.test(symbol.signature) && this.guard.definitions.length === 0
        ? NO
        : maybe(`nothing calls \`${symbol.name}\``);
    const isDead = /^_|\bprivate\s/.test(symbol.shortName.charAt(0) + prefixOf(symbol));
    return isDead ? maybe(`nothing calls \`${symbol.name}\``) : NO;
  }

  /** A listener that is added once the guard has passed, as on a socket, may be covered by it. */
  private async beforeListening(file: ParsedFile, listener: CodeSymbol, call: Node): Promise<Cover> {
    const outer = file.around(listener.startIndex).find((it) => it !== listener && it.kind !== 'class');
    const top =
      outer && !ROUTE_VERB.test(listener.shortName.split(' ')[0]!) && !listener.shortName.startsWith('/')
        ? nodeOf(file, outer)
        : undefined;
    if (!top) return NO;
    const local = new Flow(await this.guard.checksIn(file, top), file.rules).before(call, top);
    return doubted(best([local, await this.above(outer!)]), `\`${listener.name}\` runs some time after the check`);
  }

  /** A class-based view is registered as a whole, perhaps inside a wrapper. */
  private async throughClass(file: ParsedFile, method: CodeSymbol): Promise<Cover> {
    const owner = file.around(method.startIndex).find(({ kind }) => kind === 'class');
    const covers: Paths[] = [];
    for (const use of owner ? await this.codebase.usesOf(owner) : []) {
      const home = (await this.sources.get(use.file))!;
      const cover =
        use.kind !== 'import' && !use.isTest && (await home.lend(() => this.registered(home, home.nodeAt(use.index))));
      const isOthers =
        home.language === 'php' && /::class, *['"]/.test(use.quote) && !use.quote.includes(method.shortName);
      if (cover && !isOthers) covers.push(cover);
    }
    return covers.length > 0 ? all(covers) : NO;
  }

  /** The cover of a handler that is given to a router, if it is, and the route's name. */
  async registered(file: ParsedFile, handler: Node): Promise<(Cover & { name?: string }) | undefined> {
    const call = registrationOf(file, handler);
    if (!call) return;
    const cover = best([await this.routers.cover(file, call, handler), this.ambient.cover()]);
    return { ...cover, name: routeName(file, call) };
  }
}
