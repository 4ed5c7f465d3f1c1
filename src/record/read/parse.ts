import { createHash } from 'node:crypto';
import { InputError } from '../../errors.js';
import { listSome } from '../../support/list-some.js';
import { FORMATS } from '../formats/all.js';
import type { Format, Reader } from '../formats/format.js';
import { isObject, objects, parseJson, type Json } from '../json.js';
import { LIMITS, tooLarge } from '../limits.js';
import { Transcript } from '../steps/transcript.js';
import { eachLine, type Chunks } from './lines.js';

/** The file is not a log. That is an error for a file that the user named, and none for one met in a folder. */
export class UnknownFormat extends InputError {
  constructor(
    path: string,
    cause = 'is not an agent log in a known format',
    remedy = `Give a log, saved as UTF-8, in one of: ${FORMATS.map(({ name }) => name).join(', ')}.`,
  ) {
    super(`${path} ${cause}.`, remedy);
  }
}

export function noneIfUnknown(error: unknown): [] {
  if (error instanceof UnknownFormat) return [];
  throw error;
}

/** Hands records to the reader of the first format that recognises one. */
class Runs {
  readonly logs: Transcript[] = [];
  format?: Format;
  private reader?: Reader;
  private early: Json[] = [];

  constructor(private readonly path: string) {}

  add(record: Json, plainText?: true): void {
    if (this.format) return this.read(this.format, record);
    const format = FORMATS.find((format) => format.plainText === plainText && format.recognises(record));
    if (!format) return void (plainText || this.early.push(record));
    this.format = format;
    for (const one of [...this.early.splice(0), record]) this.read(format, one);
  }

  private read(format: Format, record: Json): void {
    if (!this.reader || (format.isRun?.(record) && this.logs.at(-1)!.steps.length > 0)) {
      this.end();
      const path = this.logs.length === 0 ? this.path : `${this.path}#${this.logs.length + 1}`;
      this.logs.push(new Transcript(path, format.name, format.agent));
      this.reader = format.reader(this.logs.at(-1)!);
    }
    this.reader.read(record);
  }

  end(): void {
    this.reader?.end?.();
  }
}

/** The first line of an array, or of an object that spans lines. `[info] starting` is neither. */
const DOCUMENT_START = /^\s*(?:\[\s*(?:\{|$)|\{(?:.*[[{,])?\s*$)/;
const RECORD_START = /^\s*(?:data: ?)?(?=\{\s*")/;

/** Reads one file's runs: nearly always one. JSON Lines and text are streamed. */
export async function parseLog(path: string, chunks: Chunks): Promise<Transcript[]> {
  const runs = new Runs(path);
  const hash = createHash('sha256');
  const broken: number[] = [];
  /** The text, for as long as it may turn out to be one document. */
  let held: string[] = [];
  let heldSize = 0;
  let isDocument: boolean | undefined;
  let last = 0;

  await eachLine(path, chunks, hash, (line, number) => {
    if (runs.format?.plainText) return runs.add({ line });
    if (!/\S/.test(line)) return;
    last = number;
    if (isDocument === undefined && line.includes('\0'))
      throw new UnknownFormat(path, 'is binary or UTF-16, not UTF-8 text');
    isDocument ??= DOCUMENT_START.test(line);
    if (!runs.format) {
      held.push(line);
      if ((heldSize += line.length) > LIMITS.recordBytes) throw tooLarge(path, 'one JSON document', LIMITS.recordBytes);
      if (isDocument) return;
      if (held.length > LIMITS.preamble) throw new UnknownFormat(path);
    } else if (held.length > 0) held = [];

    const start = line.startsWith('{"') ? 0 : RECORD_START.exec(line)?.[0].length;
    const record = start === undefined ? undefined : parseJson(line.slice(start));
    if (isObject(record)) runs.add(record);
    else if (start !== undefined || line === '{') broken.push(number);
    else if (!runs.format) runs.add({ line }, true);
  });

  let problem = describeBroken(broken, last);
  if (last === 0) throw new UnknownFormat(path, 'is empty');
  if (!runs.format && /^\s*[[{]/.test(held[0]!) && (isDocument || broken.length > 0)) {
    const { records, whole } = await parseDocument(held.splice(0).join('\n'));
    for (const record of records) runs.add(record);
    problem = whole ? undefined : 'Its JSON is cut off or damaged. What came before the damage was used.';
  }
  if (!runs.format) throw new UnknownFormat(path);
  runs.end();
  if (problem) runs.logs.at(-1)!.lacks(problem);
  const sha256 = hash.digest('hex');
  return runs.logs.map((log) => Object.assign(log, { sha256 }));
}

function describeBroken(lines: number[], last: number): string | undefined {
  if (lines.length === 0) return undefined;
  if (lines[0] === last) return `Its last line (${last}) is cut off or damaged. The rest was used.`;
  const named = listSome(lines, 5);
  return `${lines.length > 1 ? `Lines ${named} are` : `Line ${named} is`} not valid JSON. The rest was used.`;
}

async function parseDocument(text: string): Promise<{ records: Json[]; whole: boolean }> {
  // The second form is JSON Lines after a pass through `jq`.
  const value = parseJson(text) ?? parseJson(`[${text.replaceAll('\n}\n{', '},{')}]`);
  if (value) return { records: objects([value].flat()), whole: true };
  const { parse } = await import('jsonc-parser/lib/esm/main.js');
  try {
    return { records: objects([parse(text)].flat()), whole: false };
  } catch {
    // The tolerant parser recurses, and runs out of stack on nesting that no log has.
    return { records: [], whole: false };
  }
}
