import type { Node } from 'web-tree-sitter';
import type { ParsedFile } from '../parsed-file.js';
import { ancestors, field, holds } from '../syntax/nodes.js';
import type { CodeSymbol } from '../types.js';
import { occurrences } from '../uses/mentions.js';
import { doubted, voided } from './cover.js';
import type { Check } from './flow.js';

const REFUSES =
  /\b(raise|throw|panic|assert\w*|abort\w*|exit|die|fail|Fatal\w*|require\w*|halt|parse)\b|raise_for|\w!\s*(\(|$)/im;
const STATEMENT = /statement|declaration|block$|^assignment$/;

/** A guard that is not waited for, or whose answer is never tested, stops nothing. */
export function heeded(file: ParsedFile, check: Check, called: CodeSymbol | undefined): Check {
  const { node, cover } = check;
  const around = ancestors(node);
  const context = around.slice(0, around.findIndex(({ type }) => STATEMENT.test(type)) + 1);
  const statement = context.at(-1) ?? node;
  const doubt = (why: string) => ({ node, cover: doubted(cover, why) });
  if (
    /^try\?/.test(around[0]?.text ?? '') ||
    file.text
      .slice(node.endIndex, node.endIndex + 40)
      .trimStart()
      .startsWith('.catch(')
  ) {
    return doubt('a failure of the check may be caught');
  }
  if (!called) return check;
  const lead = file.text.slice(statement.startIndex, node.startIndex);
  const variable = /(?<!\w)(\w+)\s*:?=\s*(await\s+)?$/.exec(lead.slice(-200))?.[1];

  if (isAsync(called, file) && !isAwaited(context, statement)) {
    const isHandedOn = context.some(({ type }) => /^(arguments?|argument_list|array)$/.test(type));
    const rest = file.text.slice(node.endIndex, node.endIndex + 2000);
    const isAwaitedLater =
      !!variable && new RegExp(`await .{0,200}\\b${variable}\\b|\\b${variable}\\.(await|then)`).test(rest);
    return isHandedOn || isAwaitedLater
      ? doubt('it is not certain that the check is waited for')
      : { node, cover: voided(cover) };
  }

  const body = called.text.slice(called.text.indexOf(called.signature) + called.signature.length);
  const givesVerdict =
    /\b(error|bool(ean)?|Bool(ean)?|Result)\b[^()]{0,200}\)?$/.test(called.signature) ||
    /\breturn\s+([tT]rue|[fF]alse|\S.{0,200}(==|compare|[eE]qual| in ))/.test(body);
  if (!givesVerdict || REFUSES.test(body)) return check;
  const unused = `what \`${called.shortName}\` returns is not used`;
  if (around[0]?.type === 'expression_statement' || variable === '_') return doubt(unused);
  if (!variable || file.rules.branches.includes(around[context.length]?.type ?? '')) return check;
  // The check happens where the answer is tested.
  const test = testOf(file, variable, node);
  return test ? { node: test, cover } : doubt(unused);
}

const isAsync = ({ signature }: CodeSymbol, file: ParsedFile) =>
  /\basync\b/.test(signature.split('(')[0]!) && file.language !== 'swift';

const isAwaited = (context: Node[], statement: Node) =>
  context.some(({ type }) => /^(await|return|yield|arrow_function)/.test(type)) ||
  /\.(then|Wait|Result|GetAwaiter)\b/.test(statement.text);

/** The variable's next use, if that is in a condition or a return. */
function testOf(file: ParsedFile, variable: string, call: Node): Node | undefined {
  for (const index of occurrences(file.text, variable, call.endIndex, file.around(call.startIndex)[0]?.endIndex)) {
    const node = file.nodeAt(index, index + variable.length);
    const isTested = (it: Node) => holds(field(it, 'condition'), node) || /^(return|assert)/.test(it.type);
    if (ancestors(node).some((it) => it.startIndex >= call.endIndex && isTested(it))) return node;
  }
  return undefined;
}
