import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { applyEdits, modify, parse, printParseErrorCode, type ParseError } from 'jsonc-parser/lib/esm/main.js';
import { InputError, messageOf } from '../errors.js';
import { isObject, object, objects } from '../record/json.js';
import { readIfThere } from '../support/read-if-there.js';
import { shellQuote } from '../support/shell-quote.js';
import { protocolOf, type AgentName } from './agents.js';

/** At stop the boundary tests run. */
const SECONDS = [60, 600];

export interface Installed {
  path: string;
  changed: boolean;
}

type Path = (string | number)[];

/** How a hook starts this copy of sayso: by name if it is the one on the PATH, so that the settings can be shared. */
export function ownCommand(): string {
  const self = realpathSync(process.argv[1]!);
  // `npx` and `npm run` add folders that the agent's PATH will not have.
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const onPath = folders.map((folder) => join(folder, 'sayso')).find((path) => existsSync(path));
  if (onPath && realpathSync(onPath) === self) return 'sayso';
  return `node ${shellQuote(self.replaceAll('\\', '/'))}`;
}

/** Where sayso's own hooks are in the settings, last first. One that shares a group with others is found inside it. */
function ownEntries(settings: unknown, agent: AgentName, event: string): Path[] {
  const isOwn = (hook: unknown) => {
    const { command, bash = command } = object(hook);
    return (
      typeof bash === 'string' && new RegExp(`\\S hook ${agent}(?: --|$)`).test(bash) && /sayso|cli\.js/.test(bash)
    );
  };
  const entries = [object(object(settings).hooks)[event]].flat();
  const paths = entries.flatMap((entry, at): Path[] => {
    const inner = objects(object(entry).hooks);
    if (isOwn(entry) || (inner.length > 0 && inner.every(isOwn))) return [['hooks', event, at]];
    return inner.flatMap((hook, index) => (isOwn(hook) ? [['hooks', event, at, 'hooks', index]] : []));
  });
  return paths.reverse();
}

function settingsIn(text: string, path: string, events: string[]): Record<string, unknown> {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { allowTrailingComma: true });
  const remedy = 'Correct it and run this again. The file was left as it is.';
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    throw new InputError(`${path}:${line}: this is not valid JSON (${printParseErrorCode(error.error)}).`, remedy);
  }
  const { hooks = {} } = object(settings);
  if (!isObject(settings) || !isObject(hooks) || events.some((event) => !Array.isArray(hooks[event] ?? [])))
    throw new InputError(`${path}: \`hooks\` must be an object with a list for each event.`, remedy);
  return settings;
}

/** Rewrites only sayso's own entries. Other settings, hooks and comments stay. Without `command` it removes them. */
function writeHooks(root: string, agent: AgentName, command?: string): Installed {
  const { file: path, events, entry, header = {} } = protocolOf(agent);
  const target = join(root, path);
  const old = readIfThere(target)?.trim() ? readIfThere(target)! : '{}\n';
  const settings = settingsIn(old, path, events);
  const indent = /^[ \t]+(?=")/m.exec(old)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  let text = old;
  const set = (at: Path, value: unknown) => (text = applyEdits(text, modify(text, at, value, { formattingOptions })));

  for (const [key, value] of Object.entries(header)) if (command && !(key in settings)) set([key], value);
  for (const [index, event] of events.entries()) {
    const own = ownEntries(settings, agent, event);
    const wanted = command && entry(`${command} hook ${agent}`, SECONDS[index]!, index === 1);
    const present = objects(object(settings.hooks)[event]).map((one) => JSON.stringify(one));
    if (own.length === 1 && present.includes(JSON.stringify(wanted))) continue;
    if (!wanted && own.length > 0 && own.filter((at) => at.length === 3).length === present.length) {
      set(['hooks', event], undefined);
      continue;
    }
    for (const at of own) set(at, undefined);
    if (wanted) set(['hooks', event, -1], wanted);
  }
  if (text === old) return { path, changed: false };
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, text);
  } catch (error) {
    throw new InputError(`${path} could not be written: ${messageOf(error)}.`, 'Clear the way, and run this again.');
  }
  return { path, changed: true };
}

export const installHooks = (root: string, agent: AgentName, command = ownCommand()): Installed =>
  writeHooks(root, agent, command);

export const uninstallHooks = (root: string, agent: AgentName): Installed => writeHooks(root, agent);

export function isInstalled(root: string, agent: AgentName): boolean {
  const { file, otherFiles, events } = protocolOf(agent);
  return [file, ...otherFiles].some(
    (path) => ownEntries(parse(readIfThere(join(root, path)) ?? ''), agent, events[0]).length > 0,
  );
}
