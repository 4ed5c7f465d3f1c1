/** Matches a list against a pattern in which a `star` stands for any run of items. It backtracks only to the last star. */
function fits(
  pattern: ArrayLike<string>,
  items: ArrayLike<string>,
  star: string,
  same: (a: string, b: string) => boolean,
) {
  let [at, next, lastStar, resume] = [0, 0, -1, 0];
  while (next < items.length) {
    if (pattern[at] === star) [lastStar, resume] = [at++, next];
    else if (at < pattern.length && same(pattern[at]!, items[next]!)) [at, next] = [at + 1, next + 1];
    else if (lastStar < 0) return false;
    else [at, next] = [lastStar + 1, ++resume];
  }
  while (pattern[at] === star) at++;
  return at === pattern.length;
}

const MAX_LENGTH = 1000;

/** `*` is any text and `?` any character. */
export const wildcard = (pattern: string, text: string): boolean =>
  fits(pattern.slice(0, MAX_LENGTH), text.slice(0, MAX_LENGTH), '*', (a, b) => a === b || a === '?');

/** What the log does not show may be anything. The number after `$RANDOM` tells temporary files apart. */
export const asGlob = (path: string): string =>
  path.replace(/\$\([^()]{0,200}\)|\$\{[^{}]{0,200}\}|\$(?!RANDOM\d)[\w$]+/g, '*').replace(/\[[^\]/]{1,40}\]/g, '?');

/** Whether a shell's glob names the path or a folder above it. */
export function covers(glob: string, path: string): boolean {
  const name = (pattern: string, part: string) =>
    pattern === part ||
    (!(part.startsWith('.') && pattern.startsWith('*') && !glob.includes('**')) && wildcard(pattern, part));
  return fits([...glob.split('/'), '**'], path.split('/'), '**', name);
}
