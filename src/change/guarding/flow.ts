import type { Node } from 'web-tree-sitter';
import type { Language } from '../languages/language.js';
import { ancestors, argumentsOf, field, holds } from '../syntax/nodes.js';
import { calleeOf, lastName } from '../syntax/paths.js';
import { best, doubted, NO, voided, worst, type Cover } from './cover.js';

/** A call that runs the guard. */
export interface Check {
  node: Node;
  cover: Cover;
}

const LEAVES: Cover = { level: 'yes', evidence: [] };
const LOOP =
  /^(for|while|until|foreach|enhanced_for|for_in|for_range|repeat_while)(_(statement|expression|loop|modifier))?$|comprehension$|^generator_expression$/;
const CASE =
  /^(case_(clause|statement|item)|(expression|type|default|communication)_case|switch_(case|default|section|entry|rule|block_statement_group)|match_arm|when(_entry)?|default_statement)$/;
const HANDLER = /^(except(_group)?_clause|catch_(clause|block)|rescue)$/;
const FINALLY = /^(finally_(clause|block)|ensure)$/;
const ELSE = /^(else|else_clause|elsif|elif_clause|else_if_clause)$/;
const BLOCK =
  /block$|statements$|^(statement_list|compound_statement|body_statement|then|else|else_clause|expression_statement)$|_(clause|case)$|^rescue$/;
const JUMP = /^(return|raise|throw|break|continue|next|goto|exit|control_transfer)(_(statement|expression))?$/;
const STOPS = /^(abort\w*|exit|_exit|die|panic|fatal\w*|raise|fail|bail|unreachable|return|continue|break|error)!?$/i;
const ONLY_REPORTS =
  /^(pass|_?log\w*|console|print\w*|warn\w*|puts|fmt|slog|System|Rails|metrics?|stats\w*|sentry\w*|e\w*\.printStackTrace|echo)\b/i;

/** Which checks have surely run at a point of one function. */
export class Flow {
  constructor(
    private readonly checks: Check[],
    private readonly language: Language,
  ) {}

  /** The cover that `site` has when it runs, from what precedes it inside `top`. */
  before(site: Node, top: Node): Cover {
    if (this.checks.length === 0) return NO;
    const chain = [site, ...ancestors(site).filter((it) => holds(top, it))];
    const conditions = chain.flatMap((it) => (this.isBranch(it) ? (conditionsOf(it)[0]?.text ?? []) : []));
    const found = chain.slice(1).flatMap((parent, index) => this.earlier(parent, chain[index]!, index < 3, conditions));
    return best([...found, ...this.checks.map(({ cover }) => voided(cover))]);
  }

  private earlier(parent: Node, child: Node, isNear: boolean, conditions: string[]): Cover[] {
    const always = (node: Node) => (this.has(node) ? this.always(node, conditions) : NO);
    if (this.isBranch(parent) && !conditionsOf(parent).some((it) => holds(it, child))) {
      const isTaken = armsOf(parent)[0]?.some((it) => it.id === child.id) === !parent.type.startsWith('unless');
      return conditionsOf(parent).map((it) => this.tested(it, isTaken));
    }
    if (HANDLER.test(child.type) || FINALLY.test(child.type)) return [];
    // The arguments of a call are worked out before it, unless they are functions.
    const args =
      isNear && this.language.calls.includes(parent.type) && !argumentsOf(parent).some((it) => holds(child, it))
        ? argumentsOf(parent)
        : [];
    const isComprehension = /comprehension$|^generator_expression$/.test(parent.type);
    const siblings = parent.namedChildren.filter((it) =>
      isComprehension ? it.type === 'if_clause' : it.endIndex <= child.startIndex,
    );
    return [...args, ...siblings.filter(({ type }) => !CASE.test(type) && !HANDLER.test(type) && !ELSE.test(type))].map(
      always,
    );
  }

  /** The cover in a branch that runs when the condition is true, or else false. */
  private tested(condition: Node, isTrue: boolean): Cover {
    const inner = unwrapped(condition);
    if (!this.has(inner)) return NO;
    const operator = operatorOf(inner);
    if (operator === 'not') {
      const operand = unwrapped(inner.lastNamedChild!);
      const cover = this.tested(operand, !isTrue);
      return isTrue && !operatorOf(operand) ? doubted(cover, 'the call is made when the check says no') : cover;
    }
    if (!operator) return this.always(inner);
    const [left, right] = [inner.firstNamedChild!, inner.lastNamedChild!];
    const sides = [this.tested(left, isTrue), this.tested(right, isTrue)];
    if ((operator === 'and') === isTrue) return best(sides);
    return sides.every(({ level }) => level === 'yes')
      ? sides[0]!
      : this.skippable(best(sides), this.has(left) ? right : left);
  }

  /** The cover that holds once the node has run to its end. */
  always(node: Node, conditions: string[] = []): Cover {
    const own = this.checks.find((check) => check.node.id === node.id);
    if (own && own.cover.level !== 'no') return own.cover;
    if (!this.has(node)) return NO;
    const { type } = node;
    const children = node.namedChildren;
    const parts = (nodes: Node[]) => best(nodes.map((it) => this.always(it, conditions)));
    if (this.language.functions.includes(type) || this.language.classes.includes(type)) return NO;
    if (/^(go|defer)_statement$/.test(type)) return voided(parts(children));
    if (
      (this.language.lambdas.includes(type) && !/_statement$/.test(node.parent!.type.replace('expression_', ''))) ||
      LOOP.test(type)
    ) {
      return doubted(parts(children), 'the check is in a loop or a callback');
    }
    if (this.isBranch(node)) return this.afterBranch(node, conditions);
    if (children.some((it) => HANDLER.test(it.type)) || type === 'rescue_modifier')
      return this.afterTry(node, conditions);
    const cases = children.filter((it) => CASE.test(it.type));
    if (cases.length > 0) {
      const arms = worst(
        [...cases, ...children.filter((it) => it.type === 'else')].map((it) => this.arm([it], conditions, true)),
      );
      const isTotal =
        /\b(default|else)\b|\b_\s*(:|=>)/.test(children.at(-1)!.text.slice(0, 12)) || node.type === 'match_block';
      const subject = parts(children.filter((it) => it.endIndex <= cases[0]!.startIndex));
      return best([subject, isTotal ? arms : doubted(arms, 'the cases may not be all that there are')]);
    }
    const operator = operatorOf(node);
    if (operator === 'and' || operator === 'or') {
      const left = this.always(children[0]!, conditions);
      return this.has(children[0]!) ? left : this.skippable(parts(children.slice(1)), children[0]!);
    }
    const cover = parts(children);
    return type === 'with_statement' && /\bsuppress\(/.test(children[0]!.text) ? voided(cover) : cover;
  }

  private afterBranch(node: Node, outer: string[]): Cover {
    const conditions = conditionsOf(node);
    const [first = [], second = []] = armsOf(node);
    const isInverted = /^(unless|guard)/.test(node.type);
    if (conditions.some((it) => this.has(it))) {
      const tested = (isTrue: boolean) => best(conditions.map((it) => this.tested(it, isTrue !== isInverted)));
      if (this.leaves(first)) return tested(false);
      if (this.leaves(second)) return tested(true);
      const ran = best(conditions.map((it) => this.always(it)));
      const shrugs =
        second.length === 0 && /^\(?\s*(!|not\b)|!= nil$/.test(conditions.at(-1)!.text) && onlyReports(first);
      return shrugs ? voided(ran) : doubted(ran, 'the code goes on whatever the check says');
    }
    const cover = worst([this.arm(first, outer), this.arm(second, outer)]);
    if (cover.level !== 'no' || !conditions[0]) return cover;
    const taken = this.arm(first, outer);
    if (outer.includes(conditions[0].text))
      return doubted(taken, 'the check and the call depend on the same condition');
    return second.length === 0 ? this.skippable(taken, conditions[0]) : cover;
  }

  /** A check that a condition can skip is no guard, unless all that is skipped is a value that is not there. */
  private skippable(cover: Cover, condition: Node): Cover {
    const words = (text: string) => text.match(/\w+/g) ?? [];
    const tested = words(condition.text).filter(
      (it) => !/^(is|not|None|nil|null|undefined|present|in|len|length|0)$/.test(it),
    );
    const given = new Set(this.checks.flatMap(({ node }) => argumentsOf(node).flatMap(({ text }) => words(text))));
    return tested.every((it) => given.has(it))
      ? doubted(cover, 'the check is skipped when its value is absent')
      : voided(cover);
  }

  private afterTry(node: Node, conditions: string[]): Cover {
    const children = node.namedChildren;
    const handlers =
      node.type === 'rescue_modifier' ? children.slice(1) : children.filter((it) => HANDLER.test(it.type));
    const tried = best(
      children.filter((it) => it.endIndex <= handlers[0]!.startIndex).map((it) => this.always(it, conditions)),
    );
    const last = best(children.filter((it) => FINALLY.test(it.type)).map((it) => this.always(it, conditions)));
    const swallowing = handlers.filter((it) => this.arm([it], conditions).level !== 'yes');
    if (swallowing.length === 0) return best([tried, last]);
    const shrugs = swallowing.some((it) => onlyReports([it]) && !CATCHES_ELSE.test(it.text.split('\n')[0]!));
    return best([shrugs ? voided(tried) : doubted(tried, 'a failure of the check may be caught'), last]);
  }

  private arm(nodes: Node[], conditions: string[], isCase = false): Cover {
    if (this.leaves(nodes) && !(isCase && /\bbreak\b[\s;}]*$/.test(nodes[0]!.text))) return LEAVES;
    // Python lists each `elif` and the `else` side by side.
    const [first, ...rest] = nodes;
    if (first && this.isBranch(first) && ELSE.test(first.type) && rest.length > 0) {
      return worst([this.arm(armsOf(first)[0]!, conditions), this.arm(rest, conditions)]);
    }
    return best(nodes.map((it) => this.always(it, conditions)));
  }

  /** Whether the statements end in a return, a throw or the like. */
  private leaves(nodes: Node[]): boolean {
    const last = nodes.findLast(({ type }) => !type.endsWith('comment'));
    if (!last || (nodes.length > 1 && ELSE.test(nodes[0]!.type) && !nodes.every((it) => this.leaves([it]))))
      return false;
    if (JUMP.test(last.type) || (last.type === 'identifier' && STOPS.test(last.text))) return true;
    if (this.language.calls.includes(last.type)) {
      const callee = calleeOf(last, this.language);
      return STOPS.test(lastName(callee)) && !(/^error$/i.test(lastName(callee)) && this.language.name !== 'kotlin');
    }

    if (last.type === 'elif_clause') return this.leaves(armsOf(last)[0]!);
    if (this.isBranch(last)) return armsOf(last).every((arm) => this.leaves(arm));
    return (
      (BLOCK.test(last.type) || CASE.test(last.type) || operatorOf(last) === 'and') &&
      this.leaves(
        last.namedChildren
          .slice(-2)
          .filter((it) => !it.type.endsWith('comment'))
          .slice(-1),
      )
    );
  }

  private has(node: Node): boolean {
    return this.checks.some((check) => holds(node, check.node));
  }

  private isBranch(node: Node): boolean {
    return this.language.branches.includes(node.type);
  }
}

/** Errors that are plainly not a guard's way to refuse. */
const CATCHES_ELSE =
  /\b(Key|Index|Attribute|Import|Timeout|Connection|IO|OS|FileNotFound|Interrupted)(Error|Exception)\b/;

function conditionsOf(branch: Node): Node[] {
  const found = ['initializer', 'condition']
    .flatMap((it) => branch.childrenForFieldName(it))
    .filter((it) => it.isNamed);
  return found.length > 0 ? found : branch.namedChildren.slice(1, 2);
}

/** What runs when the condition holds, and what runs when it does not. */
function armsOf(branch: Node): Node[][] {
  const conditions = conditionsOf(branch).map(({ id }) => id);
  const rest = branch.namedChildren.filter((it) => !conditions.includes(it.id) && !it.type.endsWith('comment'));
  if (branch.type === 'guard_statement') return [rest.slice(-1), []];
  const split = rest.findIndex((it) => ELSE.test(it.type) || it.id === field(branch, 'alternative')?.id);
  const at = split >= 0 ? split : branch.children.some(({ type }) => /^(else|:)$/.test(type)) ? 1 : rest.length;
  return [rest.slice(0, at), rest.slice(at).filter((it) => it.namedChildCount > 0 || it.type !== 'else')];
}

const unwrapped = (node: Node): Node =>
  /^(parenthesized_(expression|statements)|condition_clause)$/.test(node.type) && node.namedChildCount === 1
    ? unwrapped(node.firstNamedChild!)
    : node;

function operatorOf(node: Node): 'and' | 'or' | 'not' | undefined {
  if (node.childCount === 2 && /^(!|not)$/.test(node.firstChild!.text)) return 'not';
  const sign = node.childCount === 3 ? node.child(1)!.type : '';
  return /^(&&|and)$/.test(sign) ? 'and' : /^(\|\||or|\?\?)$/.test(sign) ? 'or' : undefined;
}

/** Whether the statements do nothing but log. */
function onlyReports(nodes: Node[]): boolean {
  return nodes.every((node) => {
    if (node.type.endsWith('comment') || node.type === 'nil') return true;
    if (HANDLER.test(node.type)) return onlyReports(node.namedChildren.filter(({ type }) => BLOCK.test(type)));
    const isBlock = BLOCK.test(node.type) && node.type !== 'expression_statement';
    return isBlock
      ? onlyReports(node.namedChildren)
      : ONLY_REPORTS.test(node.text.replace(/^(self|this)\.|^\$(this->)?/, ''));
  });
}
