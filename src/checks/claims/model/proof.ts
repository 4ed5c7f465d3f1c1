import type { Node } from 'web-tree-sitter';
import type { Codebase } from '../../../change/types.js';
import type { Evidence } from '../../../report/schema.js';

const PROSE = /comment/;
const BRANCH = /^(?:if|unless|elif|elsif|guard|conditional|ternary|switch|match|case|when)(?:_|$)|switch_statement/;
const GUARD_BY_ITSELF = /^(?:assert|raise|throw|decorator|annotation|marker_annotation|attribute_(?:item|list))/;
const REJECTS =
  /\b(?:raise|throw|return|continue|break|goto|panic|abort|exit|die|bail|fail|deny|reject|next|halt|head|redirect|Err)/;
const CALL = /call|invocation|new_expression|object_creation|^command$|^arguments?(?:_list)?$/;
/** Calls that check or neutralise a value. Joining a path is not among them. */
const SANITISES =
  /valid|verif|check|assert|ensure|require|guard|auth|permi|allow|sanit|escape|quote|encode|clean|safe|purif|compare|equal|match|clamp|limit|basename|parse|strconv|atoi|param|bind|prepare|hash|crypt|\b(?:int|float|number|uuid|min|max|fetch|get)\(|\.(?:to_i|textContent)\b/i;
/** A query with placeholders, or a program with a list of arguments, keeps its input as data. */
const KEEPS_AS_DATA =
  /(?:[=<>(,]|\b(?:like|in)) ?(?:\?|%s|\$\d|[:@]\w)|(?:run|Popen|execFile|spawn)\w{0,4}\((?:[^()]{0,60}, ?)?\[|exec\.Command/i;
const LOOKUP = /^(?:subscript|index_expression|element_reference)/;

export type Strength = 'prose' | 'code' | 'guard';

/** What the syntax tree shows at a quote from the head. A file in no known language has only code. */
export async function strengthOf({ path = '', line = 1, quote }: Evidence, head: Codebase): Promise<Strength> {
  const strength = await head.withSyntax(path, (root, { text }): Strength => {
    const row = line - 1;
    const source = text.split('\n', line)[row] ?? '';
    const column = source.includes(quote) ? source.indexOf(quote) : source.search(/\S/);
    const node = root.descendantForPosition({ row, column }, { row, column: column + 1 }) ?? root;
    const outward = ancestry(node);
    if (outward.some(({ type }) => PROSE.test(type)) || outward.some(isLooseText)) return 'prose';
    const onLine = nodesOn(root, row);
    const code = onLine.reduce((rest, it) => (PROSE.test(it.type) ? rest.replace(it.text, '') : rest), source);
    const rejects = (it: Node) => BRANCH.test(it.type) && REJECTS.test(it.text);
    const guards =
      onLine.some((it) => GUARD_BY_ITSELF.test(it.type) || rejects(it)) ||
      outward.some((it) => rejects(it) && (row - it.startPosition.row <= 3 || REJECTS.test(code))) ||
      onLine.some((it) => LOOKUP.test(it.type) && /^[A-Z][A-Z_\d]+\[/.test(it.text)) ||
      ([...onLine, ...outward].some(({ type }) => CALL.test(type)) &&
        (SANITISES.test(code.replace(/"[^"]{0,200}"|'[^']{0,200}'/g, '')) || KEEPS_AS_DATA.test(code)));
    return guards ? 'guard' : 'code';
  });
  return strength ?? (/^(?:#|\/[/*]|<!--|--|\*)/.test(quote) ? 'prose' : 'code');
}

function ancestry(node: Node): Node[] {
  const nodes = [node];
  for (let parent = node.parent; parent; parent = parent.parent) nodes.push(parent);
  return nodes;
}

/** A docstring, or any other string that is a statement of its own. */
const isLooseText = ({ type, parent }: Node) => /^string$/.test(type) && parent?.type === 'expression_statement';

/** The named nodes that start on a row. */
function nodesOn(root: Node, row: number): Node[] {
  const nodes = [root];
  for (const { namedChildren } of nodes) {
    nodes.push(...namedChildren.filter((it) => it.startPosition.row <= row && row <= it.endPosition.row));
  }
  return nodes.filter(({ startPosition }) => startPosition.row === row);
}
