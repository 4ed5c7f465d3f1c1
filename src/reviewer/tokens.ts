const CHARACTERS_A_TOKEN = 4;

/** An estimate, for packing requests and for endpoints that report no usage. */
export const tokensIn = (text: string): number => Math.ceil(Buffer.byteLength(text) / CHARACTERS_A_TOKEN);

/** Splits items, in order, into runs of at most `limit` in size. An item above the limit is a run of its own. */
export function pack<T>(items: T[], limit: number, sizeOf: (item: T) => number): T[][] {
  const runs: T[][] = [];
  let room = -1;
  for (const item of items) {
    const size = sizeOf(item);
    if (size > room) {
      runs.push([]);
      room = limit;
    }
    runs.at(-1)!.push(item);
    room -= size;
  }
  return runs;
}
