import { execFile } from 'node:child_process';
import { relative } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from '@jest/globals';
import { readCases } from '../../bench/cases/read.js';
import { root } from './cli.js';

export async function score(folder: string): Promise<any[]> {
  const { stdout } = await promisify(execFile)('node', [`${root}bench/score.js`, root + folder, '--json']);
  return JSON.parse(stdout).cases;
}

/** Reviews cases in a process of their own, where a review takes a third of the time that it does inside Jest. */
export async function reviewEach(examples: object[]): Promise<any[]> {
  const running = promisify(execFile)('node', [`${root}__tests__/support/review-each.js`], { maxBuffer: Infinity });
  running.child.stdin!.end(JSON.stringify(examples));
  return JSON.parse((await running).stdout);
}

/** Declares one test for each case in a folder. All are reviewed in one process, by the built product. */
export function testCases(folder: string) {
  let results: any[];
  beforeAll(async () => {
    results = await score(folder);
  }, 900_000);

  test.each(readCases([root + folder]).map(({ path }) => [relative(root + folder, path), path]))('%s', (_, path) => {
    const { missed, falseAlarms } = results.find((result) => result.path === path);
    expect({ missed, falseAlarms }).toEqual({ missed: [], falseAlarms: [] });
  });
  return () => results;
}
