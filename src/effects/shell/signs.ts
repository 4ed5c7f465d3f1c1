import { partsOf, type Flow, type Run } from './flow.js';

/** `question` is a test, whose failure is as ordinary as its success. */
export type Sign = 'ok' | 'failed' | 'question' | undefined;

const words = (text: string) => new Set(text.split(' '));
const NEVER_FAIL = words('echo printf true : export unset set local declare trap sleep umask pwd date disown alias');
/** These say so when they fail. */
const OUTSPOKEN = words(
  'cd pushd popd rm cp mv mkdir rmdir touch chmod chown ln install cat tee shred head tail stat ls',
);
const QUESTIONS = words('test [ grep rg which type command diff cmp pgrep');

const PRINTS_STATUS = /^([^$]{0,80})(\$\?|\$\{PIPESTATUS\[0\]\})([^$]{0,80})\n$/;

const MAX_LOOKUPS = 200;
const MIN_MARKER = 2;

/** Reads in a step's output how each part of the command fared, apart from the exit status. */
export class Signs {
  private readonly signs = new Map<Flow, Sign>();
  private readonly seen = new Map<Flow, boolean>();
  private lookups = 0;

  constructor(
    private readonly output: string,
    private readonly checkFailed: (run: Run) => boolean,
  ) {}

  of(flow: Flow): Sign {
    if (!this.signs.has(flow)) this.signs.set(flow, this.read(flow));
    return this.signs.get(flow);
  }

  private read(flow: Flow): Sign {
    switch (flow.type) {
      case 'run':
        return this.readRun(flow);
      case 'sequence':
        return this.ofAll(
          flow.links.filter((link) => link.fatal || link === flow.links.at(-1)).map((link) => link.flow),
        );
      case 'pipe':
        return this.ofAll(flow.pipefail ? flow.flows : flow.flows.slice(-1));
      case 'branch':
        if (flow.then) return this.ofAll(partsOf(flow).slice(1)) === 'ok' ? 'ok' : undefined;
        if (this.of(flow.test) === 'failed') return this.of(flow.otherwise!);
        return partsOf(flow).some((part) => this.of(part) === 'ok') ? 'ok' : undefined;
      case 'not':
        return 'question';
      case 'aside':
        return this.of(flow.flow) === 'ok' ? 'ok' : undefined;
      case 'finally':
        return this.of(flow.flow);
    }
  }

  private ofAll(flows: Flow[]): Sign {
    const signs = flows.map((flow) => this.of(flow));
    if (signs.includes('failed')) return 'failed';
    if (signs.includes('question')) return 'question';
    return signs.includes(undefined) ? undefined : 'ok';
  }

  private readRun(run: Run): Sign {
    const program = run.invocation?.program ?? ':';
    if (run.complaint) return run.complaint.shared ? undefined : 'failed';
    if (run.inner) return this.of(run.inner);
    const givesUp = /^(?:exit|return)$/.test(program) && /^[1-9]/.test(run.invocation?.args[0] ?? '');
    if (program === 'false' || givesUp || this.checkFailed(run)) return 'failed';
    if (NEVER_FAIL.has(program) || (OUTSPOKEN.has(program) && !run.silenced)) return 'ok';
    return QUESTIONS.has(program) ? 'question' : undefined;
  }

  /** An `echo` in it shows in the output, so it was reached. */
  wasSeen(flow: Flow): boolean {
    if (!this.seen.has(flow)) {
      const text = flow.type === 'run' && flow.shows?.trim();
      const shown = text && text.length >= MIN_MARKER && this.find(text)?.trim() === '';
      this.seen.set(flow, shown || partsOf(flow).some((part) => this.wasSeen(part)));
    }
    return this.seen.get(flow)!;
  }

  /** The status that a command such as `echo "exit: $?"` printed, by that variable. */
  printedStatus(flow: Flow, variable: '$?' | '${PIPESTATUS[0]}'): number | undefined {
    const [, before, name, after] = (flow.type === 'run' && PRINTS_STATUS.exec(flow.shows ?? '')) || [];
    if (before === undefined || name !== variable) return undefined;
    const rest = before ? this.find(before) : this.output.trimEnd().split('\n').at(-1);
    const digits = /^\d{1,3}/.exec(rest ?? '')?.[0];
    const once = !before || this.output.indexOf(before) === this.output.lastIndexOf(before);
    return digits && once && rest?.trimEnd() === (digits + after).trimEnd() ? Number(digits) : undefined;
  }

  /** The rest of the first line of output that starts with this text. */
  private find(text: string): string | undefined {
    if (++this.lookups > MAX_LOOKUPS) return undefined;
    const at = this.output.startsWith(text) ? 0 : this.output.indexOf(`\n${text}`) + 1 || -1;
    return at < 0 ? undefined : this.output.slice(at + text.length, at + text.length + 100).split('\n', 1)[0];
  }
}
