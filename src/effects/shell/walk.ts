import { parse, type AndOr, type For, type If, type ParsedScript, type Pipeline, type Statement } from 'unbash';
import type { CommandNode, CompoundList, While } from 'unbash';
import { remembering } from '../repeats.js';
import { runCommand, withRedirects, wordsOf } from './command.js';
import { inOrder, type Flow, type Link, type Walked } from './flow.js';
import { affords, assign, changed, nextJob, perhaps, subshell, type Scope } from './scope.js';
import { joinValues, literal, unknown, type Value } from './value.js';

export const MAX_DEPTH = 40;
const MAX_QUOTE = 400;

const scripts = remembering<ParsedScript>();
const parsed = (source: string) => scripts(source, () => parse(source));

/** The text of a node, cut between words so that no secret is left half recognisable. */
export function quoteOf({ pos, end }: { pos: number; end: number }, { source, quote }: Scope): string {
  if (quote !== undefined) return quote;
  const text = source.slice(pos, Math.min(end, pos + MAX_QUOTE));
  return end - pos > MAX_QUOTE ? text.slice(0, Math.max(text.lastIndexOf(' '), 20)) : text;
}

export function notFollowed(what: string, quote: string): Walked {
  const flow: Flow = { type: 'run', quote, actions: [{ kind: 'opaque', what, hides: 'commands' }] };
  return { flow, stdout: unknown('') };
}

/** Walks a script's text in the given shell. `quote` is the command that started it, if any. */
export function walkText(source: string, scope: Scope, quote?: string): Walked {
  if (quote === undefined) return walkScript(parsed(source), changed(scope, { source }));
  if (scope.depth > MAX_DEPTH || !affords(scope.trace, 1 + source.length / 50)) {
    return notFollowed('commands nested or repeated too often to follow', quote);
  }
  const inner = { ...scope, source, depth: scope.depth + 1, quote: quote.includes(source) ? undefined : quote };
  return walkScript(parsed(source), inner);
}

export function walkScript(script: ParsedScript, outer: Scope): Walked {
  const scope = script.source ? { ...outer, source: script.source, quote: outer.quote ?? '`' } : outer;
  const walked = walkList(script.commands, scope);
  if (!script.errors?.length) return walked;
  const unread = notFollowed('a command that is not valid Bash', quoteOf(script, scope));
  return { ...walked, flow: { type: 'finally', flow: walked.flow, after: unread.flow } };
}

/** Ends a shell: runs its `EXIT` trap. */
export function leave({ flow, stdout }: Walked, scope: Scope, quote: string): Walked {
  const { onExit } = scope.options;
  if (!onExit) return { flow, stdout };
  return { flow: { type: 'finally', flow, after: walkText(onExit, subshell(scope), quote).flow }, stdout };
}

function walkList(statements: readonly Statement[], scope: Scope): Walked {
  const links: Link[] = [];
  const printed: Value[] = [];
  let leaves: Walked['leaves'];
  for (const { command, background } of statements) {
    const walked = background ? inBackground(command, scope) : walk(command, scope);
    // `set -e` overlooks a failure on the left of `&&`.
    const overlooked = command.type === 'AndOr' && command.operators.at(-1) === '&&';
    const stops = scope.options.errexit && !overlooked && walked.flow.type !== 'not';
    links.push({ flow: walked.flow, fatal: walked.orLeaves || stops });
    printed.push(walked.stdout);
    if ((leaves = walked.leaves)) break;
  }
  return { flow: { type: 'sequence', links }, stdout: joinValues(printed), leaves };
}

function inBackground(command: Statement['command'], scope: Scope): Walked {
  const job = nextJob(scope.trace.machine);
  const { flow } = walk(command, subshell(scope, { job }));
  assign(scope.shell, '!', [literal(job)]);
  return { flow: { type: 'aside', flow }, stdout: literal('') };
}

function walk(node: CommandNode | Pipeline | AndOr | CompoundList, scope: Scope): Walked {
  switch (node.type) {
    case 'Command':
      return runCommand(node, scope);
    case 'CompoundList':
      return walkList(node.commands, scope);
    case 'BraceGroup':
      return walk(node.body, scope);
    case 'Subshell':
    case 'Coproc': {
      const inner = subshell(scope);
      return leave(walk(node.body, inner), inner, quoteOf(node, scope));
    }
    case 'Redirected':
      return withRedirects(node, scope, (inner) => walk(node.command, inner));
    case 'AndOr':
      return walkAndOr(node, scope);
    case 'Pipeline':
      return walkPipeline(node, scope);
    case 'If':
      return walkIf(node, scope);
    case 'For':
    case 'Select':
      return walkFor(node, scope);
    case 'While':
      return walkWhile(node, scope);
    case 'Function':
      scope.shell.functions[node.name.value] = scope.source.slice(node.body.pos, node.body.end);
      return { flow: inOrder([]), stdout: literal('') };
    case 'ArithmeticFor':
      return together([walk(node.body, scope)]);
    case 'Case': {
      const { words, before } = wordsOf(scope);
      words.scan(node.word);
      return together(
        node.items.map(({ body }) => perhaps(scope, (inner) => walk(body, inner))),
        before,
        true,
      );
    }
    case 'TestCommand':
    case 'ArithmeticCommand': {
      const { words, before } = wordsOf(scope);
      words.scan(node);
      const invocation = { program: 'test', path: 'test', args: [], env: {}, cwd: scope.shell.cwd };
      return { flow: inOrder([...before, { type: 'run', invocation, actions: [], quote: '' }]), stdout: literal('') };
    }
  }
}

/** Bodies whose statuses cannot be told apart, such as the rounds of a loop. */
function together(bodies: Walked[], before: Flow[] = [], optional = false): Walked {
  const flows = bodies.map(({ flow }): Flow => ({ type: 'aside', flow, perhaps: optional }));
  return { flow: inOrder([...before, ...flows]), stdout: joinValues(bodies.map(({ stdout }) => stdout)) };
}

function walkAndOr({ commands, operators }: AndOr, scope: Scope): Walked {
  const first = walk(commands[0]!, scope);
  const printed = [first.stdout];
  let links: Link[] = [{ flow: first.flow, fatal: true }];
  let orLeaves = false;
  for (const [index, operator] of operators.entries()) {
    // What follows `||` seldom runs, so its `cd` is not kept.
    const { flow, stdout, leaves } =
      operator === '||'
        ? perhaps(scope, (inner) => walk(commands[index + 1]!, inner), false)
        : walk(commands[index + 1]!, scope);
    printed.push(operator === '||' && stdout.text ? { ...stdout, text: '', known: false } : stdout);
    orLeaves = operator === '||' && leaves !== undefined;
    if (operator === '&&') links.push({ flow, fatal: true });
    else if (index > MAX_DEPTH) links.push({ flow: { type: 'aside', flow, perhaps: true } });
    else links = [{ flow: { type: 'branch', test: { type: 'sequence', links }, otherwise: flow }, fatal: true }];
  }
  return { flow: { type: 'sequence', links }, stdout: joinValues(printed), orLeaves };
}

function walkPipeline(node: Pipeline, scope: Scope): Walked {
  const { commands, prefixes } = node;
  const quote = node.end - node.pos <= MAX_QUOTE ? quoteOf(node, scope) : scope.quote;
  let stdin = scope.stdin;
  const flows = commands.map((command, index) => {
    const captured = scope.captured || index < commands.length - 1;
    const { flow, stdout } = walk(command, commands.length > 1 ? subshell(scope, { stdin, captured, quote }) : scope);
    stdin = stdout;
    return flow;
  });
  const flow: Flow = { type: 'pipe', flows, pipefail: scope.options.pipefail };
  const negated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
  return { flow: negated ? { type: 'not', flow } : flow, stdout: stdin ?? literal('') };
}

function walkIf(node: If, scope: Scope): Walked {
  const [first, ...others] = [node, ...node.elif].map(({ clause, then }) => [
    walk(clause, scope),
    perhaps(scope, (inner) => walk(then, inner)),
  ]);
  const last = node.else && perhaps(scope, (inner) => walk(node.else!, inner));
  const rest = [...others.flat(), ...(last ? [last] : [])];
  const otherwise = others.length > 0 ? together(rest, [], true) : last;
  const [test, then] = first as [Walked, Walked];
  const flow: Flow = { type: 'branch', test: test.flow, then: then.flow, otherwise: otherwise?.flow };
  return { flow, stdout: { ...joinValues([then.stdout, otherwise?.stdout ?? literal('')]), known: false } };
}

function walkFor(node: Pick<For, 'name' | 'wordlist' | 'body' | 'pos' | 'end'>, scope: Scope): Walked {
  const { words, before } = wordsOf(scope);
  const items = node.wordlist?.flatMap((word) => words.fields(word)) ?? scope.positional.slice(1);
  const rounds = repeat(items, node, scope, (item) => {
    assign(scope.shell, node.name.value, [item]);
    return walk(node.body, scope);
  });
  return together(rounds, before);
}

/** A loop over known lines of input is followed for each. Any other is followed once. */
function walkWhile(node: While, scope: Scope): Walked {
  const { stdin } = scope;
  const lines = stdin?.known
    ? stdin.text
        .trimEnd()
        .split('\n')
        .map((text) => ({ ...stdin, text }))
    : [stdin];
  const rounds = repeat(lines, node, scope, (line) =>
    together([walk(node.clause, { ...scope, stdin: line }), walk(node.body, { ...scope, stdin: undefined })]),
  );
  return together(rounds);
}

function repeat<T>(items: T[], loop: Pick<For, 'pos' | 'end'>, scope: Scope, round: (item: T) => Walked): Walked[] {
  const rounds: Walked[] = [];
  for (const item of items) {
    if (rounds.length > 0 && !affords(scope.trace, 1 + (loop.end - loop.pos) / 100)) {
      return [...rounds, notFollowed('a loop too long to follow', quoteOf(loop, scope))];
    }
    rounds.push(round(item));
  }
  return rounds;
}
