import type { Node } from 'web-tree-sitter';
import type { ParsedFile } from '../parsed-file.js';
import { ancestors, argumentsOf, holds } from '../syntax/nodes.js';
import { doubted, voided } from './cover.js';
import type { Check } from './flow.js';

const OF_A_VALUE = /valid|saniti[sz]|escape/i;
/** These give back a safe copy, and leave what they were given as it was. */
const CLEANS = /saniti[sz]|escape/i;
/** A check of the request or of who makes it covers the call whatever is passed on. */
const OF_THE_REQUEST = /token|session|signature|csrf|auth|request|user|key|permission|access/i;
const BINDS = /:?=(?![=>])| (?:in|of) | : /;
const LOOK_BACK = 4000;

const valuesIn = (code: string): string[] =>
  code.replace(/"[^"{]*"|'[^'{]*'/g, (text) => text.replace(/\W/g, '_')).match(/[\w$]+(?:\.[\w$]+)*/g) ?? [];
const givenTo = (call: Node) => argumentsOf(call).flatMap(({ text }) => valuesIn(text));
const overlap = (some: string[], others: string[]) =>
  some.some((a) => others.some((b) => `${a}.`.startsWith(`${b}.`) || b.startsWith(`${a}.`)));

/** A check of one value does not guard a call that is given another. `site` is the name in that call. */
export function ofTheSameValue(file: ParsedFile, check: Check, guard: string, site: Node, top: Node): Check {
  const { node, cover } = check;
  const call = ancestors(site)
    .slice(0, 3)
    .find(({ type }) => file.rules.calls.includes(type));
  if (!call || !OF_A_VALUE.test(guard) || OF_THE_REQUEST.test(guard) || holds(call, node)) return check;
  if (!file.rules.calls.includes(node.type) || node.endIndex > call.startIndex) return check;
  const [checked, passed] = [givenTo(node), givenTo(call)];
  if (checked.length === 0 || passed.length === 0) return check;

  const before = file.text.slice(Math.max(top.startIndex, call.startIndex - LOOK_BACK), call.startIndex);
  const sources = sourcesOf(passed, before);
  if (sources.some((value) => value.endsWith(guard))) return check;
  const doubt = (why: string) => ({ node, cover: doubted(cover, why) });
  const between = file.text.slice(Math.max(node.endIndex, call.startIndex - LOOK_BACK), call.endIndex);
  if (CLEANS.test(guard)) {
    const lead = file.text.slice(Math.max(0, node.startIndex - 80), node.startIndex);
    const copy = /(?<![\w$])([\w$]+)(?:: \w+)? :?= (?:await )?$/.exec(lead)?.[1];
    const isRaw = argumentsOf(call).every(({ text }) => !text.includes('('));
    if (copy && isRaw && !overlap([copy], valuesIn(between))) return { node, cover: voided(cover) };
    if (copy || /(^|\n)[ \t]*$/.test(lead)) return doubt(`what \`${guard}\` returns may not be what is passed on`);
  }
  const isReplaced = between.split('\n').some((line) => {
    const [, name, value = ''] = /^\s*([\w$]+) = (.*)/.exec(line) ?? [];
    return name !== undefined && checked.includes(name) && !overlap([name], valuesIn(value));
  });
  const isSame = overlap(checked, sources) || overlap(sourcesOf(checked, before), passed);
  return isSame && !isReplaced ? check : doubt(`\`${guard}\` may be given another value than the call is`);
}

/** The values, and those that the code before them makes them from. */
function sourcesOf(values: string[], code: string): string[] {
  return code.split('\n').reduceRight((found, line) => {
    const at = line.search(BINDS);
    return at > 0 && overlap(valuesIn(line.slice(0, at)), found) ? [...found, ...valuesIn(line.slice(at))] : found;
  }, values);
}
