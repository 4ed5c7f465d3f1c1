import { execFile } from 'node:child_process';
import { lstatSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import * as z from 'zod';
import type { Sandbox } from '../../../sandbox/sandbox.js';
import type { Execution } from '../../../sandbox/types.js';
import { NODE_HOOK, PYTHON_HOOK, RUBY_HOOK } from './hooks.js';
import { junitCases } from './junit.js';
import type { TestCase } from './types.js';

const MAX_REPORT_BYTES = 64 * 1024 * 1024;

/** Runs a command, and reads the reports that it wrote: those that the hooks asked for, and any JUnit XML. */
export async function runWithReports(
  sandbox: Sandbox,
  command: string,
  timeout: number,
): Promise<Execution & { cases: TestCase[] }> {
  const [hooks, reports] = [mkdtempSync(join(sandbox.temp, 'hooks-')), mkdtempSync(join(sandbox.temp, 'reports-'))];
  writeFileSync(join(hooks, 'hook.py'), PYTHON_HOOK);
  writeFileSync(join(hooks, 'hook.cjs'), NODE_HOOK);
  writeFileSync(join(hooks, 'hook.rb'), RUBY_HOOK);
  const adding = (name: string, flags: string) => ({ [name]: `${sandbox.environment[name] ?? ''} ${flags}`.trim() });
  const before = await xmlFiles(sandbox);
  const execution = await sandbox.run(command, timeout, {
    SAYSO_REPORTS: reports,
    SAYSO_PYTHON_STARTUP: join(hooks, 'hook.py'),
    ...adding('NODE_OPTIONS', `--require "${join(hooks, 'hook.cjs')}"`),
    ...adding('PYTEST_ADDOPTS', `--junitxml="${join(reports, 'pytest-$SAYSO_PROCESS.xml')}"`),
    GTEST_OUTPUT: `xml:${reports}/`,
    ...adding('RUBYOPT', `-r${join(hooks, 'hook.rb')}`),
    ...adding('GOFLAGS', '-v -count=1'),
  });
  const written = [...(await xmlFiles(sandbox))].filter(([path, time]) => before.get(path) !== time);
  const asked = lstatSync(reports, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(reports) : [];
  const paths = new Set([...asked.map((name) => join(reports, name)), ...written.map(([path]) => path)]);
  return { ...execution, cases: [...paths].sort().flatMap(readReport) };
}

/** With the time of each, since a report that the pull request brought along proves nothing. */
function xmlFiles({ dir, temp }: Sandbox): Promise<Map<string, number | undefined>> {
  return new Promise((resolve) => {
    execFile('find', [dir, temp, '-type', 'f', '-name', '*.xml', '-print0'], { maxBuffer: Infinity }, (_, found) => {
      const paths = found.split('\0').slice(0, -1);
      resolve(new Map(paths.map((path) => [path, lstatSync(path, { throwIfNoEntry: false })?.ctimeMs])));
    });
  });
}

const READERS: Record<string, (text: string) => TestCase[]> = {
  '.xml': junitCases,
  '.json': jestCases,
  '.jsonl': hookCases,
};

function readReport(path: string): TestCase[] {
  try {
    const stats = lstatSync(path);
    const usable = stats.isFile() && stats.size <= MAX_REPORT_BYTES;
    return usable ? (READERS[extname(path)]?.(readFileSync(path, 'utf8')) ?? []) : [];
  } catch {
    // Other XML, or a report that was cut off. Either way it shows no case.
    return [];
  }
}

const JestReport = z.object({
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      message: z.string().optional(),
      assertionResults: z.array(
        z.object({
          fullName: z.string(),
          status: z.string(),
          failureMessages: z.array(z.string()).nullish(),
          invocations: z.number().optional(),
        }),
      ),
    }),
  ),
});

/** Vitest writes the same form. */
function jestCases(json: string): TestCase[] {
  return JestReport.parse(JSON.parse(json)).testResults.flatMap((file): TestCase[] => {
    const cases = file.assertionResults.map(({ fullName, status, failureMessages, invocations = 1 }): TestCase => {
      const outcome = status === 'passed' || status === 'failed' ? status : 'skipped';
      const message = failureMessages?.[0];
      const retried = outcome === 'passed' && (invocations > 1 || message !== undefined);
      return { name: `${file.name} > ${fullName.trim()}`, outcome, message, retried };
    });
    const unloaded = file.status === 'failed' && !cases.some(({ outcome }) => outcome === 'failed');
    const message = file.message?.replace(/^\s*● Test suite failed to run/, '');
    return unloaded ? [...cases, { name: file.name, outcome: 'unrun', message }] : cases;
  });
}

const HookEvent = z.object({
  name: z.string(),
  outcome: z.enum(['started', 'passed', 'failed', 'skipped', 'unrun']),
  message: z.string().optional(),
});

function hookCases(lines: string): TestCase[] {
  const events = lines.split('\n').flatMap((line) => (line ? HookEvent.parse(JSON.parse(line)) : []));
  const ended = new Set(events.filter(({ outcome }) => outcome !== 'started').map(({ name }) => name));
  return events.flatMap(({ name, outcome, message }): TestCase[] => {
    if (outcome !== 'started') return [{ name, outcome, message }];
    return ended.has(name) ? [] : [{ name, outcome: 'unrun', message: 'the run stopped inside it' }];
  });
}
