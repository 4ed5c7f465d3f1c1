import type { Node } from 'web-tree-sitter';
import { languages } from '../../../change/languages/index.js';
import { field } from '../../../change/syntax/nodes.js';
import { isSensitive } from '../vocabulary.js';
import { exitOf, statementsOf, textsOf } from './exits.js';
import { codeIn, nodesOf, type Unit } from './units.js';

/** Statements that run only under a condition, whatever syntax says so. */
export interface Arm {
  node: Node;
  condition: string;
  negated: boolean;
  body: Node[];
  /** The branch has another arm. */
  forks: boolean;
  loops?: boolean;
}

const SHORT_CIRCUITS = ['binary', 'binary_expression', 'list'];
const HANDLERS = ['catch_clause', 'catch_block', 'except_clause', 'rescue'];
const LOOPS = ['while_statement', 'while_expression', 'while', 'do_statement', 'for_statement'];
const CASE =
  /^(case_statement|switch_(case|default|section|entry|rule|block_statement_group)|(expression|default)_case|match_arm|when|when_entry|case_clause|default_statement)$/;
const SWITCHES = [
  'switch_statement',
  'switch_expression',
  'expression_switch_statement',
  'match_expression',
  'match_statement',
  'when_expression',
  'case',
];
const ALTERNATIVE = /^(else|else_clause|elif_clause|else_if_clause|elsif)$/;
const FAILS = /^[{( ]*(throw|raise|return|die|exit|fail|abort|error|continue|next)\b/;

export function armsOf(unit: Unit, root: Node): Arm[] {
  const { branches } = languages[unit.language];
  return nodesOf(unit, root, [
    ...branches,
    ...SHORT_CIRCUITS,
    ...HANDLERS,
    ...SWITCHES,
    ...LOOPS,
    'let_declaration',
  ]).flatMap((node) => {
    if (branches.includes(node.type)) return ifArms(unit, node);
    if (HANDLERS.includes(node.type)) return handlerArm(unit, node);
    if (LOOPS.includes(node.type)) return loopArm(unit, node);
    if (SWITCHES.includes(node.type)) return caseArms(unit, node);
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

function loopArm(unit: Unit, node: Node): Arm[] {
  // Go has the condition in a clause, or bare.
  const first = unit.language === 'go' ? node.firstNamedChild : undefined;
  const test = field(first ?? node, 'condition') ?? (first?.type.endsWith('_expression') ? first : undefined);
  const body = statementsOf(field(node, 'body'));
  return test
    ? [{ node, condition: codeIn(unit, test).replace(/;$/, ''), negated: false, body, forks: false, loops: true }]
    : [];
}

/** The cases of a `switch` or a `match` that refuse. Those of a failure only pass it on. */
function caseArms(unit: Unit, node: Node): Arm[] {
  const subject = field(node, 'value', 'condition', 'subject', 'expr') ?? node.firstNamedChild;
  if (!subject) return [];
  const cases = (field(node, 'body') ?? node).namedChildren.filter(({ type }) => CASE.test(type) || type === 'else');
  // With no subject, each label is a condition.
  const value = CASE.test(subject.type)
    ? ''
    : codeIn(unit, subject)
        .slice(0, 200)
        .replace(/^\((.*)\)$/s, '$1');
  return cases.flatMap((arm) => {
    const head = /^(?:else\b|(?:case|when)?\s{0,9}(.{0,200}?) {0,9}\r?(?:=>|->|(?<=\S):(?![:\w])|\bthen\b|\n))/.exec(
      codeIn(unit, arm).slice(0, 240),
    );
    const label = head?.[1] ?? '_';
    const body = arm.namedChildren
      .filter(({ endIndex }) => endIndex > arm.startIndex + (head?.[0].length ?? 0))
      .flatMap(statementsOf);
    if (!head || /^(Err|None|\.failure)\b/.test(label) || exitOf(textsOf(unit, body), '') !== 'refuses') return [];
    const isRest = /^(default|else|[a-z_])$/.test(label);
    return {
      node: arm,
      condition: isRest ? value : value ? `${value} == ${label}` : label,
      negated: isRest,
      body,
      forks: true,
    };
  });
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
    .match(/(?<![\w.])[\w.]+(?=[(!])/g)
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
