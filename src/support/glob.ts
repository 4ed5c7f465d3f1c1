// Globs with `*`, `?`, `**` and `{a,b}`. A contract needs more than a yes or no of them: whether one lies within
// another, and whether a folder leads to one. Matching never backtracks, so hostile text cannot slow it.

type Same = (wanted: string, item: string) => boolean;

/** The places in `pattern` that can be reached once all items are read. `star` stands for any run of items. */
function placesAfter(pattern: string[], items: Iterable<string>, star: string, same: Same): Set<number> {
  const pastStars = (places: Set<number>) => {
    for (const place of places) if (pattern[place] === star) places.add(place + 1);
    return places;
  };
  let places = pastStars(new Set([0]));
  for (const item of items) {
    const next = new Set<number>();
    for (const place of places) {
      if (pattern[place] === star) next.add(place);
      else if (place < pattern.length && same(pattern[place]!, item)) next.add(place + 1);
    }
    places = pastStars(next);
    if (places.size === 0) break;
  }
  return places;
}

export const isGlob = (text: string): boolean => /[*?]/.test(text);

/** The globs that one with `{a,b}` stands for. */
export function choices(glob: string): string[] {
  const braces = /\{([^{},]*,[^{}]*)\}/.exec(glob);
  if (!braces) return [glob];
  const [before, after] = [glob.slice(0, braces.index), glob.slice(braces.index + braces[0].length)];
  return braces[1]!.split(',').flatMap((choice) => choices(before + choice + after));
}

/** `*` is any text. Where `text` is itself a glob, the answer holds for all that it matches. */
export function fits(glob: string, text: string): boolean {
  if (!isGlob(glob)) return glob === text;
  const pattern = [...glob];
  const same: Same = (wanted, letter) => wanted === letter || (wanted === '?' && letter !== '*');
  return placesAfter(pattern, text, '*', same).has(pattern.length);
}

export const fitsAny = (globs: string[], text: string): boolean =>
  globs.flatMap(choices).some((glob) => fits(glob, text));

const sameName: Same = (wanted, name) => name !== '**' && fits(wanted, name);

/** `*` stays inside one name, and `**` is any number of folders. */
export function fitsPath(glob: string, path: string, same = sameName): boolean {
  const pattern = glob.split('/');
  return placesAfter(pattern, path.split('/'), '**', same).has(pattern.length);
}

/** Whether something inside the folder could match. */
export function leadsTo(glob: string, folder: string): boolean {
  return placesAfter(glob.split('/'), folder === '.' ? [] : folder.split('/'), '**', sameName).size > 0;
}
