import type { Node } from 'web-tree-sitter';
import { memoize } from '../../../support/memoize.js';
import { isEnforcer, isSensitive } from '../vocabulary.js';
import { spaced } from '../words.js';
import { armsOf } from './branches.js';
import { callsOf, type Call } from './calls.js';
import { casesOf, type Cases, type Lookup, type Term } from './conditions.js';
import { exitOf, onlyLogs, textsOf, type Exit } from './exits.js';
import { around, countUpTo } from './spans.js';
import { codeIn, nodesOf, type Unit } from './units.js';
import { wiresOf, type Wire } from './wiring.js';

/** Code that runs in certain cases. With an `exit` it is a guard, and `cases` are those that it rejects. */
export interface Branch {
  cases: Cases;
  condition: string;
  exit?: Exit;
  /** What it then does. */
  action: string;
  /** It has no other arm, and at most writes to a log. */
  idle?: boolean;
  loops?: boolean;
  /** It is an `assert`, which stops the program, or is compiled away. */
  asserts?: boolean;
  index: number;
  /** The span of the code that depends on it. */
  start: number;
  end: number;
}

/** What guards are made of, as plain data that outlives the syntax tree. */
export interface Facts {
  branches: Branch[];
  calls: Call[];
  wires: Wire[];
}

export const factsOf = memoize(
  async (unit: Unit) => (await unit.codebase.withOwnSyntax(unit.path, unit.symbol, (root) => read(unit, root)))!,
  new WeakMap(),
);

export const termsOf = memoize(({ branches }: Facts) => branches.flatMap(({ cases }) => cases.flat()), new WeakMap());

/** The terms of the conditions under which the code at an offset runs. */
export const contextAt = ({ branches }: Facts, index: number): Term[] =>
  around(branches, index).flatMap(({ cases }) => cases.flat());

const ASSERTS =
  /^(assert|debug assert|require|check|ensure|precondition|invariant|check (argument|state)|(abort|throw) (if|unless)|is true|\w+ assert|check [a-z]{2})$/;
/** Functions whose answer decides whether something may go ahead. */
const PREDICATE =
  /^(is (valid|safe|allowed|authori\w+|trusted|owner|admin)|can|may|has (\w+ )?(permission|access|role)|verify|validate|valid|allow(ed|s)?|authori[sz]e|check)\b/;

function read(unit: Unit, root: Node): Facts {
  const calls = callsOf(unit, root);
  const assignments = assignmentsIn(unit);
  const branch = (condition: string, negated: boolean, index: number, rest: Partial<Branch>): Branch => {
    const lookup: Lookup = (name) => {
      const given = assignments.get(name) ?? [];
      return given[countUpTo(given, Math.min(index + 200, rest.start ?? index) - 1, (it) => it.index) - 1]?.value;
    };
    // An error that is only sorted and passed on guards nothing, unless a check returned it.
    const source = unit.language === 'go' ? errorTestedBy(condition) : undefined;
    const check = source && /^[\w.]+(?=\()/.exec(lookup(source) ?? '')?.[0];
    const cases = !source
      ? casesOf(condition, negated, lookup)
      : check && isEnforcer(check.split('.').at(-1)!)
        ? casesOf(`${check}()`, !negated)
        : [];
    return {
      cases,
      condition: check ? lookup(source)! : condition,
      action: '',
      index,
      start: index,
      end: index,
      ...rest,
    };
  };
  const arms = armsOf(unit, root).map(({ node, condition, negated, body, forks, loops }) => {
    const texts = textsOf(unit, body);
    const index = node.startIndex - unit.start;
    const [start, end] = body[0]
      ? [body[0].startIndex - unit.start, body.at(-1)!.endIndex - unit.start]
      : [index, index];
    return branch(condition, negated, index, {
      exit: loops ? undefined : exitOf(texts, condition, forks),
      action: texts.slice(-3).join(' '),
      idle: !forks && !loops && onlyLogs(texts),
      loops,
      start,
      end,
    });
  });
  const assertions = [
    ...nodesOf(unit, root, ['assert_statement']).map((node) =>
      branch(codeIn(unit, node.firstNamedChild!), true, node.startIndex - unit.start, {
        exit: 'refuses',
        asserts: true,
      }),
    ),
    ...calls
      .filter(
        ({ name, args, standsAlone }) =>
          standsAlone && args[0] && !/^["'`]/.test(args[0]) && ASSERTS.test(spaced(name)),
      )
      .map(({ name, args, index }) =>
        branch(args[0]!.replace(/,\s*"[^]*/, ''), !/if$/i.test(name), index, {
          exit: 'refuses',
          action: args[1] ?? '',
          asserts: /^(debug_)?assert!?$/i.test(name) && !/^(javascript|typescript)$/.test(unit.language),
        }),
      ),
  ];
  const answers = answersOf(unit).map(({ value, index }) => branch(value, true, index, { exit: 'refuses' }));
  const decides = PREDICATE.test(spaced(unit.symbol?.shortName ?? ''));
  for (const arm of arms) if (decides && /\breturn (false|False)\b/.test(arm.action)) arm.exit = 'refuses';
  return { branches: [...arms, ...assertions, ...answers], calls, wires: wiresOf(unit, root, calls) };
}

/** The error that each part of a condition is about, unless it asks whether all went well. */
function errorTestedBy(condition: string): string | undefined {
  const errors = condition.split(/&&|\|\|/).map((part) => /\b(\w*[eE]rr)\b(?! == nil)/.exec(part)?.[1]);
  return errors.every(Boolean) ? errors[0] : undefined;
}

const ASSIGNMENT = /(?<![\w$.])([\w$]+) {0,3}:?=(?![=>~]) *((?:[^;\n]|(?<=[&|=])\r?\n|\n(?= {0,40}[&|])){1,400})/g;

/** So that a condition reads the same whether or not a part of it was given a name. */
function assignmentsIn({ code }: Unit) {
  const found = new Map<string, { index: number; value: string }[]>();
  for (const { 1: name, 2: value, index } of code.matchAll(ASSIGNMENT)) {
    const isTest =
      /^(ok|\w*[eE]rr)$/.test(name!) ||
      /[=!]=| [<>]=? |&&|\b(and|not|in)\b|^(await )?(!|[\w.]*\b(is|has|can|verify|check)[A-Z_(])/.test(value!);
    if (!found.has(name!)) found.set(name!, []);
    found.get(name!)!.push({ index, value: isTest && !/=>|[{(]\s*$/.test(value!) ? value!.trim() : '' });
  }
  return found;
}

/** What a predicate such as `canEdit` returns last: it rejects when that is false. */
function answersOf({ symbol, code }: Unit) {
  const name = spaced(symbol?.shortName ?? '');
  const isPolicy = /Policy\./.test(symbol?.name ?? '');
  if (
    !symbol ||
    symbol.kind === 'class' ||
    !(isPolicy || (PREDICATE.test(name) && (isSensitive(`${name} ${code}`) || /valid/.test(name))))
  )
    return [];
  const body = code
    .trimEnd()
    .replace(/(\bend|\})$/, '')
    .trimEnd();
  const keyword = body.lastIndexOf('return ');
  const index =
    keyword >= 0 && !/\n[ \t]*(\}|end\b)|;\s*\S/.test(body.slice(keyword))
      ? keyword + 'return '.length
      : body.lastIndexOf('\n') + 1;
  const value = body.slice(index).trim().replace(/;$/, '');
  const isTest = /[=!]=| [<>]=? |&&|\|\||\b(and|or|not|in)\b|^!|\?$/.test(value) || /^(is|can|has|may) /.test(name);
  return isTest && index > 0 && !/^(true|false|nil|end|\})$/i.test(value)
    ? [{ value, index: index + body.slice(index).search(/\S/) }]
    : [];
}
