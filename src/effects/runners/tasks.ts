import { readDocker } from '../programs/containers.js';
import { isKnown } from '../programs/index.js';
import { selection } from './selection.js';
import { ANY_RUNNER, type Options } from './tools.js';
import type { CheckKind, Selection, Words } from './types.js';

/** A project's own scripts or targets, whose names only hint at what they run. */
export interface Task extends Selection {
  runner: string;
  /** The names of the scripts or targets. */
  tasks: string[];
  checks: CheckKind[];
  /** It succeeds when there is no such script. */
  optional?: boolean;
  /** Its commands run side by side, or go on after a failure. */
  unordered?: boolean;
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
  /** It only says what it would do. */
  rehearses?: RegExp;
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
    rehearses: /^(-n|--just-print)$/,
  },
  { program: /^(just|task|invoke|inv|poe|mage)$/, fallback: 'default' },
  { program: /^act$/, verbs: /^(push|pull_request)$/, rehearses: /^-[nl]$/, fallback: 'default' },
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
    options: { path: /^-p$/, name: /^--tests$/, exclude: /^(-x|--exclude-task)$/, other: /^--console$/ },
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
  if (/^(docker|podman)(-compose)?$/.test(program)) return readService([program, ...args]);
  if (!runner) return readScript([program, ...args], path) ?? readUnknownRunner([program, ...args]);
  if (args.some((arg) => runner.rehearses?.test(arg))) return undefined;
  const { verbs, builtins, options, many, fallback, known, skipsTests } = runner;
  const own: string[] = [];
  const tasks: string[] = [];
  let at = 0;
  for (; at < args.length && args[at] !== '--' && (many || tasks.length === 0); at++) {
    const arg = args[at]!;
    if ([options?.path, options?.name, options?.exclude, options?.other].some((valued) => valued?.test(arg))) {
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
    optional: args.includes('--if-present'),
    unordered: own.some((arg) => /^-([a-z]{0,3}[kij]\d*|-keep-going|-ignore-errors|-jobs.*)$/.test(arg)),
    paths: [...outer.paths, ...inner.paths],
    names: [...outer.names, ...inner.names, ...tasks.filter(isPart)],
    excluded: [...outer.excluded.filter((it) => !/^gradle/.test(program) || /test/i.test(it)), ...inner.excluded],
  };
}

/** A container that runs in the foreground with its own command, as in `docker compose run test`. */
function readService([program, ...args]: Words): Task | undefined {
  const { action, options } = readDocker({ program, args });
  if (!/^(run|up)$/.test(action) || options.has('-d', '--detach', '--wait')) return undefined;
  const name = options.operands.at(-1) ?? action;
  // A service called `test-db` is no check, so only the output can tell.
  return { runner: program, tasks: [name], checks: [], paths: [], names: [], excluded: [] };
}

/** `pants test` or `ddev exec phpunit`: a program with no entry, whose output may show that it ran the tests. */
function readUnknownRunner([program, ...args]: Words): Task | undefined {
  const at = args
    .slice(0, 4)
    .findIndex((arg) => /(^|[/.])(test|pytest|jest|vitest|rspec|phpunit)$|junit(.{0,80}\.jar$|\.\w+\.)/.test(arg));
  if (at < 0 || (isKnown(program) && (args[0] === 'run' || !/^(cargo|dotnet|java)$/.test(program)))) return undefined;
  return { runner: program, tasks: [args[at]!], checks: [], ...selection(args.slice(at + 1), ANY_RUNNER) };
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
