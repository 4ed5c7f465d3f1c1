import type { Node } from 'web-tree-sitter';
import type { Language } from '../languages/language.js';
import { argumentsOf, field, holds, unquote } from './nodes.js';
import { CALL, calleeNode, calleeOf, lastName } from './paths.js';

export const ROUTE_VERB = /^(?:Map)?(get|post|put|patch|delete|head|options|all|any|handle|handlefunc|ws)$/i;
const LISTENER = /^(on|once|addEventListener|subscribe|task)$/;
const TEST_CASE = /^[xf]?(it|test|specify|scenario)$/;

/** A name that is given a label and more, one that is chained to a call, and one with a modifier such as `.each`. */
const MAY_TAKE_HANDLER =
  /\b(\w{2,16})\(\s{0,80}\w?["'`](?![\w-]{1,80}["'`]\))|\)\s{0,80}\.(\w{2,16})\(|\b([xf]?(?:it|test))\./g;

/** A look at the text that rules out most code in which `handlerOf` would find nothing. */
export function mayHandle(text: string, lambdaMark: string): boolean {
  return [...text.slice(0, text.lastIndexOf(lambdaMark) + 1).matchAll(MAY_TAKE_HANDLER)].some((match) => {
    const name = match[1] ?? match[2] ?? match[3]!;
    return ROUTE_VERB.test(name) || LISTENER.test(name) || TEST_CASE.test(name);
  });
}

export interface Handler {
  name: string;
  call: Node;
  startIndex: number;
  isTest: boolean;
}

/** Names a lambda after the route, event or test case that it is given to: `POST /orders`, `it refuses a guest`. */
export function handlerOf(lambda: Node, language: Language): Handler | undefined {
  let around = lambda.parent;
  // Far enough to pass one wrapper, as in `app.get('/x', wrap(() => {}))`.
  for (let steps = 0; around && steps < 6 && !/statement|body|block/.test(around.type); steps++) {
    const found = language.calls.includes(around.type) && describe(around, lambda, language);
    if (found) return found;
    around = around.parent;
  }
  return undefined;
}

function describe(call: Node, lambda: Node, language: Language): Handler | undefined {
  const callee = calleeOf(call, language).filter((part) => part !== CALL);
  const verb = ROUTE_VERB.exec(lastName(callee))?.[1]?.toUpperCase();
  const isTest = TEST_CASE.test(callee[0]!);
  if (!verb && !isTest && !LISTENER.test(lastName(callee))) return undefined;
  if (!holds(argumentsOf(call).at(-1), lambda)) return undefined;
  const label = labelOf(call, language);
  if (
    label === undefined ||
    (verb && callee.length > 1 && !/[/*]|^$/.test(label) && !/^(app|Route)$/.test(callee[0]!))
  ) {
    return undefined;
  }
  const word = isTest ? callee[0]!.replace(/^[xf]/, '') : (verb ?? lastName(callee));
  // In a chain of routes, the call's node also holds all those before it.
  const chained = verb && calleeOf(call, language).includes(CALL) && field(calleeNode(call), 'property', 'field');
  const name = (word.startsWith('HANDLE') ? label : `${word} ${label}`).replace(/\s+/g, ' ').slice(0, 120);
  return { name, call, isTest, startIndex: (chained || call).startIndex };
}

/** The call's first argument if that is a string, or else that of the call before it: `route('/x').get(…)`. */
function labelOf(call: Node, language: Language): string | undefined {
  for (let at: Node | null = call, steps = 0; at && steps < 16; at = at.firstNamedChild, steps++) {
    const [first] = language.calls.includes(at.type) ? argumentsOf(at) : [];
    if (first && language.strings.includes(first.type)) return unquote(first.text);
  }
  return undefined;
}
