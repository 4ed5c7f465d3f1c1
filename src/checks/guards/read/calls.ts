import type { Node } from 'web-tree-sitter';
import { languages } from '../../../change/languages/index.js';
import { argumentsOf } from '../../../change/syntax/nodes.js';
import { CALL, calleeOf } from '../../../change/syntax/paths.js';
import { codeIn, nodesOf, type Unit } from './units.js';

export interface Call {
  /** The last part of `callee`. */
  name: string;
  callee: string;
  args: string[];
  /** Where its name stands, and the span of the whole call. */
  index: number;
  start: number;
  end: number;
  /** Its result is dropped or is only an error, so it is made for what it does or throws. */
  standsAlone: boolean;
}

const ARGUMENT_LENGTH = 400;
const STATEMENT_START = /(^|[\n;{:]|\b(await|try[!?]?)|\b(_, )?err :?=)[ \t]*$/;

export function callsOf(unit: Unit, root: Node): Call[] {
  const language = languages[unit.language];
  const calls = nodesOf(unit, root, language.calls).map((node): Call => {
    const parts = calleeOf(node, language).filter((part) => part !== CALL);
    const [start, end] = [node.startIndex - unit.start, node.endIndex - unit.start];
    const name = parts.at(-1) ?? '';
    const nodes = node.type === 'command' ? node.childrenForFieldName('argument') : argumentsOf(node);
    const args =
      node.type === 'macro_invocation'
        ? [codeIn(unit, node.lastChild!).slice(1, -1)]
        : nodes.map((it) => codeIn(unit, it));
    const named = unit.code.slice(start, (nodes[0]?.startIndex ?? node.endIndex) - unit.start).lastIndexOf(name);
    const standsAlone =
      STATEMENT_START.test(unit.bare.slice(Math.max(0, start - 40), start)) &&
      /^(\.await)?\??[ \t]*([;}\r\n]|$|if |unless )/.test(unit.bare.slice(end, end + 20));
    return {
      name,
      callee: parts.slice(-2).join('.'),
      args: args.map((it) => it.slice(0, ARGUMENT_LENGTH)),
      index: start + Math.max(0, named),
      start,
      end,
      standsAlone,
    };
  });
  return unit.language === 'ruby' ? [...calls, ...bareCalls(unit)] : calls;
}

/** In Ruby a name alone on its line is a call, though the grammar cannot tell it from a variable. */
function bareCalls({ bare }: Unit): Call[] {
  const variables = new Set(bare.match(/\b\w+(?= = )/g));
  return [...bare.matchAll(/^([ \t]*)([a-z]+_\w+)(?= (?:if|unless) |\r?$)/gm)].flatMap(
    ({ 1: indent = '', 2: name = '', index }) => {
      const start = index + indent.length;
      const call = { name, callee: name, args: [], index: start, start, end: start + name.length, standsAlone: true };
      return variables.has(name) ? [] : call;
    },
  );
}
