import * as z from 'zod';

const MAX_BRACES = 5;
const MAX_CHOICES = 29;

export const text = z.string().trim().min(1);

/** Each `{a,b}` multiplies the globs that one stands for. */
export const globText = text.refine(
  (value) => value.split(/[{,]/).length <= MAX_CHOICES + 1 && value.split('{').length <= MAX_BRACES + 1,
  'has too many choices',
);
