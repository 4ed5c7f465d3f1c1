/** "a, b and 3 more" */
export function listSome(items: (string | number)[], limit: number): string {
  const more = items.length > limit ? ` and ${items.length - limit} more` : '';
  return items.slice(0, limit).join(', ') + more;
}
