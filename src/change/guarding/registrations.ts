import type { Node } from 'web-tree-sitter';
import type { ParsedFile } from '../parsed-file.js';
import { ROUTE_VERB } from '../syntax/handlers.js';
import { ancestors, argumentsOf, field, holds, unquote } from '../syntax/nodes.js';
import { calleeNode, calleeOf, lastName } from '../syntax/paths.js';
import type { CodeSymbol } from '../types.js';
import { doubted, type Cover } from './cover.js';

const REGISTERS =
  /^(route|Route|path|re_path|url|add_url_rule|add_api_route|add_route|Method|MethodFunc|Handler|HandlerFunc|match)$/;

/** Whether the call gives a router a handler for a path. */
export function isRegistration(call: Node, file: ParsedFile): boolean {
  const name = lastName(calleeOf(call, file.rules));
  const [first] = argumentsOf(call);
  const isChained = /\broute\(/.test(calleeNode(call)?.text ?? '');
  return (
    (ROUTE_VERB.test(name) || REGISTERS.test(name)) &&
    (isChained || (!!first && /["'`]|path|route|url/i.test(first.text)))
  );
}

/** The call that gives this handler to a router. */
export function registrationOf(file: ParsedFile, handler: Node): Node | undefined {
  const { lambdas, functions, calls } = file.rules;
  const around = ancestors(handler);
  const limit = around.find(({ type }) => lambdas.includes(type) || functions.includes(type)) ?? handler.tree.rootNode;
  return around.findLast(
    (it) =>
      holds(limit, it) &&
      calls.includes(it.type) &&
      argumentsOf(it).some((argument) => holds(argument, handler)) &&
      isRegistration(it, file),
  );
}

/** `POST /orders`, as a handler that has no name of its own is called. */
export function routeName(file: ParsedFile, call: Node): string | undefined {
  const verb = /^(get|post|put|patch|delete)$/i.exec(lastName(calleeOf(call, file.rules)))?.[0].toUpperCase();
  const path = pathIn(file, call);
  return path && verb ? `${verb} ${path}` : path;
}

export function receiverOf(call: Node, file: ParsedFile): Node | undefined {
  const callee = calleeNode(call);
  const isMember = callee && file.rules.members.includes(callee.type);
  return field(call, 'object', 'receiver', 'scope') ?? (isMember ? (callee.firstNamedChild ?? undefined) : undefined);
}

/** The URL path that a call is given first. */
export function pathIn(file: ParsedFile, call: Node): string | undefined {
  const [first] = argumentsOf(call);
  return first && file.rules.strings.includes(first.type) && first.text.includes('/')
    ? unquote(first.text).replace(/^[A-Z]+ /, '')
    : undefined;
}

/** Middleware for all routes that looks at the path most likely lets some through. */
export function exempting(cover: Cover, middleware: CodeSymbol): Cover {
  const looks =
    /\b(if|unless)\b.{0,200}(\.(path|Path|url|originalUrl|endpoint|path_info|getRequestURI|getServletPath)\b|\b(exempt|public|skip))/i.test(
      middleware.text,
    );
  return looks ? doubted(cover, `\`${middleware.name}\` may let some paths through`) : cover;
}
