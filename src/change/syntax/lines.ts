/** Converts between offsets and line numbers, which start at 1. */
export class Lines {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.starts.push(at + 1);
  }

  at(index: number): number {
    let [low, high] = [0, this.starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.starts[middle]! <= index) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  start(line: number): number {
    return this.starts[line - 1] ?? this.text.length;
  }

  /** Before the line break. */
  end(line: number): number {
    const end = (this.starts[line] ?? this.text.length + 1) - 1;
    return this.text[end - 1] === '\r' ? end - 1 : end;
  }

  /** The text of the line at an offset. Of a very long line, the part around the offset. */
  quote(index: number): string {
    const line = this.at(index);
    return this.text.slice(Math.max(this.start(line), index - 200), Math.min(this.end(line), index + 200)).trim();
  }
}
