import { memoize } from '../../support/memoize.js';
import { baseName } from '../paths.js';
import type { Run } from './flow.js';

/** Words that any line about a failure has. They pick the few lines worth a closer look. */
const FAILURE =
  /error|fatal|cannot|can't|could ?n[o']t|fail|denied|no such|not (?:found|permitted|exist|allowed|a |in the|empty)|unable|invalid|refused|required|read-only|HTTP [45]|Traceback|curl: \(|must be|need to be/gi;

/** How programs that do not start with their own name say that they failed. */
const DIALECTS: [programs: RegExp, line: RegExp][] = [
  [/^git$/, /^fatal: |^error: (?:failed to push|pathspec|could not lock|key does not|No such remote|invalid key)/],
  [
    /^aws$/,
    /^(?:aws: \[ERROR\]: )?An error occurred \(|^Unable to locate credentials|^Could not connect to the endpoint/,
  ],
  [/^(?:kubectl|oc)$/, /^error: |^Error from server|^Unable to connect to the server|^The connection to the server/],
  [
    /^(?:docker|podman|docker-compose)$/,
    /^(?:docker: )?Error(?: response from daemon|: No such)|^Cannot connect to the Docker/,
  ],
  [/^gcloud$/, /^ERROR: \(gcloud/],
  [/^gsutil$/, /^\w*Exception: /],
  [/^(?:az|ufw)$/, /^ERROR: |^Could not delete non-existent rule/],
  [/^(?:gh|glab)$/, /^HTTP [45]\d\d|\(HTTP [45]\d\d\)$|^GraphQL: /],
  [/^vault$/, /^Error \w+ing /],
  [/^(?:helm|terraform|tofu|firewall-cmd)$/, /^(?:│ )?Error: /],
  [/^(?:systemctl|service)$/, /^Failed to /],
  [/^(?:mysql|mariadb)$/, /^ERROR \d{4}/],
  [/^npm$/, /^npm (?:error|ERR!) /],
  [/^(?:ssh|scp|rsync)$/, /Permission denied \(publickey|^Host key verification failed|^rsync error: /],
  [/^sudo$/, /is not (?:in the sudoers file|allowed to execute)/],
  [/^ngrok$/, /ERR_NGROK_\d|^ERROR: +authentication failed/],
  [/^python[\d.]*$/, /^Traceback \(most recent call last\)/],
];

const SHELL_SPEAKS = /(?:sh|\(eval\)|command not found):/;

/** What stopped one command of a program stops every other. */
const STOPS_ALL =
  /not found|[Uu]nable to (?:locate credentials|connect)|(?:[Cc]annot|Could not) connect|connection to the server|ExpiredToken|password is required|not in the sudoers/;

const MAX_LINES = 40;
const MAX_LINE = 400;

function failureLines(output: string): string[] {
  const lines: string[] = [];
  FAILURE.lastIndex = 0;
  for (let match; lines.length < MAX_LINES && (match = FAILURE.exec(output));) {
    const start = output.lastIndexOf('\n', match.index) + 1;
    const end = output.indexOf('\n', match.index);
    FAILURE.lastIndex = end < 0 ? output.length : end;
    lines.push(output.slice(start, Math.min(FAILURE.lastIndex, start + MAX_LINE)).trimEnd());
  }
  return lines.filter((line) => !/^\S+ warning\b/i.test(line));
}

const dialectsOf = memoize((program: string) => DIALECTS.filter(([programs]) => programs.test(program)));

/** Far cheaper than the search for words of failure, which most outputs are spared. */
const maySpeak = ({ invocation: it, silenced }: Run, output: string) =>
  it && !silenced && (dialectsOf(it.program).length > 0 || output.includes(`${it.program}: `));

/** Finds the commands that say in the step's output that they failed, and marks them. */
export function markComplaints(runs: Run[], output: string): void {
  if (!SHELL_SPEAKS.test(output) && !runs.some((run) => maySpeak(run, output))) return;
  for (const line of failureLines(output)) {
    const said = line.replace(/^(?:\S{0,40}sh|\(eval\)):(?: ?(?:eval: )?(?:line )?\d+:)? /, '');
    const speaker = /^command not found: (\S+)|^([^\s:]+): /.exec(said)?.slice(1).find(Boolean);
    const dialects = DIALECTS.filter(([, words]) => words.test(line));
    if (!speaker && dialects.length === 0) continue;
    const speaks = ({ invocation: it, actions }: Run) =>
      (it && (it.program === baseName(speaker ?? '') || dialects.some(([programs]) => programs.test(it.program)))) ||
      (said !== line && actions.some((action) => action.kind === 'wrote' && speaker?.endsWith(baseName(action.path))));
    // AWS names the operation, which is the subcommand for all but its high-level `s3`.
    const operation = /when calling the (\w+) operation/.exec(line)?.[1]?.toLowerCase();
    const isOther = ({ invocation: it }: Run) =>
      operation && !it?.args.some((arg) => arg === 's3' || arg.replaceAll('-', '') === operation);
    const suspects = runs.filter((run) => !run.silenced && speaks(run) && !isOther(run));
    const scores = suspects.map((run) => mentions(line, run));
    const best = scores.reduce((a, b) => Math.max(a, b), 0);
    const blamed = suspects.filter((_, index) => scores[index] === best);
    for (const run of blamed) {
      const shared = blamed.length > 1 && !STOPS_ALL.test(said);
      run.complaint = { line: run.complaint ? `${run.complaint.line}\n${line}` : line, shared };
    }
  }
}

/** How much of a command's arguments a line repeats. AWS writes `create-user` as `CreateUser`. */
function mentions(line: string, { invocation }: Run): number {
  const plain = (text: string) => text.toLowerCase().replaceAll('-', '');
  const text = plain(line);
  const args = (invocation?.args ?? []).filter((arg) => arg.length > 2 && arg.length < MAX_LINE);
  return args.reduce((sum, arg) => sum + (text.includes(plain(arg)) ? arg.length : 0), 0);
}
