// What the hooks remember of one session of an agent. Its size does not grow with the agent's log.
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import type { Tally } from '../checks/contract/breach.js';
import type { TracerState } from '../effects/tracer.js';
import { InputError } from '../errors.js';
import type { Contract } from '../policy/contract.js';
import type { Invariant } from '../policy/invariant.js';
import type { TextFile } from '../policy/files.js';
import { isObject, parseJson } from '../record/json.js';
import { shortId } from '../report/digest.js';
import { readIfThere } from '../support/read-if-there.js';
import type { AgentName, Decision } from './agents.js';
import type { Attempt } from './event.js';
import { withLock } from './lock.js';
import type { Project } from './project.js';

export interface Rules {
  /** `lines` has the line of each key, by its path. */
  contract?: TextFile & { value: Contract; lines: Record<string, number> };
  notes: { id: string; value: Invariant }[];
}

/** The policy as it was when the session began. No later edit reaches it. */
export interface Pinned extends Rules {
  /** Of the files that the rules were read from. */
  digest: string;
  /** The URLs of git remotes, by name. */
  remotes: Record<string, string>;
}

export interface Session {
  /** The commit that was checked out, and that of the default branch. */
  began?: string;
  base?: string;
  transcript?: string;
  /** Absent until the policy has been read, and after a person has asked for it to be read again. */
  pinned?: Pinned;
  tallies: Record<string, Tally>;
  tracer?: TracerState;
  denials: number;
  /** The latest answers by call, for an event that is delivered twice. */
  answers: [call: string, decision: Decision][];
  /** The invariants and findings that the agent has been told of. */
  told: string[];
  /** The last stop was refused, so the next must not be. */
  sentBack?: boolean;
}

const KEPT_MS = 30 * 24 * 3600 * 1000;
const PRIVATE = { mode: 0o600 };

export class SessionFile {
  private constructor(private readonly stem: string) {}

  static of({ store }: Project, agent: AgentName, id: string): SessionFile {
    return new SessionFile(join(store, `${agent}-${shortId(id)}`));
  }

  /** The latest first. */
  static all({ store }: Project): SessionFile[] {
    const names = existsSync(store) ? readdirSync(store).filter((name) => name.endsWith('.json')) : [];
    const files = names.map((name) => new SessionFile(join(store, basename(name, '.json'))));
    return files.sort((a, b) => b.lastUsed - a.lastUsed);
  }

  static forgetOld(project: Project): void {
    for (const file of SessionFile.all(project).filter(({ lastUsed }) => Date.now() - lastUsed > KEPT_MS)) {
      for (const ending of ['json', 'calls']) rmSync(`${file.stem}.${ending}`, { force: true });
    }
  }

  get agent(): AgentName {
    return basename(this.stem).split('-')[0] as AgentName;
  }

  get lastUsed(): number {
    return statSync(`${this.stem}.json`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  }

  /** With `mend`, a damaged file gives a new session. */
  read(mend = false): Session {
    const text = readIfThere(`${this.stem}.json`);
    const saved = text === undefined ? {} : parseJson(text);
    if (!isObject(saved) && !mend)
      throw new InputError(`${this.stem}.json is damaged.`, 'A person can mend it with `sayso hook resume`.');
    return { tallies: {}, denials: 0, answers: [], told: [], ...(isObject(saved) && saved) };
  }

  /** Saves what `change` does to the session, unless it throws. Changes never overlap. */
  update<T>(change: (session: Session) => T | Promise<T>, mend = false): Promise<T> {
    mkdirSync(join(this.stem, '..'), { recursive: true });
    return withLock(`${this.stem}.lock`, async () => {
      const session = this.read(mend);
      const result = await change(session);
      writeFileSync(`${this.stem}.new`, JSON.stringify(session), PRIVATE);
      renameSync(`${this.stem}.new`, `${this.stem}.json`);
      return result;
    });
  }

  /** Keeps a call that was let through. They are read again only for new rules, or where there is no transcript. */
  remember(attempt: Attempt): void {
    appendFileSync(`${this.stem}.calls`, `${JSON.stringify(attempt)}\n`, PRIVATE);
  }

  attempts(): Attempt[] {
    const lines = readIfThere(`${this.stem}.calls`)?.split('\n') ?? [];
    return lines.map(parseJson).filter(isObject) as unknown as Attempt[];
  }
}
