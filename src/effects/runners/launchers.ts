import type { Words } from './types.js';

/** A program that only starts another, with those of its options that take a value. */
const LAUNCHERS: [start: RegExp, valued?: RegExp, operands?: number][] = [
  [/^(npx|pnpx|bunx|corepack) /, /^(-p|--package|-w|--workspace|--prefix)$/],
  [/^(npm|pnpm|yarn|bun) (exec|dlx|x) /, /^(-p|--package|-w|--workspace)$/],
  [/^(uvx|uv tool run|pipx run) /, /^(--from|--with|--spec|-p|--python)$/],
  [/^uv run /, /^(--with(-\w+)?|--extra|--group|-p|--python|--package|--project|--directory|--env-file)$/],
  [/^(poetry|pipenv|pdm|rye|pixi|conda|mamba|micromamba) run /, /^(-n|--name|-p|--prefix|-e|--environment)$/],
  [/^(bundle|rbenv|pyenv|asdf|composer|opam) exec /],
  [/^(mise|rtx) (exec|x) (\S+ ){0,4}?-- /],
  [/^(nix develop|nix shell) (\S+ ){0,4}?(-c|--command) /],
  [/^(python[\d.]*|py|pypy3?) (-[^m]\S* |[a-z]\S* (?<=-[WX] \S+ )){0,4}-m /],
  [/^coverage run (--\S+ ){0,4}(-m )?/],
  [/^(xvfb-run|c8|nyc|cross-env|xcrun|spring|dotenv|rtk|go tool)( run)? /, /^(-e|-s|-r|--reporter)$/],
  [/^rustup run /, undefined, 1],
  [/^(php|node|ruby|python[\d.]*) (?=\S*(bin\/|artisan |manage\.py |runtests\.py ))/],
  [
    /^(docker|podman)([ -]compose( -[fp] \S+){0,3})? (exec|run) /,
    /^(-[evwup]|--(env|volume|workdir|user|name|network))$/,
    1,
  ],
];

const MAX_DEPTH = 4;

/** `node_modules/.bin/jest.cmd` and `jest@29` are both `jest`. */
const plainName = (program: string) =>
  program.slice(program.lastIndexOf('/') + 1).replace(/(@[\w.^~-]*|\.(exe|cmd|bat|phar))$/, '');

/** The program that launchers such as `npx`, `uv run` and `python -m` end up starting. */
export function launched([program, ...args]: Words, depth = 0): Words {
  const words: Words = [plainName(program), ...args];
  const line = `${words.slice(0, 12).join(' ')} `.slice(0, 400);
  for (const [start, valued, operands = 0] of depth < MAX_DEPTH ? LAUNCHERS : []) {
    const prefix = start.exec(line)?.[0];
    if (!prefix) continue;
    let at = prefix.split(' ').length - 1;
    while (/^(-|\w+=)/.test(words[at] ?? '')) at += valued?.test(words[at]!) ? 2 : 1;
    const [inner, ...rest] = words.slice(at + operands);
    if (inner) return launched([inner, ...rest], depth + 1);
  }
  return words;
}
