import type { Node } from 'web-tree-sitter';
import { languages } from '../../../change/languages/index.js';
import type { Call } from './calls.js';
import { around, between, countUpTo, type Span } from './spans.js';
import { nodesOf, type Unit } from './units.js';

/** A name put in front of code: a decorator, a middleware, an injected dependency or a base class. */
export interface Wire {
  name: string;
  /** With its arguments. */
  text: string;
  index: number;
  /** The route that it is given to, as `get /orders`. Empty if it covers its whole unit. */
  route: string;
  /** The group that it is given to, or the code that follows it: the routes in there pass it. */
  covers?: Span;
}

const ROUTE = /\b(\w+)[( ]\s*r?["'`]((?:[A-Z]+ )?\^?[\w-]*\/[^"'`\s]*)["'`]/g;
const ROUTES =
  /^(map)?(get|post|put|patch|delete|all|any|use|route|group|path|re_path|url|handle(func)?|mount|scope|nest|prefix|\w+matchers|ws)$/i;
const MOUNTS =
  /^(use|with|group|(add_?|without)?middleware|(prepend_|skip_)?(before|around)_(action|filter)|(route_)?layer|wrap|add_?(filter\w*|hook|interceptor)|depends|security|apirouter|include_router|fastapi|include|validates?|install|grouped|register|useglobal\w+)$/i;
const LISTS =
  /\b(\w*(permission|authentication|throttle)_classes|\w*middlewares?|(method_)?decorators|canActivate|preHandler|onRequest|beforeEnter)["']?\s*(=>|[=:])\s*[[(][^\])]{0,3000}/gi;
const NAME = /[\p{L}_][\p{L}\d_]*(?:[.:]{1,2}[\p{L}_][\p{L}\d_]*)*/gu;

export const routesIn = (code: string) =>
  [...code.matchAll(ROUTE)]
    .filter(([, verb]) => ROUTES.test(verb!))
    .map(({ 1: verb, 2: path, index }) => ({ index, route: `${verb!.toLowerCase()} ${path}` }));

export function wiresOf(unit: Unit, root: Node, calls: Call[]): Wire[] {
  const { code, bare, start, symbol, language } = unit;
  const spansOf = (types: string[]) =>
    nodesOf(unit, root, types).map((it) => ({ start: it.startIndex - start, end: it.endIndex - start }));
  const routes = symbol?.anonymous ? [] : routesIn(code);
  const lambdas = spansOf(languages[language].lambdas);
  const starts = new Set(routesIn(code).map(({ index }) => index));
  const hosts = calls.filter(({ name, index }) => MOUNTS.test(name) || starts.has(index));
  const heading = symbol?.kind === 'class' ? symbol.text.indexOf(symbol.signature) : -1;
  const places = [
    ...spansOf(languages[language].decorators),
    ...hosts.flatMap(({ index, end }) => {
      const body = lambdas[countUpTo(lambdas, index, (it) => it.start)];
      return body && body.end <= end
        ? [
            { start: index, end: body.start },
            { start: body.end, end },
          ]
        : [{ start: index, end }];
    }),
    ...[...code.matchAll(LISTS)].map(({ 0: text, 1: name, index }) => ({
      start: index + name!.length,
      end: index + text.length,
    })),
    ...(heading < 0
      ? []
      : [
          {
            start: code.indexOf(symbol!.shortName, heading) + symbol!.shortName.length,
            end: heading + symbol!.signature.length,
          },
        ]),
  ];
  const wires = new Map<number, Wire>();
  for (const place of places) {
    // Laravel and Django name their middleware in strings. A route's own path and a handler's name are no wires.
    const byString = language === 'php' || /^["']?\s*=/.test(code.slice(place.start, place.start + 8));
    const isRoute = starts.has(place.start);
    const text = (byString && !isRoute ? code : bare).slice(place.start, place.end);
    const handler =
      isRoute && !symbol?.anonymous ? (/(?<=[,(]\s{0,40})[\w.:]+[\s,)]*$/.exec(text.slice(-200))?.[0].length ?? 0) : 0;
    for (const { 0: name, index: offset } of text.slice(0, text.length - handler).matchAll(NAME)) {
      const index = place.start + offset;
      const args =
        /^!?\((?:[^()]|\([^()]*\))*\)/.exec(code.slice(index + name.length, index + name.length + 300))?.[0] ?? '';
      wires.set(index, { name, text: name + args, index, route: routeAt(index), covers: coveredFrom(index) });
    }
  }
  return [...wires.values()];

  function coveredFrom(index: number): Span | undefined {
    const [host, outer] = around(calls, index).filter(({ name }) => /^(use|group|middleware|route|scope)$/i.test(name));
    if (!host) return undefined;
    if (/^use$/i.test(host.name)) return { start: host.end, end: around(lambdas, index)[0]?.end ?? code.length };
    return {
      start: host.index + 1,
      end: (host.name === 'middleware' && outer?.start === host.start ? outer : host).end,
    };
  }

  /** The route of the innermost call around an offset that has one. */
  function routeAt(index: number): string {
    const next = countUpTo(routes, index, (it) => it.index);
    const neighbours = routes.slice(Math.max(0, next - 1), next + 1);
    const inside = around(calls, index).flatMap(({ start, end }) => between(neighbours, start, end, (it) => it.index));
    return inside[0]?.route ?? '';
  }
}
