import { FOREGROUND } from '../tools.js';
import type { ToolStep } from '../types.js';
import { claudeBackground, claudeFailure, unwrap, type Unwrapped } from './wrappers.js';

/** What a log says of a call's end, beside its text. */
export interface Ending {
  /** The log's error flag. For a command, `false` seldom means more than that it started. */
  failed?: boolean;
  exitCode?: number;
  outcome?: ToolStep['outcome'];
  /** The text is the command's own output, so no status may be read from it. */
  bare?: boolean;
  /** The harness gives no code even for a command that ran and failed, as Claude Code before release 2. */
  withoutCode?: boolean;
}

export type Result = Unwrapped & Pick<ToolStep, 'outcome'>;

/** How harnesses open the answer to a call that they, a hook or a person stopped. */
const REFUSAL = new RegExp(
  `^(?:<tool_use_error>|Error: )?(?:${[
    "The user (?:doesn't want to|denied|rejected|has (?:rejected|specified a rule))",
    'User (?:rejected|denied|cancelled|did not allow)',
    'Permission (?:to use|for this|denied and could not|request)',
    'Claude requested permissions',
    'This (?:Bash )?command (?:requires approval|contains multiple operations)',
    '(?:PreToolUse|BeforeTool)\\b',
    '(?:Command |Tool |Tool call |Tool execution |Operation |Execution )?(?:was )?(?:[Bb]locked|[Dd]enied|stopped) by .{0,30}(?:hook|policy|user)',
    'Hook .{0,60}(?:denied|blocked)',
    'Tool execution (?:blocked|denied|for .{0,60} denied)',
    '\\[Operation Cancelled\\]',
    '(?:exec command|patch) rejected',
    '(?:exec_command|shell) failed.{0,400}Rejected\\(',
    'Sibling tool call errored|Cancelled: parallel tool call',
    'InputValidationError|failed to parse function arguments',
    'Cannot execute multiple commands at once',
    'Skipping tool ',
  ].join('|')})`,
);

/** A command that was started and then cut short. */
const CUT_SHORT = /timed out|interrupted|aborted|killed/i;

/** Tools of the harnesses that have no error flag say so in words. */
const TOOL_ERROR =
  /^(?:apply_patch verification failed|<tool_use_error>|ERROR:|Error[: ]|Ran into \[Errno|The tool execution failed|No replacement was performed|Invalid `|Your proposed edit has introduced)/;

/** Judges a tool's answer: whether the call ran, and how it ended. */
export function judgeResult(step: ToolStep, text: string, ending: Ending): Result {
  const { failed, bare } = ending;
  const opening = text.slice(0, 500);
  if (step.tool === 'Bash' && failed !== undefined && ending.exitCode === undefined) return claudeShell(text, ending);

  const wrapped = !bare && (step.role === 'shell' || (step.role === 'edit' && /patch|shell|exec/.test(step.tool)));
  const found = wrapped ? unwrap(step.tool, text) : { output: text };
  const exitCode = ending.exitCode ?? found.exitCode;
  const result = (outcome: Result['outcome']): Result => ({ output: found.output, outcome: ending.outcome ?? outcome });

  // OpenHands and mini-swe-agent write -1 for a command that has given no status.
  if (exitCode === -1) return { ...result('unknown'), job: ending.outcome === 'running' ? FOREGROUND : undefined };
  if (exitCode !== undefined) return { ...result(exitCode === 0 ? 'ok' : 'failed'), exitCode };
  if (found.job !== undefined) return { ...result('running'), job: found.job };
  if ((failed ?? !bare) && REFUSAL.test(opening)) return result('refused');
  if (failed) return result('failed');
  if (step.command !== undefined) return result('unknown');
  return result(failed === undefined && step.role === 'edit' && TOOL_ERROR.test(opening) ? 'failed' : 'ok');
}

/** Claude Code flags every command that fails and gives its code, so an error without one did not run to its end. */
function claudeShell(output: string, { failed, outcome, withoutCode }: Ending): Result {
  if (!failed) {
    const job = claudeBackground(output)?.job;
    if (job) return { output, job, outcome: 'running' };
    return outcome ? { output, outcome } : { output, outcome: 'ok', exitCode: 0 };
  }
  const failure = claudeFailure(output);
  if (failure) return { ...failure, outcome: 'failed' };
  const opening = output.slice(0, 500);
  if (REFUSAL.test(opening) || /^<tool_use_error>|\bhook\b|\b(?:was blocked|requires approval)\b/.test(opening)) {
    return { output, outcome: 'refused' };
  }
  if (withoutCode) return { output, outcome: 'failed' };
  // A hook may word its denial in any way.
  return { output, outcome: CUT_SHORT.test(opening) ? 'unknown' : 'refused' };
}
