/** A fault in the input or the set-up, which the user can mend. Any other error is a bug in sayso. */
export class InputError extends Error {
  constructor(
    /** What failed, on which input: `.sayso/config.yml:4: "sevrity" is not a key.` */
    message: string,
    /** What to do next, as a sentence. */
    readonly remedy: string,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
