/** "1 claim", "1,200 claims" */
export const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${number < 1000 ? number : number.toLocaleString('en-US')} ${number === 1 ? noun : plural}`;
