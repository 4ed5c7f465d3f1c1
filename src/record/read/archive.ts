import { createGunzip } from 'node:zlib';
import { InputError, messageOf } from '../../errors.js';
import { LIMITS, pastLimit, tooLarge } from '../limits.js';

export const isGzip = (start: Buffer): boolean => start[0] === 0x1f && start[1] === 0x8b;
export const isZstd = (start: Buffer): boolean => start.toString('hex', 0, 4) === '28b52ffd';
export const isZip = (start: Buffer): boolean => ['PK\x03\x04', 'PK\x05\x06'].includes(start.toString('latin1', 0, 4));

function checkSize(path: string, packed: number, unpacked: number): void {
  if (unpacked > LIMITS.archiveBytes) throw tooLarge(path, 'an unpacked archive', LIMITS.archiveBytes);
  if (unpacked > LIMITS.smallBytes && unpacked > packed * LIMITS.expansion) {
    throw pastLimit(path, `an archive may unpack to at most ${LIMITS.expansion} times its size`);
  }
}

/** Counts what one archive and those within it unpack to, so that nesting cannot multiply the limits. */
export class Allowance {
  private unpacked = 0;
  private files = 0;

  constructor(
    private readonly path: string,
    private readonly packed: number,
  ) {}

  take(bytes: number, files = 0): void {
    checkSize(this.path, this.packed, (this.unpacked += bytes));
    if ((this.files += files) > LIMITS.files) throw pastLimit(this.path, `an archive may hold ${LIMITS.files} files`);
  }
}

const damaged = (path: string, error: unknown) =>
  error instanceof InputError
    ? error
    : new InputError(`${path} could not be unpacked: ${messageOf(error)}.`, 'Pack or download it again.');

export async function* gunzip(path: string, packed: Buffer, allowance: Allowance): AsyncGenerator<Buffer> {
  try {
    for await (const chunk of createGunzip({ chunkSize: 2 ** 18 }).end(packed) as AsyncIterable<Buffer>) {
      allowance.take(chunk.length);
      yield chunk;
    }
  } catch (error) {
    throw damaged(path, error);
  }
}

/** The files of a zip archive, by name. Nothing is written to disk, and sizes are checked before any is unpacked. */
export async function unzip(path: string, packed: Buffer, allowance: Allowance): Promise<[string, Buffer][]> {
  const { unzipSync } = await import('fflate');
  try {
    unzipSync(packed, {
      filter({ name, size, originalSize }) {
        if (/^[/\\]|^\w:|(?:^|[/\\])\.\.(?:[/\\]|$)/.test(name)) {
          throw new InputError(
            `${path} holds ${JSON.stringify(name)}, a name outside the archive.`,
            'Pack the logs by relative names.',
          );
        }
        allowance.take(Math.max(size, originalSize), 1);
        return false;
      },
    });
    const files = unzipSync(packed, { filter: ({ name }) => !name.endsWith('/') && !name.startsWith('__MACOSX/') });
    return Object.entries(files).map(([name, bytes]) => [name, asBuffer(bytes)]);
  } catch (error) {
    throw damaged(path, error);
  }
}

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
