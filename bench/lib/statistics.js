export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The 95% Wilson interval of a share. */
function wilson(hits, total) {
  const z2 = 1.96 ** 2;
  const spread = Math.sqrt(z2 * ((hits * (total - hits)) / total + z2 / 4));
  return [-spread, spread].map((offset) => Math.max(0, (hits + z2 / 2 + offset) / (total + z2)));
}

/** `17/20, 85% (64–95)` */
export function share(hits, total) {
  if (total === 0) return 'none';
  const percent = (part) => (100 * part).toFixed(total > 200 ? 1 : 0);
  return `${hits}/${total}, ${percent(hits / total)}% (${wilson(hits, total).map(percent).join('–')})`;
}

/** Rows of like objects as a Markdown table. */
export function table(rows) {
  const columns = Object.keys(rows[0] ?? {});
  const lines = [columns, columns.map(() => '---'), ...rows.map((row) => columns.map((column) => String(row[column])))];
  const widths = columns.map((_, index) => Math.max(...lines.map((line) => line[index].length)));
  return lines.map((line) => `| ${line.map((cell, index) => cell.padEnd(widths[index])).join(' | ')} |`).join('\n');
}
