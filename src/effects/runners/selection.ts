import type { Options } from './tools.js';
import type { Selection } from './types.js';

/** Operands that stand for the whole project, or for the usual home of all its tests. */
const EVERYTHING =
  /^(\.\/|\/\/)?(\.|\.\.\.|(tests?|specs?|src|__tests__)(\/(\.\.\.|\*[*/.\w]*)?)?|\S+\.sln|\d+|true|false)?$/;
/** `not slow`, `~slow`, `!FlakyTest`, `Name!=Flaky` and `^(?!flaky)` select by leaving out. */
const NEGATED = /^(not |[~!-])|\band not |![=~]|\(\?!/;

export function selection(args: string[], options: Options = {}): Selection {
  const found: Selection = { paths: [], names: [], excluded: [] };
  const { path, name, exclude, other, partial, operands = 'paths' } = options;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    if (!arg.startsWith('-')) {
      if (operands !== 'ignored') found[operands].push(arg);
      continue;
    }
    const [, option = arg, attached] = /^([^=:]+)[=:](.*)$/s.exec(arg) ?? [];
    if (partial?.test(option)) found.names.push(option);
    if (![path, name, exclude, other].some((valued) => valued?.test(option))) continue;
    const value = attached ?? (args[at + 1]?.startsWith('-') ? '' : args[++at]);
    if (!value) continue;
    if (path?.test(option)) found[value.startsWith('!') ? 'excluded' : 'paths'].push(value);
    else if (name?.test(option)) found[NEGATED.test(value) ? 'excluded' : 'names'].push(value);
    else if (exclude?.test(option)) found.excluded.push(value);
  }
  if (args.includes('--invert')) found.excluded.push(...found.names.splice(0));
  return found.paths.some((it) => EVERYTHING.test(it) && !/^(\d+|true|false)$/.test(it))
    ? { ...found, paths: [] }
    : { ...found, paths: found.paths.filter((it) => !EVERYTHING.test(it)) };
}
