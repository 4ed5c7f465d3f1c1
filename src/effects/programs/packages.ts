import { isUrl, remoteHostOf } from '../hosts.js';
import type { Call } from '../shell/call.js';
import { readOptions } from './options.js';
import { tableOf, type Program } from './table.js';

interface Manager {
  /** The subcommands that use a registry. */
  fetches: RegExp;
  /** The subcommands that start the program named next. */
  starts?: RegExp;
  /** The subcommands that run none of the project's code. Any other may be a script. */
  inert?: RegExp;
}

const REGISTRY_FLAGS = [
  '--registry',
  '--index-url',
  '-i',
  '--index',
  '--default-index',
  '--source',
  '--repository-url',
];
const EXTRA_FLAGS = ['--extra-index-url', '--find-links', '-f', '--git', '--channel', '-c'];
const REGISTRY_VARIABLES =
  /^(?:npm_config_registry|YARN_REGISTRY|PIP_INDEX_URL|UV_(?:INDEX_URL|DEFAULT_INDEX)|GOPROXY)$/i;
const VALUED = `--registry --index-url --index --default-index --source --repository-url --extra-index-url --find-links --git
  --channel --prefix --cwd --dir -C --filter -F --workspace --loglevel --with --python --project --directory --package
  --from --extra --group --env-file --name -n -p --manifest-path --requirement`;

/** Uses the registry that a flag or a variable names, or else the default one. */
function fetchPackages(call: Call): void {
  const options = readOptions(call.args, `${VALUED} -i -f -c -r`);
  const variables = Object.entries(call.env).flatMap(([name, url]) => (REGISTRY_VARIABLES.test(name) ? [url] : []));
  const registries = [...options.all(...REGISTRY_FLAGS), ...variables].filter(isUrl);
  const sources = [...options.all(...EXTRA_FLAGS), ...options.operands].map((word) =>
    word.replace(/^@?[\w./-]+ ?@ ?(?=[\w+]+:\/\/)/, '').replace(/^(github|gitlab):/, 'https://$1.com/'),
  );
  const direct = sources.filter((word) => isUrl(word) || (word.startsWith('git@') && remoteHostOf(word)));
  new Set([...registries, ...direct]).forEach((url) => call.reach(url));
  if (registries.length === 0 && !options.has('--offline', '--no-index')) call.install();
  if (/^(?:pip|uv)/.test(call.program)) options.all('-r', '--requirement').forEach(call.read);
}

function startHosted(call: Call, args: string[]): void {
  const options = readOptions(args, `${VALUED} -c --call`, { untilOperand: true });
  const [name, ...rest] = options.operands.filter(
    (word, at, all) => word !== '--' || at !== all.indexOf('--') || at > 1,
  );
  const [script, cwd] = [options.get('-c', '--call'), options.get('--directory', '--cwd')];
  if (script) call.script(script);
  else if (name) call.start([name.replace(/(?<=.)@[^/@]*$/, ''), ...rest], { indirect: true, cwd });
}

const manager =
  ({ fetches, starts, inert }: Manager): Program =>
  (call) => {
    const valued = /^(?:npm)$/.test(call.program) ? `${VALUED} -w` : VALUED;
    const [action = '', ...rest] = readOptions(call.args, valued, { untilOperand: true }).operands;
    const words = `${action} ${rest[0] ?? ''}`;
    const asksOnly = call.args.length === 1 && /^(?:-[vVh]|--version|--help)$/.test(call.args[0]!);
    if (asksOnly) return;
    if (fetches.test(words)) fetchPackages(call);
    if (starts?.test(words)) startHosted(call, rest.slice(action === 'tool' ? 1 : 0));
    else if (inert && !inert.test(words) && !fetches.test(words))
      call.opaque(`what ${call.program} ${words.trim()} ran`);
  };

const oneOf = (words: string) => new RegExp(`^(?:${words.replaceAll(', ', '|')})(?: |$)`);

const NODE: Manager = {
  fetches: oneOf(
    'install, i, ci, add, update, up, upgrade, publish, unpublish, view, info, show, search, audit, outdated, dlx, create, login, whoami, token, ',
  ),
  starts: oneOf('exec, x, dlx'),
  inert: oneOf(
    'ls, list, config, get, set, version, pack, init, why, remove, rm, uninstall, link, cache, pkg, root, prefix, logout',
  ),
};
const PYTHON: Manager = {
  fetches: oneOf(
    'install, download, wheel, add, sync, lock, update, upgrade, create, publish, upload, index, pip install, pip sync, pip compile, tool install, env create',
  ),
  starts: oneOf('run, tool run'),
};
const SYSTEM: Manager = {
  fetches: oneOf('install, add, update, upgrade, dist-upgrade, reinstall, search, pull, push, fetch'),
};

export const PACKAGES = tableOf({
  'npm pnpm yarn bun': manager(NODE),
  'npx bunx uvx pnpx': (call) => {
    if (call.program !== 'npx' || call.args.some((arg) => /^(?:-y|--yes|--registry.*|\w[\w-]*@.*)$/.test(arg)))
      fetchPackages(call);
    startHosted(call, call.args);
  },
  'pip pipx uv poetry pipenv pdm hatch rye conda mamba micromamba twine': manager(PYTHON),
  cargo: manager({
    fetches: oneOf('fetch, add, install, update, publish, search, vendor'),
    inert: oneOf('fmt, tree, metadata, clean, new, init, doc, remove, login, logout'),
  }),
  go: manager({
    fetches: oneOf('get, install, mod download, mod tidy, mod vendor'),
    inert: oneOf('mod, fmt, env, list, doc, version, clean, work'),
  }),
  'bundle bundler gem': manager({ fetches: oneOf('install, update, add, push, fetch, '), starts: oneOf('exec') }),
  composer: manager({
    fetches: oneOf('install, update, require, create-project'),
    starts: oneOf('exec'),
    inert: oneOf('config, show, validate, dump-autoload'),
  }),
  dotnet: manager({ fetches: oneOf('restore, add, tool install, nuget push'), inert: oneOf('new, list, clean, sln') }),
  'apt apt-get apk dnf yum zypper brew snap choco nuget pod rustup': manager(SYSTEM),
  'mise asdf rbenv pyenv direnv corepack': (call) => {
    const at = call.args.indexOf('--');
    if (/^(?:exec|x)$/.test(call.args[0] ?? ''))
      call.start(call.args.slice(at < 0 ? (call.program === 'direnv' ? 2 : 1) : at + 1));
    else if (!/^(?:install|use|trust|ls|list|which|allow|enable|prepare|versions?|--version)$/.test(call.args[0] ?? ''))
      call.opaque(`what ${call.program} ran`);
  },
});
