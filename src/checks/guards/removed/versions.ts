import type { Facts } from '../read/facts.js';
import type { Kept } from '../read/pairs.js';

/** A unit that the change keeps, with the facts of both versions. */
export interface Versions extends Kept {
  was: Facts;
  is: Facts;
  /** Whether code names one of the project's own guards. */
  isOwn: (code: string) => boolean;
}
