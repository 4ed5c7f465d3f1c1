import type { Term } from '../read/conditions.js';

/** Each suspect costs a search of its unit, so past this many in one unit they are reported with no search. */
export const MAX_EXAMINED = 100;

/** A protection that a unit had and has no longer, or has in a weaker form. */
export interface Loss {
  /** Follows the unit's name in a message: "no longer calls `escape`". */
  what: string;
  /** The guard's code, in which the project's own guards are looked for. */
  code: string;
  /** Where it was, and where its weaker form is. */
  index?: number;
  weakerAt?: number;
  /** Where a call ended. */
  end?: number;
  /** Where the code that it no longer covers is. */
  nowAt?: number;
  /** For a branch, what it tested and then did. */
  terms?: Term[];
  action?: string;
  /** For a call or a wire, its name. */
  name?: string;
  /** An `edit` was found by comparing the protected code with its new form, so that code is known to stay. */
  kind: 'edit' | 'branch' | 'call' | 'sanitiser' | 'wire' | 'hardening';
}
