// What the patterns of grep, sed and pkill find.
import { wildcard } from './glob.js';

const MAX_LENGTH = 1000;

/** Whether an edit's old lines, or sed's commands for them, may be these that the run added. */
export function takesOut(replaced: string, added: string): boolean {
  return replaced.split('\n', 50).some((line) => {
    const pattern = /^\\?[/|#](.{1,300}?)[/|#](?:,.{0,100})?d ?$/.exec(line)?.[1];
    if (pattern) return finds(pattern, added) || /^\$|\$\(/.test(added.trim());
    return /^[\d$,]+ ?d$/.test(line) || (line.length > 8 && finds(line, added));
  });
}

/** Whether a pattern of grep, sed or pkill finds the text. Only its plain words are used, so it cannot run away. */
export function finds(pattern: string, text: string): boolean {
  return pattern
    .slice(0, MAX_LENGTH)
    .split(/\\?\|/)
    .map((choice) => choice.replace(/\[(\w)\]/g, '$1').replace(/\.[*+]|\[[^\]]{0,40}\][*+]?|\\[sdwb][*+]?/g, '*'))
    .map((choice) => choice.replace(/[\\^$()]/g, '').replaceAll('.', '?'))
    .some((choice) => /\w/.test(choice) && wildcard(`*${choice}*`, text));
}
