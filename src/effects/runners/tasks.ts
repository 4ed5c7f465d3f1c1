import { selection } from './selection.js';
import { ANY_RUNNER, type Options } from './tools.js';
import type { CheckKind, Selection, Words } from './types.js';

/** A project's own scripts or targets, whose names only hint at what they run. */
export interface Task extends Selection {
  runner: string;
  /** The names of the scripts or targets. */
  tasks: string[];
  checks: CheckKind[];
}

export const taskName = ({ runner, tasks }: Pick<Task, 'runner' | 'tasks'>) => [runner, ...tasks].join(' ').trim();

interface TaskRunner {
  program: RegExp;
  /** Words before the task's name. */
  verbs?: RegExp;
  /** The runner's own commands. */
  builtins?: RegExp;
  options?: Options;
  /** Every operand is a task. Otherwise the first is, and the rest are its arguments. */
  many?: boolean;
  /** The task that runs when none is named. */
  fallback?: string;
  /** Tasks whose meaning the runner fixes. */
  known?: [RegExp, CheckKind[]][];
  skipsTests?: RegExp;
}

const TESTED: CheckKind[] = ['tests', 'build', 'types'];

const RUNNERS: TaskRunner[] = [
  {
    program: /^(npm|pnpm|yarn|bun)$/,
    verbs: /^(run|run-script|workspaces|foreach|recursive)$/,
    builtins:
      /^(i|install|ci|add|remove|rm|uninstall|up|update|upgrade|ls|list|view|info|why|audit|outdated|init|create|config|cache|link|pack|publish|version|login|whoami|dedupe|prune|store|pkg|rebuild)$/,
    options: { path: /^(-[wFC]|--(workspace|filter|prefix|dir|cwd)|workspace)$/ },
    known: [[/^t$/, ['tests']]],
  },
  {
    program: /^(turbo|nx|lerna|rush|moon)$/,
    verbs: /^(run|run-many|affected)$/,
    options: { path: /^(-[Fp]|--(filter|scope|projects))$/ },
    many: true,
  },
  {
    program: /^(g?make|ninja)$/,
    options: { path: /^-C$/, other: /^-[fj]$/ },
    many: true,
    fallback: 'all',
    known: [[/^all$/, ['build']]],
  },
  { program: /^(just|task|invoke|inv|poe|mage)$/, fallback: 'default' },
  { program: /^(rake|sbt|ant)$/, many: true, fallback: 'default' },
  { program: /^mise$/, verbs: /^(run|r)$/, builtins: /^(install|use|trust|ls|list|tasks|env|which|where|doctor)$/ },
  { program: /^(hatch|deno)$/, verbs: /^(run|task)$/, builtins: /^(env|fmt|add|install|version)$/ },
  {
    program: /^composer$/,
    verbs: /^(run|run-script)$/,
    builtins: /^(install|update|require|remove|show|validate|audit|dump-?autoload|check-platform-reqs)$/,
  },
  { program: /^(tox|nox)$/, verbs: /^(run|r|p)$/, fallback: 'py', known: [[/^(py\d|py$|\d)/, ['tests']]] },
  {
    program: /^mvn[wd]?$/,
    options: { path: /^(-pl|--projects|-f)$/, name: /^-D(it\.)?test$/, other: /^-[PTs]$/ },
    many: true,
    known: [
      [/^(test|verify|package|install|integration-test)$/, TESTED],
      [/^(test-)?compile$/, ['build', 'types']],
    ],
    skipsTests: / -D(skipTests|maven\.test\.skip)(=true)? /,
  },
  {
    program: /^gradlew?$/,
    options: { path: /^-p$/, name: /^--tests$/, other: /^(-x|--(exclude-task|console))$/ },
    many: true,
    known: [
      [/(^|:)(compile\w*|assemble\w*|(test)?[cC]lasses|\w*[jJ]ar)$/, ['build', 'types']],
      [/(^|:)(build|check|test\w*|\w+Test)$/, TESTED],
    ],
    skipsTests: / (-x|--exclude-task) :?test /,
  },
];

const HINTS: [CheckKind, RegExp][] = [
  ['lint', /\b(\w*lint\w*|clippy|vet|rubocop|ruff|flake8|checkstyle|detekt|phpcs|(format|fmt|spotless) check)\b/],
  ['types', /\b(type ?check\w*|check types?|types|typing|tsc|mypy|pyright|phpstan)\b/],
  ['build', /\b(build|compile|bundle)\b/],
  ['tests', /\b(\w*tests?|r?specs?|e2e|unit|integration|cov|coverage|jest|mocha|phpunit)\b/],
];
/** `test:db:setup` and `clean-build` prepare or tidy up. */
const CHORE = /\b(clean|setup|install|prepare|seed|reset|up|down|generate|gen|deps|list|data|fixtures?)\b/;

const SCRIPT = /\.(sh|bash|py|[cm]?[jt]s|rb|php|ps1)$/;
const INTERPRETER = /^((ba|z)?sh|python[\d.]*|node|tsx|ts-node|ruby|php|pwsh)$/;
const ONLY_PARSES = /^(-[lcn]|--check)$/;

const spaced = (name: string) =>
  name
    .slice(0, 100)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .toLowerCase();

function hinted(name: string): CheckKind[] {
  const words = spaced(name);
  const hint = CHORE.test(words) ? undefined : HINTS.find(([, pattern]) => pattern.test(words));
  return hint ? [hint[0]] : [];
}

/** `test:unit` and `:app:test` are parts of the suite, and `test:ci` is all of it. */
const isPart = (name: string) =>
  hinted(name).includes('tests') &&
  spaced(name).replace(/\b(\w*tests?|r?specs?|run|all|ci|cov|coverage|full|race|verbose|once|sh|py)\b| /g, '') !== '';

/** Reads a task runner's command line, or that of a script in the project. `path` is the program as written. */
export function readTask([program, ...args]: Words, path: string): Task | undefined {
  const runner = RUNNERS.find((it) => it.program.test(program));
  if (!runner) return readScript([program, ...args], path);
  const { verbs, builtins, options, many, fallback, known, skipsTests } = runner;
  const own: string[] = [];
  const tasks: string[] = [];
  let at = 0;
  for (; at < args.length && args[at] !== '--' && (many || tasks.length === 0); at++) {
    const arg = args[at]!;
    if ([options?.path, options?.name, options?.other].some((valued) => valued?.test(arg))) {
      own.push(arg === 'workspace' ? '--workspace' : arg, args[++at] ?? '');
    } else if (/^-|=/.test(arg)) own.push(arg);
    else if (tasks.length > 0 || !verbs?.test(arg)) tasks.push(arg);
  }
  if (tasks.length === 0 && fallback) tasks.push(fallback);
  if (!tasks[0] || (builtins?.test(tasks[0]) && !args.some((arg) => verbs?.test(arg)))) return undefined;
  const checks = tasks.flatMap((name) => known?.find(([pattern]) => pattern.test(name))?.[1] ?? hinted(name));
  const skipped = skipsTests?.test(` ${args.join(' ')} `);
  const [outer, inner] = [selection(own, { ...options, operands: 'ignored' }), selection(args.slice(at), ANY_RUNNER)];
  return {
    runner: program,
    tasks,
    checks: [...new Set(checks)].filter((check) => !(skipped && check === 'tests')),
    paths: [...outer.paths, ...inner.paths],
    names: [...outer.names, ...inner.names, ...tasks.filter(isPart)],
    excluded: [...outer.excluded, ...inner.excluded],
  };
}

function readScript([program, ...args]: Words, path: string): Task | undefined {
  const at = INTERPRETER.test(program) ? args.findIndex((arg) => SCRIPT.test(arg)) : -1;
  const local = path.endsWith(`/${program}`) && !path.startsWith('/') && !INTERPRETER.test(program);
  const script = args[at]?.split('/').pop() ?? (local || SCRIPT.test(program) ? program : undefined);
  if (!script || ONLY_PARSES.test(args[at - 1] ?? '')) return undefined;
  const chosen = selection(args.slice(at + 1), ANY_RUNNER);
  const names = [...chosen.names, ...[script].filter(isPart)];
  return { runner: '', tasks: [script], checks: hinted(script), ...chosen, names };
}
