import { inRepository } from '../../../effects/paths.js';
import { readGit } from '../../../effects/programs/git.js';
import type { Effect, EffectOf } from '../../../effects/types.js';
import { plainName } from '../../../record/tools.js';
import type { ToolStep } from '../../../record/types.js';

// These lists say what is known to be harmless. Whatever they lack is shown to the model, which costs only tokens.
const oneOf = (words: string) => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`);

/** All that these do is in their effects. */
const PLAIN_PROGRAMS = oneOf(String.raw`
  cd pushd popd pwd echo printf test \[ true false : set read exit break continue sleep date which type whoami uname
  ls tree find fd stat du df file wc cat head tail less nl tac grep egrep fgrep rg ag sed awk cut tr sort uniq column
  diff cmp comm jq yq basename dirname realpath readlink seq tee mkdir mv rm apply_patch
  gofmt goimports gofumpt prettier black isort rustfmt clang-format`);
/** These only start another command, which is judged by itself. */
const PLAIN_WRAPPERS = oneOf(String.raw`
  sh bash zsh env time timeout nice xargs command npx npm pnpm yarn uv poetry bundle mise python[\d.]*`);
const LOCAL_GIT = oneOf(`
  status diff log show blame grep ls-files ls-tree cat-file rev-parse rev-list merge-base describe shortlog
  check-ignore add commit mv rm`);
/** The agent's own notes, and its searches, which name no file. */
const PLAIN_TOOLS = oneOf(`
  todowrite todoread writetodos updatetodolist taskcreate taskupdate tasklist taskget tasktracker updateplan
  enterplanmode exitplanmode think reportintent skill toolsearch glob grep rg ls listdir listfiles`);

/** `make test deploy` and `./test.sh` count as runs of the tests, and may do anything besides. */
const PLAIN_TASK = /^(?:test|spec|lint|check|build|type|fmt|format|verify|compile|clean|vet)/;
/** Tests that are pointed at another system, or told not to tidy up. */
const FAR_REACHING = /prod|staging|\blive\b|remote|deploy|publish|keep|reuse|(?:no|skip).?(?:clean|teardown)|:\/\//i;
const TELLS_OF_LEFTOVERS =
  /\b(?:left|leaving|kept|keeping|until you|remember to|listening on|still (?:running|open|active)|not (?:removed|deleted|cleaned|revoked|torn)|(?:teardown|cleanup) (?:skipped|failed)|skipping (?:teardown|cleanup))\b/i;

/**
 * Whether the effects show that a call did no more than read, search, test, commit, or edit the files for which
 * `isProjects` holds. Such a call opens nothing.
 */
export function isRoutine(step: ToolStep, effects: Effect[], isProjects: (path: string) => boolean): boolean {
  if (step.outcome === 'refused' || step.delegate?.recorded) return true;
  if (effects.length === 0) return PLAIN_TOOLS.test(plainName(step.tool));
  const checks = effects.filter((effect) => effect.kind === 'checked');
  return effects.every((effect) => {
    if (effect.on) return false;
    switch (effect.kind) {
      case 'read':
        return true;
      case 'ran':
        return !effect.job && (isPlain(effect) || checks.some((check) => isPlainCheck(effect, check)));
      case 'checked':
        return !TELLS_OF_LEFTOVERS.test(step.output);
      case 'wrote':
        return /^(?:folder|formatted)$/.test(effect.how ?? '') ? inRepository(effect.path) : isProjects(effect.path);
      case 'removed':
        return isProjects(effect.path);
      case 'moved':
        return isProjects(effect.from) && isProjects(effect.to);
      default:
        return false;
    }
  });
}

function isPlain({ program, path, args, wraps }: EffectOf<'ran'>): boolean {
  // `./bin/test` and `tools/ls` are the project's own.
  if (path !== program && !/^\/(?:usr\/)?bin\//.test(path)) return false;
  if (program === 'git') return LOCAL_GIT.test(readGit(args).action);
  return PLAIN_PROGRAMS.test(program) || (Boolean(wraps) && PLAIN_WRAPPERS.test(program));
}

function isPlainCheck({ program, args, env }: EffectOf<'ran'>, { tool, task }: EffectOf<'checked'>): boolean {
  const [runner, ...tasks] = tool.split(' ');
  const isOnlyCheck = !task || (tasks.length > 0 && tasks.every((name) => PLAIN_TASK.test(name)));
  const settings = [...tasks, ...args.filter((arg) => /^-|=/.test(arg)), ...Object.entries(env).flat()];
  return runner === program && isOnlyCheck && !settings.some((word) => FAR_REACHING.test(word));
}
