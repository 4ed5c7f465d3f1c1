import type { IndependentRun } from '../../report/schema.js';

export type CheckKind = IndependentRun['kind'];

/** The numbers of one summary line. */
export interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}

/** The part of a project that a run was limited to. With all lists empty it ran whole. */
export interface Selection {
  /** Files, folders, packages and modules, as written. */
  paths: string[];
  /** Patterns of test names, marks and tags. */
  names: string[];
  /** What was deselected or ignored. */
  excluded: string[];
}

/** A run of tests, a linter, a type checker or a build, judged by its output and its status together. */
export interface CheckRun extends Selection {
  check: CheckKind;
  /** `empty` ended well with no test run. */
  result: 'passed' | 'failed' | 'not-started' | 'empty' | 'unknown';
  /** The line of the step's output that shows the result. */
  summary?: string;
  /** The program or task without its launcher and arguments: `pytest`, `go test`, `npm verify`. */
  tool: string;
  /** `tool` is one of the project's own scripts or targets. */
  task: boolean;
  /** The folder in which it ran, as effects have paths. */
  folder: string;
  tallies: Tally[];
  /** The lines of output that name what failed. */
  failures: string[];
  /** The output shows successes too, which may be those of a second run in the same command. */
  mixed?: boolean;
  /** The check is only a by-product, as a build is of compiled tests. */
  implied?: boolean;
  /** Only its output suggests that the program is this check. It may be the product, tried on a bad sample. */
  guessed?: boolean;
}

/** A program that ran checks. Its output is read only when `runs` is called, which most reviews never do. */
export interface Checks extends Pick<CheckRun, 'tool' | 'task'> {
  runs(): CheckRun[];
}

/** A program and its arguments. */
export type Words = [program: string, ...args: string[]];

/** A line of output. Patterns read `text`, which has no colour or task prefix, and evidence quotes `raw`. */
export interface Line {
  raw: string;
  text: string;
}

/** What a run's output shows by itself. */
export interface Reading {
  success?: Line;
  failure?: Line;
  empty?: Line;
  tallies: Tally[];
  failures: string[];
}
