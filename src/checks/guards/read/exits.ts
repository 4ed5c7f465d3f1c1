import type { Node } from 'web-tree-sitter';
import { anyOf } from '../../../support/any-of.js';
import { codeIn, type Unit } from './units.js';

/** `refuses` reports an error. `leaves` only returns or skips, and `corrects` replaces the value tested: ordinary logic does those too. */
export type Exit = 'refuses' | 'leaves' | 'corrects';

const BLOCK =
  /^(block|statement_block|compound_statement|statement_list|statements|then|else|else_clause|colon_block|control_structure_body)$/;

/** @maxInput 400, cut in `textsOf`. */
const REFUSAL = anyOf(
  /^(\w+::)?(throw|raise|fail|die|fatal\w*|panic|bail|abort\w*|wp_die|revert|preconditionFailure|unreachable|\w*[pP]anic)\b/,
  /^(Err\(|error\(|goto +\w*(err|fail|bad|invalid|corrupt)|(sys\.|os\.|process\.|System\.)?[eE]xit[( ]+[1-9"'f]|log\w*\.Fatal)/,
  /^(return +)?(await +)?(reject|next|done|callback|cb)\((new |err|\w*Error)|^errors\.add|^(head|render|redirect_to) /,
  /^return\b.*(\b[eE]rr(ors?)?\b|Err[A-Z(]|\berr[A-Z]|Error|Exception|\b[45]\d\d\b|ERR|-E[A-Z]+|[fF]ail|FAIL|[iI]nvalid|INVALID)/s,
  /^return\b.*([fF]orbid|[uU]nauthori|[dD]en(y|ied)|[bB]ad_?[rR]equest|BAD_REQUEST|BAD_|TOO_|OUT_OF_|FATAL|OVERFLOW|DENIED|FORBIDDEN|UNAUTHORIZED|[nN]ot_?[fF]ound|reject)/s,
  /^return *\(?-\d/,
  // An error that is raised by a helper, or kept for the end of the function.
  /^(?![\w$.>:-]{0,40}\b(log|console))[\w$.>:-]{0,60}(?<![a-z])(trigger|raise|throw|add|Throw|Add)(_?\w{1,20})?([eE]rror|Exception|Violation)\w*\(/,
  /^\w*([eE]rr|ret|rc|res|status)\w* = (err$|[\w.]*(ERR|FAIL|Err[A-Z]|errors\.New|Errorf)|-E?\w+;)/,
);
/** An error that is sent or reported, before a plain `return`. @maxInput 400, cut in `textsOf`. */
const ERROR_REPLY = anyOf(
  /\b(4\d\d|Status(Forbidden|Unauthorized|BadRequest|NotFound)|SC_[A-Z_]+)\b|(?<!log|logger|console)\.(Error|NotFound|Abort\w*)\(/,
  /\w[eE]rr(or)?\w*\(|^fail\w*\(|>&2|stderr|\berr(no|_?code) = (?!0)|FATAL|ERROR|[iI]nvalid|[iI]llegal|insecure|[mM]alformed|too (l[ao]|big|many|deep|s[mh])/,
);
/** A stub refuses until someone writes the feature. */
const UNFINISHED =
  /^(raise|throw|return|bail|panic)\b.*(NotImplemented|not (yet )?(implemented|supported yet)|not yet supported)/is;
const DEPARTURE = /^(return|continue|break|next|goto|exit)\b/;

/** The statements of a block, or the one statement that stands in its place. */
export function statementsOf(node: Node | undefined): Node[] {
  if (!node) return [];
  if (!BLOCK.test(node.type)) return [node];
  return node.namedChildren
    .filter(({ type }) => !type.endsWith('comment'))
    .flatMap((it) => (/^statement(s|_list)$/.test(it.type) ? statementsOf(it) : it));
}

const STATEMENT_LENGTH = 400;

export const textsOf = (unit: Unit, statements: Node[]) =>
  statements.map((it) => codeIn(unit, it).slice(0, STATEMENT_LENGTH).trim());

export function exitOf(statements: string[], condition: string, forks = false): Exit | undefined {
  const assigned = statements.length === 1 ? /^([\w$.>-]+) = /.exec(statements[0]!)?.[1] : undefined;
  if (
    assigned &&
    condition.split(/\.(?:length|size)\b|[^\w$.>-]+/).includes(assigned) &&
    /[<>(]./.test(condition.slice(1))
  )
    return 'corrects';
  if (statements.some((it) => UNFINISHED.test(it))) return undefined;
  if (statements.some((it) => REFUSAL.test(it))) return 'refuses';
  if (!statements.some((it) => DEPARTURE.test(it))) {
    const replies = statements.length === 1 && /^\S*\.(status|sendStatus|sendError)\(4/.test(statements[0]!);
    // It only complains, and the work is in another arm.
    const complains =
      forks && statements.length <= 3 && ERROR_REPLY.test(statements[0] ?? '') && onlyLogs(statements.slice(0, 1));
    return replies || complains ? 'refuses' : undefined;
  }
  return statements.some((it) => ERROR_REPLY.test(it)) ? 'refuses' : 'leaves';
}

export const onlyLogs = (statements: string[]) =>
  statements.every((it) =>
    /^(pass\b|nil$|;|echo |puts |[\w.$>:-]{0,30}(log|print|warn|debug|info|metric)[\w.>:-]*[!( ])/i.test(it),
  );
