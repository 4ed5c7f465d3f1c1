/** One item for each key: the last that has it, in the place of the first. */
export const uniqueBy = <T>(items: T[], keyOf: (item: T) => unknown): T[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];
