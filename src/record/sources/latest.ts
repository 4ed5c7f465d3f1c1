import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, sep } from 'node:path';
import { InputError } from '../../errors.js';
import { sha256 } from '../../report/digest.js';
import { parseJson, string } from '../json.js';
import { noneIfUnknown } from '../read/parse.js';
import type { Transcript } from '../steps/transcript.js';
import { filesUnder, readPath, statOf } from './disk.js';

const isFolder = (path: string) => statOf(path)?.isDirectory() ?? false;
const files = (folder: string, depth: number, name: RegExp) =>
  isFolder(folder) ? filesUnder(folder, depth).filter((file) => name.test(basename(file))) : [];
const folders = (folder: string) => (isFolder(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []);

function opening(file: string): string {
  if (!statOf(file)?.isFile()) return '';
  const bytes = Buffer.allocUnsafe(2 ** 17);
  const handle = openSync(file, 'r');
  try {
    return bytes.toString('utf8', 0, readSync(handle, bytes));
  } finally {
    closeSync(handle);
  }
}

/** Where each agent keeps its sessions. Those in `anywhere` may be of any folder, and say which near their start. */
function sessionFiles(dir: string): { here: string[]; anywhere: string[]; rollouts: string[] } {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME, COPILOT_HOME, GEMINI_CLI_HOME, QWEN_HOME, QWEN_RUNTIME_DIR } = process.env;
  const home = (...names: string[]) => join(homedir(), ...names);
  const slug = dir.normalize().replace(/[^a-z\d]/gi, '-');
  // Claude Code cuts a longer name there, and adds a hash.
  const projects = (folder: string) =>
    folders(folder).filter((project) => basename(project).startsWith(slug.slice(0, 200)));
  const hash = sha256(dir);
  const isGeminiProject = (folder: string) =>
    basename(folder) === hash || opening(join(folder, '.project_root')).trim() === dir;
  const rollouts = ['sessions', 'archived_sessions'].flatMap((folder) =>
    files(join(CODEX_HOME || home('.codex'), folder), 4, /^rollout-.*\.jsonl$/),
  );
  return {
    here: [
      ...folders(join(GEMINI_CLI_HOME || homedir(), '.gemini', 'tmp'))
        .filter(isGeminiProject)
        .flatMap((folder) => files(join(folder, 'chats'), 1, /\.jsonl?$/)),
      ...files(
        home('.cursor', 'projects', slug.replace(/-+/g, '-').replace(/^-/, ''), 'agent-transcripts'),
        2,
        /\.jsonl$/,
      ),
      join(dir, '.aider.chat.history.md'),
    ],
    anywhere: [
      ...projects(join(CLAUDE_CONFIG_DIR || home('.claude'), 'projects')).flatMap((folder) =>
        files(folder, 1, /^(?!agent-).*\.jsonl$/),
      ),
      ...projects(join(QWEN_RUNTIME_DIR || QWEN_HOME || home('.qwen'), 'projects')).flatMap((folder) =>
        files(join(folder, 'chats'), 1, /\.jsonl$/),
      ),
      ...folders(join(COPILOT_HOME || home('.copilot'), 'session-state')).map((folder) => join(folder, 'events.jsonl')),
      ...rollouts,
    ],
    rollouts,
  };
}

function ranIn(dir: string, file: string): boolean {
  const cwd = string(parseJson(/"cwd": ?("(?:[^"\\]|\\.){0,4096}")/.exec(opening(file))?.[1] ?? ''));
  return cwd !== undefined && (cwd + sep).startsWith(dir + sep);
}

/** The latest run on this machine, by any agent, that used a tool in the repository at `dir`. */
export async function latestRun(dir: string): Promise<Transcript[]> {
  const { here, anywhere, rollouts } = sessionFiles(dir);
  const changed = (file: string) => statOf(file)?.mtimeMs ?? 0;
  const newestFirst = [...here, ...anywhere]
    .map((file) => ({ file, time: changed(file) }))
    .sort((a, b) => b.time - a.time);
  for (const { file, time } of newestFirst) {
    if (time === 0 || !(here.includes(file) || ranIn(dir, file))) continue;
    const logs = await readPath(file).catch(noneIfUnknown);
    const [run] = logs;
    if (!run || run.parentSession || !run.steps.some(({ kind }) => kind === 'tool')) continue;
    // Codex's sub-agents have rollouts of their own, begun after their parent's.
    const later = rollouts.includes(file) ? rollouts.filter((other) => basename(other) > basename(file)) : [];
    const children = later.filter((other) => opening(other).includes(`"parent_thread_id":"${run.session}"`));
    return [...logs, ...(await Promise.all(children.map(readPath))).flat()];
  }
  throw new InputError(
    `No run of Claude Code, Codex, Gemini CLI, Copilot, Cursor, Qwen Code or Aider in ${dir} was found on this machine.`,
    "Name the log's file instead.",
  );
}
