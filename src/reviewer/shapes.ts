import * as z from 'zod';

// Not every endpoint takes bounds, so they are sent only in a retry or where the config asks. No answer is
// refused for exceeding them.

export const bounded = <T extends z.ZodType>(shape: T, bounds: object): T => shape.meta({ bounds });

/** A sentence, a name or a line of code. */
export const phrase = () => bounded(z.string(), { maxLength: 200 });

export const few = <T extends z.ZodType>(item: T, maxItems = 3) => bounded(z.array(item), { maxItems });
