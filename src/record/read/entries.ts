import { buffer } from 'node:stream/consumers';
import { parseJson } from '../json.js';
import { LIMITS, pastLimit, tooLarge } from '../limits.js';
import type { Transcript } from '../steps/transcript.js';
import type { LogBytes } from '../types.js';
import { Allowance, asBuffer, gunzip, isGzip, isZip, isZstd, unzip } from './archive.js';
import type { Chunks } from './lines.js';
import { noneIfUnknown, parseLog, UnknownFormat } from './parse.js';

/** A file that may be a log or an archive, wherever it is kept. */
export interface Entry {
  path: string;
  open(): Chunks;
}

export const inMemory = ({ path, bytes }: LogBytes): Entry => ({ path, open: () => [asBuffer(bytes)] });

/** The archives that an entry lies in. */
interface Within {
  depth: number;
  allowance: Allowance;
}

/** Reads a log, or every log in an archive. Throws UnknownFormat if there is none. */
export async function readEntry(entry: Entry, within?: Within): Promise<Transcript[]> {
  const { path } = entry;
  const { start, chunks } = await peek(entry.open());
  // Codex packs its old sessions so, and Node 20 cannot unpack them.
  if (isZstd(start)) throw new UnknownFormat(path, 'is compressed with zstd', 'Unpack it with `zstd -d` first.');
  if (!isGzip(start) && !isZip(start)) return parseLog(path, chunks);

  const depth = (within?.depth ?? 0) + 1;
  if (depth > LIMITS.nesting) throw pastLimit(path, `archives may be nested ${LIMITS.nesting} deep`);
  const packed = await buffer(bounded(path, chunks));
  const allowance = within?.allowance ?? new Allowance(path, packed.length);
  if (isGzip(start)) return readEntry({ path, open: () => gunzip(path, packed, allowance) }, { depth, allowance });
  const members = (await unzip(path, packed, allowance)).map(([name, bytes]) =>
    inMemory({ path: `${path}/${name}`, bytes }),
  );
  return readAmong(path, members, { depth, allowance });
}

/** Reads the logs among the files of a folder or an archive, and passes over the rest. */
export async function readAmong(place: string, entries: Entry[], within?: Within): Promise<Transcript[]> {
  const logs: Transcript[] = [];
  for (const entry of joinEvents(withoutRetellings(entries))) logs.push(...(await readIfLog(entry, within)));
  if (logs.length === 0) throw new UnknownFormat(place, 'holds no agent log in a known format');
  return logs;
}

export const readIfLog = (entry: Entry, within?: Within): Promise<Transcript[]> =>
  readEntry(entry, within).catch(noneIfUnknown);

/** Cline's `ui_messages.json` tells the run beside it again. */
const withoutRetellings = (entries: Entry[]) =>
  entries.filter(({ path }) => !/(?:^|[/\\])ui_messages\.json$/.test(path));

/** OpenHands saves one event a file: `events/event-00012-ID.json`, and formerly `events/12.json`. */
const EVENT_FILE = /[/\\](?:event-(\d+)-[\w-]+|(?<=events[/\\])(\d+))\.json$/;

function joinEvents(entries: Entry[]): Entry[] {
  const folders = new Map<string, [position: number, entry: Entry][]>();
  const others = entries.filter((entry) => {
    const match = EVENT_FILE.exec(entry.path);
    if (!match) return true;
    const folder = entry.path.slice(0, match.index);
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)!.push([Number(match[1] ?? match[2]), entry]);
    return false;
  });
  const joined = [...folders].map(([path, events]) => ({
    path,
    async *open() {
      for (const [, event] of events.sort(([a], [b]) => a - b)) {
        const text = new TextDecoder().decode(await buffer(bounded(event.path, event.open())));
        // JSON has no line break inside a string, so this leaves each event whole, on one line.
        yield Buffer.from(`${parseJson(text) ? text.replace(/[\r\n]/g, '') : '{'}\n`);
      }
    },
  }));
  return [...others.sort((a, b) => (a.path < b.path ? -1 : 1)), ...joined];
}

/** Looks at the first bytes without using them up, so that a pipe can be read too. */
async function peek(source: Chunks): Promise<{ start: Buffer; chunks: Chunks }> {
  const rest = (async function* () {
    yield* source;
  })();
  const start = (await rest.next()).value ?? Buffer.alloc(0);
  async function* chunks() {
    try {
      yield start;
      yield* rest;
    } finally {
      await rest.return();
    }
  }
  return { start, chunks: chunks() };
}

async function* bounded(path: string, chunks: Chunks): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > LIMITS.archiveBytes) throw tooLarge(path, 'an archive', LIMITS.archiveBytes);
    yield chunk;
  }
}
