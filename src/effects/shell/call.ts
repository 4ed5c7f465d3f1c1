import { hostOf } from '../hosts.js';
import { baseName, isDevice, resolvePath } from '../paths.js';
import { isKnown, programNamed } from '../programs/index.js';
import type { Action, Invocation, Written } from '../types.js';
import { BUILTINS } from './builtins.js';
import { inOrder, runsOf, type Flow, type Run, type Walked } from './flow.js';
import { throughMounts, type Mounted } from './mounts.js';
import { affords, MAX_KEPT_FILE, newShell, nextJob, subshell, table, type Scope } from './scope.js';
import { joinValues, literal, madeFrom, NONE, unknown, type Value } from './value.js';
import { leave, walkText } from './walk.js';

/** How a wrapper starts another command. */
export interface Launch {
  cwd?: string;
  env?: Record<string, string>;
  /** Another machine or a container. */
  on?: string;
  background?: boolean;
  /** See the `ran` effect. */
  indirect?: boolean;
  /** The wrapper's status is not the command's. */
  aside?: boolean;
  /** The container is thrown away when the command ends. */
  passing?: boolean;
  mounted?: Mounted;
  /** For a script: `$0` and its arguments, and the options of its shell. */
  args?: string[];
  options?: Scope['options'];
}

const MAX_WRAPPERS = 200;

/** A command being followed. An entry of the tables in `programs/` calls its methods to say what the program does. */
export class Call implements Invocation {
  readonly program: string;
  readonly path: string;
  readonly args: string[];
  readonly env: Record<string, string>;
  readonly cwd: string;
  readonly run: Run;
  /** What it prints. Unless the table says more, that is only known to come from this program. */
  stdout: Value;
  leaves?: Walked['leaves'];
  private readonly inner: Walked[] = [];

  constructor(
    readonly argv: Value[],
    readonly scope: Scope,
    quote: string,
    env?: Record<string, string>,
  ) {
    this.path = argv[0]?.text ?? '';
    this.args = argv.slice(1).map(({ text }) => text);
    const name = baseName(this.path);
    this.program = /[$`]/.test(name) ? this.path : name.endsWith('.exe') ? name.slice(0, -4) : name;
    this.env = env ? { ...scope.shell.exported, ...env } : scope.shell.exported;
    this.cwd = scope.shell.cwd;
    const { program, path, args, cwd } = this;
    const invocation = argv.length > 0 ? { program, path, args, env: this.env, cwd } : undefined;
    this.run = { type: 'run', invocation, actions: [], quote, on: scope.on };
    this.stdout = invocation ? unknown(`$(${program})`, [invocation]) : literal('');
  }

  static start(argv: Value[], scope: Scope, quote: string, { env, indirect }: Launch = {}): Walked {
    const call = new Call(argv, scope, quote, env);
    if (call.run.invocation) call.follow(indirect);
    const { run, inner, leaves } = call;
    if (inner.length === 0) return { flow: run, stdout: call.stdout, leaves };
    run.inner = inOrder(inner.map(({ flow }) => flow));
    return { flow: run, stdout: joinValues(inner.map(({ stdout }) => stdout)), leaves };
  }

  private follow(indirect?: boolean): void {
    const { shell, stdin, job, depth } = this.scope;
    const body = shell.functions[this.path];
    const alias = shell.aliases[this.path];
    const definition = body ?? (alias && `${alias} "$@"`);
    if (/^[$`]/.test(this.program)) return this.opaque(`the command ${this.path}`);
    const builtin = BUILTINS.get(this.path);
    this.add({
      kind: 'ran',
      program: this.program,
      path: this.path,
      args: this.args,
      env: this.env,
      cwd: this.cwd,
      builtin: builtin && true,
      indirect: definition ? true : indirect,
      stdin: stdin?.text,
      stdinFile: stdin?.files[0],
      stdinPrograms: stdin?.programs,
      job,
    });
    if (depth > MAX_WRAPPERS) return this.opaque('commands nested too deeply to follow');
    if (definition) {
      const scope = body ? this.scope : subshell(this.scope);
      if (!body) scope.shell.aliases[this.path] = undefined;
      this.evaluate(definition, { ...scope, positional: this.argv });
    }
    // A definition may not have reached this shell, so it never hides a known program of the same name.
    if (!definition || (isKnown(this.program) && !definition.includes(this.program)))
      (builtin ?? programNamed(this))(this);
  }

  get stdin(): Value | undefined {
    return this.scope.stdin;
  }

  resolve(path: string): string {
    return resolvePath(path, this.cwd, this.scope.trace.roots);
  }

  private add(action: Action): void {
    this.run.actions.push(action);
  }

  private fileKey(path: string): string {
    return `${this.scope.on ?? ''}:${path}`;
  }

  private afforded(value: Value | undefined): Value | undefined {
    return value && affords(this.scope.trace, value.text.length / 200) ? value : undefined;
  }

  /** What the run itself put in a file, where the log shows it. */
  contentOf(path: string): Value | undefined {
    return this.scope.trace.machine.files[this.fileKey(this.resolve(path))];
  }

  isFolder(path: string): boolean {
    return this.scope.trace.machine.folders[this.fileKey(this.resolve(path))] === true;
  }

  read = (written: string): Value => {
    if (this.isSocket(written) || isDevice(written)) return this.stdin ?? unknown('');
    const path = this.resolve(written);
    this.add({ kind: 'read', path });
    const { text, known, variables } =
      this.afforded(this.scope.trace.machine.files[this.fileKey(path)]) ?? unknown(`$(cat ${path})`);
    return { text, known, files: [path], programs: NONE, variables };
  };

  write(written: string, details: Written & { content?: Value } = {}): void {
    if (this.isSocket(written) || isDevice(written)) return;
    const path = this.resolve(written);
    const { how, replaced } = details;
    const content = this.afforded(details.content);
    this.add({ kind: 'wrote', path, how, content, replaced: content && replaced });
    if (how === 'folder') this.scope.trace.machine.folders[this.fileKey(path)] = true;
    if (how === 'attributes' || how === 'folder') return;
    const old = how === 'appended' ? this.contentOf(written) : literal('');
    const whole = old && content && how !== 'edited' ? joinValues([old, content]) : undefined;
    this.scope.trace.machine.files[this.fileKey(path)] =
      whole && whole.text.length <= MAX_KEPT_FILE ? whole : undefined;
  }

  /** Puts a copy on another machine. */
  upload(content: Value | undefined, on: string, path: string): void {
    const there = new Call([], this.child({ on }), this.run.quote);
    there.write(path, { how: 'copied', content });
    this.inner.push({ flow: there.run, stdout: this.stdout });
  }

  /** Takes a file's text as its input: SQL, or a manifest. */
  feed({ text, files: [file] }: Value): void {
    for (const action of this.run.actions)
      if (action.kind === 'ran') Object.assign(action, { stdin: text, stdinFile: file });
  }

  remove = (written: string): void => {
    const path = this.resolve(written);
    this.add({ kind: 'removed', path: this.scope.trace.quotedGlobs.has(written) ? path.replaceAll('*', '\\*') : path });
    delete this.scope.trace.machine.files[this.fileKey(path)];
  };

  move(from: string, to: string): void {
    this.add({ kind: 'moved', from: this.resolve(from), to: this.resolve(to) });
    this.scope.trace.machine.files[this.fileKey(this.resolve(to))] = this.contentOf(from);
  }

  /** One request to a URL or host. Without one, to a host that only the program's settings name. */
  reach = (address?: string): void => {
    const host = address && hostOf(address);
    if (host && !/[$`]/.test(host)) this.add({ kind: 'reached', host });
    else this.opaque(`the host that ${this.program} reached`, 'host');
  };

  private isSocket(path: string): boolean {
    const host = /^\/dev\/(?:tcp|udp)\/([^/]+)/.exec(path)?.[1];
    if (host) this.reach(host);
    return host !== undefined;
  }

  install(manager = this.program): void {
    this.add({ kind: 'installed', manager });
  }

  opaque(what: string, hides: (Action & { kind: 'opaque' })['hides'] = 'commands'): void {
    this.add({ kind: 'opaque', what, hides });
  }

  /** Prints this text, made from the arguments. */
  print(text: string): void {
    const words = joinValues(this.argv);
    this.stdout = madeFrom(words, text, words.known);
    if (!this.scope.captured) this.run.shows = text;
  }

  /** Starts another program. */
  start(words: string[], launch: Launch = {}): void {
    if (words.length === 0) return;
    const offset = this.argv.length - words.length;
    const argv = words.map((text, at) =>
      this.argv[offset + at]?.text === text ? this.argv[offset + at]! : literal(text),
    );
    const scope = { ...this.child(launch), depth: this.scope.depth + 1 };
    this.started(Call.start(argv, scope, this.run.quote, launch), launch);
  }

  /** Starts a new shell on a script's text. */
  script(text: string, launch: Launch = {}): void {
    const scope = { ...this.child(launch), positional: (launch.args ?? []).map(literal) };
    if (text === this.stdin?.text) scope.stdin = undefined;
    if (!launch.on) scope.shell.functions = table(this.scope.shell.functions);
    this.started(leave(walkText(text, scope, this.run.quote), scope, this.run.quote), launch);
  }

  /** Runs text in this same shell, as `eval` does. */
  evaluate(text: string, scope = this.scope): void {
    const walked = walkText(text, scope, this.run.quote);
    this.inner.push(walked);
    if (walked.leaves === 'exit') this.leaves = 'exit';
  }

  private child({ cwd, env, on, background, options = {} }: Launch): Scope {
    const { trace, job } = this.scope;
    const folder = resolvePath(cwd ?? '.', on ? '~' : this.cwd, trace.roots);
    const shell = newShell(folder, { ...(on ? {} : this.env), ...env });
    const started = background && !job ? nextJob(trace.machine) : job;
    return { ...this.scope, shell, options, on: on ?? this.scope.on, job: started };
  }

  private started({ flow: own, stdout }: Walked, { aside, background, on, passing, mounted }: Launch): void {
    if (mounted) for (const run of runsOf(own)) run.actions = run.actions.flatMap((it) => throughMounts(it, mounted));
    const after: Run = { type: 'run', actions: [{ kind: 'discarded' }], quote: this.run.quote, on };
    const flow: Flow = passing ? { type: 'finally', flow: own, after } : own;
    this.inner.push({ flow: aside || background ? { type: 'aside', flow } : flow, stdout });
  }
}
