import { randomBytes } from 'node:crypto';
import { extname } from 'node:path';
import { declaredTests } from './declared.js';
import type { TestCase } from './types.js';

interface ScriptLanguage {
  /** A statement that prints a line and leaves the script's status as it is. */
  print: (line: string) => string;
  /** A script that ends by exiting never gets to a statement after that. This puts one in before. */
  beforeExit: (text: string, line: string) => string;
}

const SHELL: ScriptLanguage = {
  print: (line) => `sayso_status=$?; echo ${line}; (exit $sayso_status) && :`,
  beforeExit(text, line) {
    const last = [...text.matchAll(/^(?!\s|#|$|(fi|else|elif|then|esac)\b)/gm)].at(-1)?.index ?? 0;
    const [head, rest] = [text.slice(0, last), text.slice(last)];
    const exits =
      /^(exit\b|if |case |test |\[)/.test(rest) && /\bexit\b/.test(rest) && !/[\\&|]\n$/.test(head.slice(-2));
    return exits ? `${head}${SHELL.print(line)}; ${rest}` : text;
  },
};
const PYTHON: ScriptLanguage = {
  print: (line) => `print("${line}")`,
  beforeExit: (text, line) =>
    text.trimEnd().replace(/\b(exit|SystemExit)\((.{1,200})\)$/, `$1(($2, print("${line}"))[0])`),
};
const NODE: ScriptLanguage = {
  print: (line) => `;console.log("${line}");`,
  beforeExit: (text, line) => text.trimEnd().replace(/\n(process\.exit\(.{0,200})$/, `\n${NODE.print(line)}$1`),
};
const RUBY: ScriptLanguage = {
  print: (line) => `puts "${line}"`,
  beforeExit: (text, line) => text.trimEnd().replace(/\n(exit\b.{0,200})$/, `\n${RUBY.print(line)}; $1`),
};
const LANGUAGES: [extension: RegExp, ScriptLanguage][] = [
  [/^(\.(ba)?sh)?$/, SHELL],
  [/^\.py$/, PYTHON],
  [/^\.[cm]?[jt]s$/, NODE],
  [/^\.rb$/, RUBY],
];

/** @maxInput 200, cut in `starts`. */
const STARTS_SCRIPT = /(^|[;&|(@]|=\S*)\s*$|\b(sh|bash|dash|python[\d.]*|node|tsx|ruby)( +-(?!m\b|-test\b)\S+)* +$/;
const CALLS_ITS_TESTS = /__main__|^[ \t]*test\w*\(|^for /m;
const GO_TEST = /^func Test\w*\(\w+ \*testing\.T\) \{/gm;

/**
 * A script that exits with 0 may have been ended early by the code that it loaded, and Go's results are only
 * printed. So the test's own file prints a word that the code under test does not know beforehand.
 */
export class Checkpoints {
  private readonly word = randomBytes(8).toString('hex');
  private readonly names: string[] = [];
  private marksGo = false;

  /** `launcher` is the command, with the text of the scripts and tasks behind it. */
  constructor(private readonly launcher: string) {}

  /** The file with checkpoints in it, if it needs any. No line moves. */
  mark(path: string, text: string): string | undefined {
    // A link has no line break, and a file in another encoding would not survive being written again.
    if (!text.includes('\n') || text.includes('\ufffd')) return undefined;
    if (path.endsWith('_test.go')) {
      const marked = text.replace(GO_TEST, `$& defer println("${this.word}:go");`);
      this.marksGo ||= marked !== text;
      return marked;
    }
    const language = LANGUAGES.find(([extension]) => extension.test(extname(path)))?.[1];
    if (!language || !this.starts(path) || (!extname(path) && !/^#!.*sh\b/.test(text))) return undefined;
    if (declaredTests(text) > 0 && !CALLS_ITS_TESTS.test(text)) return undefined;
    const line = (name: string) => `${this.word}:${this.names.push(`${path} ${name}`) - 1}`;
    return `${language.beforeExit(text, line('reaches its last step'))}\n${language.print(line('runs to its end'))}\n`;
  }

  /** Whether the launcher runs the file as a script, and does not hand it to a test runner. @maxInput 200 */
  private starts(path: string): boolean {
    const pieces = this.launcher.split(path.slice(path.lastIndexOf('/') + 1)).slice(0, -1);
    const commandIn = (piece: string) =>
      piece
        .slice(-200)
        .replace(/["']?[\w./-]*$/, '')
        .split(/\n|": ?"/)
        .at(-1)!;
    return pieces.some((piece) => STARTS_SCRIPT.test(commandIn(piece)));
  }

  /** The output without the checkpoints, a case for each that was reached, and whether Go's passes came without any. */
  read(output: string): { output: string; cases: TestCase[]; forged: boolean } {
    const reached = this.names.filter((_, index) => output.includes(`${this.word}:${index}\n`));
    return {
      output: output.replace(new RegExp(`${this.word}:\\w+\n`, 'g'), ''),
      cases: reached.map((name) => ({ name, outcome: 'passed', witness: true })),
      forged: this.marksGo && output.includes('--- PASS: ') && !output.includes(`${this.word}:go`),
    };
  }
}
