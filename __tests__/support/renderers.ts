import { formats } from '../../src/render/formats.js';

export const renderers = Object.fromEntries(
  await Promise.all(Object.entries(formats).map(async ([name, load]) => [name, await load()])),
);
