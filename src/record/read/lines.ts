import type { Hash } from 'node:crypto';
import { LIMITS, tooLarge } from '../limits.js';

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** Calls `use` for each line, without its line break or byte-order mark. Holds one line at a time. */
export async function eachLine(
  path: string,
  chunks: Chunks,
  hash: Hash,
  use: (line: string, number: number) => void,
): Promise<void> {
  let pieces: Buffer[] = [];
  let [lineBytes, allBytes, number] = [0, 0, 0];
  const hold = (piece: Buffer) => {
    if ((lineBytes += piece.length) > LIMITS.recordBytes) throw tooLarge(path, 'one line', LIMITS.recordBytes);
    pieces.push(piece);
  };
  const held = () => {
    const text = Buffer.concat(pieces).toString();
    [pieces, lineBytes] = [[], 0];
    return text;
  };
  const emit = (text: string) => {
    const line = text.startsWith('\uFEFF') ? text.slice(1) : text;
    // A file whose lines end in a carriage return alone comes as one line.
    if (number === 0 && line.includes('\r'))
      for (const part of line.replace(/\r$/, '').split('\r')) use(part, ++number);
    else use(line.endsWith('\r') ? line.slice(0, -1) : line, ++number);
  };

  for await (const chunk of chunks) {
    if ((allBytes += chunk.length) > LIMITS.logBytes) throw tooLarge(path, 'one log', LIMITS.logBytes);
    hash.update(chunk);
    let from = 0;
    for (let end; (end = chunk.indexOf(10, from)) >= 0; from = end + 1) {
      const isWhole = pieces.length === 0 && end - from <= LIMITS.recordBytes;
      if (!isWhole) hold(chunk.subarray(from, end));
      emit(isWhole ? chunk.toString('utf8', from, end) : held());
    }
    if (from < chunk.length) hold(chunk.subarray(from));
  }
  if (pieces.length > 0) emit(held());
}
