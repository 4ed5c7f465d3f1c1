interface Cache<K, V> {
  has(key: K): boolean;
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

export function memoize<K, V>(compute: (key: K) => V, cache: Cache<K, NoInfer<V>> = new Map()): (key: K) => V {
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as V;
  };
}
