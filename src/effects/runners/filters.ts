// What the rest of a command line lets the log show of a check's output.
import type { Planned } from './plan.js';
import type { CheckRun, Reading } from './types.js';

/** These print a result for each package and no total, so a part of their output does not speak for the run. */
const NO_TOTAL = /^(go|cargo) test/;

/** Whether a filter on the output can have dropped the lines that would change the result. */
export function hidesResult(
  result: CheckRun['result'],
  { tool, paths }: Planned,
  { empty, success }: Reading,
  command: string,
) {
  if (!NO_TOTAL.test(tool) && !tool.startsWith('tsc')) return false;
  const filters =
    command
      .slice(0, 2000)
      .split(tool)[1]
      ?.split(/&&|;|\n/)[0] ?? '';
  // Silence is no pass when only the lines of one file were asked for.
  if (!NO_TOTAL.test(tool))
    return result === 'passed' && !success && /\| *e?grep (?!.{0,300}(error|-v))/i.test(filters);
  // Cargo ends with the doc tests, of which there are often none.
  if (result === 'empty') return /\| *tail/.test(filters) && / 0 filtered out/.test(empty?.text ?? '');
  const [, flags = '', wanted] = /\| *e?grep((?: -\w+)*) (.*)/.exec(filters) ?? [];
  const dropsFailures = wanted !== undefined && flags.includes('v') === /fail|result/i.test(wanted);
  const isCut = /\| *head +-(n *)?[1-5]\b/.test(filters) && paths.length !== 1;
  return result === 'passed' && (dropsFailures || isCut);
}

/** Whether the program ran to its end, and the step's output ends with its own: nothing but `tail` or `|| true` follows. */
export function showsEnd(command: string, program: string): boolean {
  const line = command.slice(0, 2000).trim().replaceAll('2>&1', '');
  const [own = '', ...rest] = line.slice(line.indexOf(program)).split(/(?=(?<!\|)\||[;&\n])/);
  const isHarmless = (part: string) => /^(\| *(tail|tee)\b|\|\| *(true|:|echo )|; *(true|echo ))/.test(part);
  return rest.length > 0 && rest.every(isHarmless) && !own.includes('>') && !/\btimeout /.test(line);
}
