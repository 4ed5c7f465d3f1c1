const MAX_ENTRIES = 1000;
const MAX_KEY = 1000;

/** Remembers what was worked out for a command's text, since an agent runs the same few again and again. */
export function remembering<T>(): (key: string, compute: () => T) => T {
  const known = new Map<string, T>();
  return (key, compute) => {
    if (key.length > MAX_KEY) return compute();
    if (known.size === MAX_ENTRIES) known.clear();
    return known.get(key) ?? known.set(key, compute()).get(key)!;
  };
}
