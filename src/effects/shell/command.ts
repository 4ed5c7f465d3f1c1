import type { Assignment, Command, Redirected, Redirection } from 'unbash';
import { Call } from './call.js';
import { Expander } from './expand.js';
import { inOrder, type Flow, type Walked } from './flow.js';
import { assign, changed, subshell, type Scope } from './scope.js';
import { joinValues, literal, unknown, type Value } from './value.js';
import { leave, MAX_DEPTH, notFollowed, quoteOf, walkScript } from './walk.js';

/** An expander, and the list in which it collects the substitutions that it ran. */
export function wordsOf(scope: Scope, quote = scope.quote): { words: Expander; before: Flow[] } {
  const before: Flow[] = [];
  const words = new Expander(scope, (script) => {
    const options = { pipefail: scope.options.pipefail };
    const inner = subshell(scope, { captured: true, quote, options, depth: scope.depth + 1 });
    const { flow, stdout } =
      scope.depth > MAX_DEPTH
        ? notFollowed('commands nested too deeply to follow', quoteOf(script, inner))
        : leave(walkScript(script, inner), inner, quoteOf(script, inner));
    before.push(flow);
    return stdout;
  });
  return { words, before };
}

export function runCommand(node: Command, scope: Scope): Walked {
  const quote = quoteOf(node, scope);
  const { words, before } = wordsOf(scope, node.end - node.pos === quote.length ? quote : scope.quote);
  const argv: Value[] = [];
  for (const word of node.name ? [node.name, ...node.args] : node.args) {
    if (word.type === 'Word' && !word.parts) argv.push(literal(word.value));
    else
      for (const value of word.type === 'Word' ? words.fields(word) : [declared(word, words, scope)]) argv.push(value);
  }
  let env: Record<string, string> | undefined;
  for (const assignment of node.prefix) {
    if (assignment.type !== 'Assignment') continue;
    const values = valuesOf(assignment, words, scope);
    if (argv.length > 0) (env ??= {})[assignment.name] = values[0]?.text ?? '';
    else assign(scope.shell, assignment.name, values);
  }
  const walked = redirecting(node.redirects, words, scope, quote, (inner) => Call.start(argv, inner, quote, { env }));
  // A bare assignment has the status of its last substitution.
  if (before.length > 0) walked.flow = inOrder(argv.length > 0 ? [...before, walked.flow] : [walked.flow, ...before]);
  return walked;
}

/** An argument of `export` or `local`, which is assigned here since only here is it known as an array. */
function declared(assignment: Assignment, words: Expander, scope: Scope): Value {
  const values = valuesOf(assignment, words, scope);
  assign(scope.shell, assignment.name, values);
  return joinValues([literal(`${assignment.name}=`), joinValues(values, ' ')]);
}

function valuesOf({ name, value, append }: Assignment, words: Expander, { shell }: Scope): Value[] {
  const old = (append && shell.variables[name]) || [];
  if (value.type === 'ArrayValue') return [...old, ...value.elements.flatMap((word) => words.fields(word))];
  return [joinValues([...old, words.one(value)])];
}

export function withRedirects(node: Redirected, scope: Scope, run: (scope: Scope) => Walked): Walked {
  const { words, before } = wordsOf(scope);
  const walked = redirecting(node.redirects, words, scope, quoteOf(node, scope), run);
  return { ...walked, flow: inOrder([...before, walked.flow]) };
}

function redirecting(
  redirects: readonly Redirection[],
  words: Expander,
  scope: Scope,
  quote: string,
  run: (scope: Scope) => Walked,
): Walked {
  if (redirects.length === 0) return run(scope);
  const files = new Call([], scope, quote);
  const targets: { path: string; append: boolean; isStdout: boolean }[] = [];
  let { stdin } = scope;
  let silenced = false;
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      const { parts, text } = redirect.body;
      stdin = parts ? words.joined(parts) : literal(text);
      continue;
    }
    const target = redirect.target ? words.one(redirect.target) : unknown('');
    const { operator, descriptor } = redirect;
    const stream = descriptor?.type === 'FileDescriptor' ? descriptor.value : 1;
    if (operator === '<<<') stdin = target;
    else if (operator === '<') stdin = target.text.startsWith('<(') ? target : files.read(target.text);
    else if (operator.endsWith('&') && /^[\d-]+$/.test(target.text)) silenced ||= stream === 2 && targets.length > 0;
    else {
      targets.push({ path: target.text, append: operator.endsWith('>>'), isStdout: stream === 1 });
      silenced ||= stream === 2 || operator.includes('&');
    }
  }

  const captured = targets.some(({ isStdout }) => isStdout);
  const walked = run(changed(scope, { stdin, captured: captured || scope.captured }));
  for (const { path, append, isStdout } of targets) {
    files.write(path, { how: append ? 'appended' : undefined, content: isStdout ? walked.stdout : undefined });
  }
  const flow = walked.flow.type === 'run' ? walked.flow : { ...files.run, actions: [], inner: walked.flow };
  flow.actions.push(...files.run.actions);
  flow.silenced = silenced;
  return { flow, stdout: captured ? literal('') : walked.stdout, leaves: walked.leaves };
}
