import { execSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { testCommand } from '../../src/checks/boundary/command.js';
import { runTrial } from '../../src/checks/boundary/trial.js';
import { Invariant } from '../../src/policy/invariant.js';
import { readFix } from '../../src/protect/fix.js';
import { makeRepo } from '../support/repo.js';

const TEST = 'src/test/java/NamesTest.java';

// Gradle is slow to start, so one run has to show both results.
test('under Gradle, with no network, one case holds and one is broken', async () => {
  const { dir } = makeRepo({
    '.gitignore': 'build\n.gradle\n',
    'build.gradle': `plugins { id 'java' }
      repositories { mavenCentral() }
      dependencies { testImplementation 'junit:junit:4.13.2' }`,
    [TEST]: `import org.junit.*;
      public class NamesTest {
        @Test public void holds() {}
        @Test public void breaks() { Assert.fail("accepted"); }
      }`,
  });
  execSync('gradle --no-daemon --quiet testClasses', { cwd: dir, env: process.env, stdio: 'ignore' });
  const { range, policy } = await readFix(dir);
  const note = { invariant: 'I', reason: 'R', files: TEST, run: await testCommand([TEST], range.head), timeout: 600 };
  const invariants = ['holds', 'breaks'].map((cases) => Invariant.parse({ ...note, cases }));
  const settings = { ...policy.config.boundary, sandbox: 'required' as const };
  const outcomes = await runTrial({ code: range.head, tests: range.head, invariants, settings });
  expect([...outcomes.values()]).toMatchObject([
    { status: 'held' },
    { status: 'broken', detail: expect.stringContaining('`NamesTest.breaks` failed') },
  ]);
}, 900_000);
