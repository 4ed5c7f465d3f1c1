import type { Json } from '../json.js';
import type { Transcript } from '../steps/transcript.js';

/** A record is a line of JSON Lines, an element of a JSON array, or a whole JSON document. */
export interface Format {
  name: string;
  /** The product that writes it, if only one does. */
  agent?: string;
  /** The log is plain text, and each line comes as the record `{ line }`. */
  plainText?: true;
  /** Records before the first that is recognised are read too. */
  recognises(record: Json): boolean;
  /** The record is a whole run, so that a file of them holds several. */
  isRun?(record: Json): boolean;
  reader(log: Transcript): Reader;
}

export interface Reader {
  /** Skips records that it does not know. */
  read(record: Json): void;
  end?(): void;
}
