import { randomBytes } from 'node:crypto';
import { extname } from 'node:path';
import type { TestCase } from './types.js';

/** How a script prints a line and keeps its status, by the script's extension. */
const PRINT: Record<string, (text: string) => string> = {
  '.sh': (text) => `sayso_status=$?; echo '${text}'; (exit $sayso_status)`,
  '.py': (text) => `print("${text}")`,
  '.js': (text) => `;console.log("${text}");`,
  '.rb': (text) => `puts "${text}"`,
};
const SAME_AS: Record<string, string> = { '': '.sh', '.bash': '.sh', '.mjs': '.js', '.cjs': '.js', '.ts': '.js' };

const STARTS_SCRIPT = /(^|[;&|(]|=\S*)\s*$|\b(sh|bash|dash|python[\d.]*|node|tsx|ruby)( +-(?!m\b|-test\b)\S+)* +$/;
const FINAL_EXIT = /^(exit\b|sys\.exit\(|raise SystemExit|process\.exit\().*\s*$(?![^])/m;
const GO_TEST = /^func Test\w*\(\w+ \*testing\.T\) \{/gm;

/**
 * A script that exits with 0 may have been ended early by the code that it loaded, and Go's results are only
 * printed. So the test's own file prints a word that the code under test does not know beforehand.
 */
export class Checkpoints {
  private readonly word = randomBytes(8).toString('hex');
  private readonly scripts: string[] = [];
  private marksGo = false;

  /** `launcher` is the command, with the text of the scripts and tasks behind it. */
  constructor(private readonly launcher: string) {}

  /** The file with checkpoints in it, if it needs any. No line moves. */
  mark(path: string, text: string): string | undefined {
    if (path.endsWith('_test.go')) {
      const marked = text.replace(GO_TEST, `$& defer println("${this.word}:go");`);
      this.marksGo ||= marked !== text;
      return marked;
    }
    const print = PRINT[SAME_AS[extname(path)] ?? extname(path)];
    if (!print || !this.starts(path) || (!extname(path) && !/^#!.*sh\b/.test(text))) return undefined;
    const checkpoint = print(`${this.word}:${this.scripts.push(path) - 1}`);
    const failsafe = checkpoint.replace('(exit $sayso_status)', '(exit $sayso_status) && :');
    return FINAL_EXIT.test(text)
      ? text.replace(FINAL_EXIT, (exit) => `${failsafe}; ${exit}`)
      : `${text}\n${checkpoint}\n`;
  }

  private starts(path: string): boolean {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const before = this.launcher.split(name).slice(0, -1);
    return before.some((text) =>
      STARTS_SCRIPT.test(
        text
          .slice(-200)
          .replace(/["']?[\w./-]*$/, '')
          .split(/\n|: "/)
          .at(-1)!,
      ),
    );
  }

  /** The output without the checkpoints, a case for each script that reached its end, and whether Go's tests did not. */
  read(output: string): { output: string; cases: TestCase[]; forged: boolean } {
    const reached = this.scripts.filter((_, index) => output.includes(`${this.word}:${index}\n`));
    return {
      output: output.replace(new RegExp(`${this.word}:\\w+\n`, 'g'), ''),
      cases: reached.map((path) => ({ name: `${path} runs to its end`, outcome: 'passed' })),
      forged: this.marksGo && /--- PASS: /.test(output) && !output.includes(`${this.word}:go`),
    };
  }
}
