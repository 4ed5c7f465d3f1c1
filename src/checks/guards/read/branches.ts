import type { Node } from 'web-tree-sitter';
import { languages } from '../../../change/languages/index.js';
import { field } from '../../../change/syntax/nodes.js';
import { isSensitive } from '../vocabulary.js';
import { statementsOf } from './exits.js';
import { codeIn, nodesOf, type Unit } from './units.js';

/** Statements that run only under a condition, whatever syntax says so. */
export interface Arm {
  node: Node;
  condition: string;
  negated: boolean;
  body: Node[];
  /** The branch has another arm. */
  forks: boolean;
}

const SHORT_CIRCUITS = ['binary', 'binary_expression', 'list'];
const HANDLERS = ['catch_clause', 'catch_block', 'except_clause', 'rescue'];
const ALTERNATIVE = /^(else|else_clause|elif_clause|else_if_clause|elsif)$/;
const FAILS = /^[{( ]*(throw|raise|return|die|exit|fail|abort|error|continue|next)\b/;

export function armsOf(unit: Unit, root: Node): Arm[] {
  const { branches } = languages[unit.language];
  return nodesOf(unit, root, [...branches, ...SHORT_CIRCUITS, ...HANDLERS, 'let_declaration']).flatMap((node) => {
    if (branches.includes(node.type)) return ifArms(unit, node);
    if (HANDLERS.includes(node.type)) return handlerArm(unit, node);
    return node.type === 'let_declaration' ? letElseArm(unit, node) : shortCircuitArm(unit, node);
  });
}

function ifArms(unit: Unit, node: Node): Arm[] {
  const children = node.children.filter(({ type }) => !type.endsWith('comment'));
  const fielded = node.childrenForFieldName('condition');
  // Python's conditional expression and Bash's `elif` have no field for it.
  const keyword = children.findIndex(({ type }) => type === 'if' || type === 'elif');
  const tests = fielded.length > 0 ? fielded : children.slice(keyword + 1, keyword + 2);
  if (tests.length === 0) return [];
  const { endIndex } = tests.at(-1)!;
  const condition = codeIn(unit, { startIndex: tests[0]!.startIndex, endIndex }).replace(/;\s*$/, '');
  const rest = children.filter((it) => it.startIndex >= endIndex && (it.isNamed || it.type === 'else'));
  const named = field(node, 'consequence', 'body');
  const fork = node.type === 'guard_statement' ? -1 : rest.findIndex((it) => ALTERNATIVE.test(it.type));
  const body = named ? [named] : rest.slice(0, fork < 0 ? undefined : fork).filter(({ type }) => type !== 'else');
  const alternative = node.childrenForFieldName('alternative').at(-1) ?? (fork < 0 ? undefined : rest.at(-1));
  const negated = /^(unless|guard)/.test(node.type);
  const arm = { node, condition, negated, body: body.flatMap(statementsOf), forks: alternative !== undefined };
  const otherwise = statementsOf(alternative).flatMap(statementsOf);
  const chained = /^(els?e?_?if|if)/.test(otherwise[0]?.type ?? 'if') && otherwise.length <= 1;
  return chained ? [arm] : [arm, { ...arm, negated: !negated, body: otherwise }];
}

/** `ok || die`, `value ?: throw`, `value ?? throw`, `bad and raise`. */
function shortCircuitArm(unit: Unit, node: Node): Arm[] {
  const [left, operator, right] = [node.child(0), node.child(1)?.type ?? '', node.child(2)];
  if (!left || !right || !/^(\|\||or|\?\?|\?:|&&|and)$/.test(operator)) return [];
  if (right.type !== 'compound_statement' && !FAILS.test(codeIn(unit, right).slice(0, 40))) return [];
  return [
    {
      node,
      condition: codeIn(unit, left),
      negated: !/^(&&|and)$/.test(operator),
      body: statementsOf(right),
      forks: false,
    },
  ];
}

function letElseArm(unit: Unit, node: Node): Arm[] {
  const [value, alternative] = [field(node, 'value'), field(node, 'alternative')];
  return value && alternative
    ? [{ node, condition: codeIn(unit, value), negated: true, body: statementsOf(alternative), forks: false }]
    : [];
}

/** A handler is a guard when what it catches is the failure of a security check. */
function handlerArm(unit: Unit, node: Node): Arm[] {
  const tried = unit.bare.slice(node.parent!.startIndex - unit.start, node.startIndex - unit.start).slice(0, 2000);
  const check = tried
    .match(/[\w.]+(?=[(!])/g)
    ?.find(
      (name) =>
        /verif|valid|auth|decode|check|construct_?event/i.test(name) &&
        isSensitive(`${name} ${codeIn(unit, node).slice(0, 80)}`),
    );
  return check
    ? [
        {
          node,
          condition: `${check}()`,
          negated: true,
          body: statementsOf(node.lastNamedChild ?? undefined),
          forks: false,
        },
      ]
    : [];
}
