import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { checkReader } from '../../src/effects/runners/read.js';

function read(command: string, output = '', status?: number) {
  const [path, ...args] = command.split(' ');
  return (
    checkReader(output, command)({ program: path.split('/').pop(), path, args, env: {}, cwd: '.' }, status)?.runs() ??
    []
  );
}

/** The command, the output of a good run, how many passed in it, and the output of a bad one. */
test.each([
  ['poetry run pytest', '===== 7 passed, 1 skipped, 2 warnings in 0.5s =====', 7, '== 1 failed, 6 passed in 1s =='],
  ['tox -e py312', '7 passed in 0.5s\n  congratulations :)', 7, '1 error in 0.10s'],
  ['python3 -m unittest', 'Ran 7 tests in 0.1s\n\nOK', 7, 'Ran 7 tests in 0.1s\n\nFAILED (errors=1)'],
  ['python manage.py test', 'Ran 7 tests in 0.1s\nOK', 7, 'FAIL: test_a (app.A)\nRan 7 tests in 0.1s'],
  ['yarn jest', 'Tests:       1 skipped, 7 passed, 8 total', 7, 'Test Suites: 1 failed, 2 passed\nTests: 7 passed'],
  ['pnpm -r test', 'packages/a test:  Tests  7 passed (7)', 7, 'web:test:  Tests  1 failed | 6 passed (7)'],
  ['npx vitest run', '\x1b[2m Tests \x1b[22m \x1b[32m7 passed\x1b[39m (7)', 7, 'Tests  7 passed (7)\nErrors  1 error'],
  ['npx mocha', '  7 passing (9ms)', 7, '  6 passing (9ms)\n  1 failing'],
  ['node --test', 'ℹ tests 7\nℹ pass 7\nℹ fail 0', 7, '# pass 6\n# fail 1'],
  ['bun test', ' 7 pass\n 0 fail', 7, ' 6 pass\n 1 fail'],
  ['deno test', 'ok | 7 passed | 0 failed (9ms)', 7, 'FAILED | 6 passed | 1 failed (9ms)'],
  ['npx playwright test', '  1 flaky\n  7 passed (3.1s)', 7, '  1 failed\n  6 passed (3.1s)'],
  ['go test ./...', 'ok  \ta/b\t(cached)\n?   \ta/c\t[no test files]', 0, 'ok  \ta/b\t0.1s\nFAIL\ta/c [build failed]'],
  ['mise run test', '[test] DONE 8 tests, 1 skipped in 2s', 7, '[test] DONE 8 tests, 1 failure in 2s'],
  ['cargo test', 'test result: ok. 7 passed; 0 failed; 1 ignored', 7, 'error[E0425]: cannot find value `x`'],
  ['cargo nextest run', 'Summary [ 0.1s] 7 tests run: 7 passed', 7, 'Summary [ 0.1s] 7 tests run: 6 passed, 1 failed'],
  ['./mvnw verify', '[INFO] Tests run: 8, Failures: 0, Errors: 0, Skipped: 1', 7, '[INFO] BUILD FAILURE'],
  ['./gradlew test', 'BUILD SUCCESSFUL in 3s', 0, '7 tests completed, 1 failed'],
  ['bundle exec rspec', '8 examples, 0 failures, 1 pending', 7, '0 examples, 0 failures, 1 error occurred outside'],
  [
    'bin/rails test',
    '7 runs, 9 assertions, 0 failures, 0 errors, 0 skips',
    7,
    '7 runs, 9 assertions, 0 failures, 1 errors',
  ],
  [
    'dotnet test',
    'Passed!  - Failed: 0, Passed: 7, Skipped: 0, Total: 7',
    7,
    'Failed!  - Failed: 1, Passed: 6, Total: 7',
  ],
  ['vendor/bin/phpunit', 'OK (7 tests, 9 assertions)', 7, 'Tests: 7, Assertions: 9, Failures: 1.'],
  ['php artisan test', 'Tests:    7 passed (9 assertions)', 7, 'Tests:    1 failed, 6 passed (9 assertions)'],
  ['ctest', '100% tests passed, 0 tests failed out of 7', 7, '86% tests passed, 1 tests failed out of 7'],
  ['./build/unit_tests', '[  PASSED  ] 7 tests.', 7, '[  PASSED  ] 6 tests.\n[  FAILED  ] 1 test, listed below:'],
  ['make check', '# PASS:  7\n# FAIL:  0', 7, '# PASS:  6\n# FAIL:  1'],
  [
    'swift test',
    'Executed 7 tests, with 0 failures (0 unexpected)',
    7,
    'Executed 7 tests, with 1 failure (0 unexpected)',
  ],
  ['sbt test', '[info] Tests: succeeded 7, failed 0, canceled 0', 7, '[info] Tests: succeeded 6, failed 1, canceled 0'],
  ['mix test', '2 doctests, 7 tests, 0 failures', 7, '2 doctests, 7 tests, 1 failure'],
  ['dart test', '00:04 +7: All tests passed!', 0, '00:04 +6 -1: Some tests failed.'],
  ['prove t', 'All tests successful.\nResult: PASS', 0, 'Result: FAIL'],
  ['nox -s tests', 'nox > Session tests was successful.', 0, 'nox > Session tests failed.'],
  ['bats test', '7 tests, 0 failures', 7, '1..2\nok 1 a\nnot ok 2 b'],
  ['docker compose run --rm web pytest', '7 passed in 1s', 7, '1 failed in 1s'],
])('%s is judged by its output', (command, good, count, bad) => {
  const tests = (output) => read(command, output).find(({ check }) => check === 'tests');
  expect(tests(good).result).toBe('passed');
  expect(tests(good).tallies.reduce((sum, { passed }) => sum + passed, 0)).toBe(count);
  expect(tests(bad).result).toBe('failed');
});

test.each([
  ['cargo test', 'test result: ok. 4 passed; 0 failed\nerror: doctest failed, to rerun pass `--doc`', 'failed'],
  ['cargo test --no-fail-fast', 'test result: ok. 4 passed; 0 failed\nerror: 2 targets failed:', 'failed'],
  ['dotnet test', 'Passed!  - Failed: 0, Passed: 7, Skipped: 0, Total: 7\nTest Run Aborted.', 'failed'],
  ['node --test', 'ℹ pass 4\nℹ fail 0\nℹ cancelled 1', 'failed'],
  ['mvn -q test', '[ERROR] Failed to execute goal test on project a: There are test failures.', 'failed'],
  ['./gradlew test', '> There were failing tests. See the report', 'failed'],
  ['go test -json', '{"Action":"fail","Package":"a/b"}', 'failed'],
  ['bazel test //...', 'Executed 3 out of 4 tests: 3 tests pass and 1 fails locally.', 'failed'],
  ['pytest', 'Fatal Python error: Segmentation fault', 'failed'],
  ['phpunit', 'PHP Fatal error:  expected by the test\nOK (7 tests, 9 assertions)', 'passed'],
  ['make test', 'make: *** [Makefile:9: test] Aborted (core dumped)', 'failed'],
  ['jest', '● Validation Error:\n  Preset not found.', 'not-started'],
])('the end of the output of %s, %j, is %s', (command, output, result) => {
  expect(read(command, output).find(({ check }) => check === 'tests').result).toBe(result);
});

test.each([
  ['npx tsc --noEmit', '', undefined, 'types passed'],
  ['mypy src', 'Found 2 errors in 1 file (checked 9 source files)', undefined, 'types failed'],
  ['golangci-lint run', '0 issues.', undefined, 'lint passed'],
  ['bundle exec rubocop', '9 files inspected, 2 offenses detected', undefined, 'lint failed'],
  ['go build ./...', './main.go:3:2: undefined: x', undefined, 'build failed'],
  ['npm run build', '> vite build\n✓ built in 1.2s', undefined, 'build passed'],
  ['npm run lint', 'npm error Missing script: "lint"', 1, 'lint not-started'],
  ['npm run ci', '> eslint . && jest\n✖ 1 problem (1 error, 0 warnings)', 1, 'lint failed, tests not-started'],
  ['pytest', '3 skipped in 0.1s', 0, 'tests empty'],
  ['pytest', 'FAILED to connect, retrying\n3 passed in 0.1s', 0, 'tests passed'],
  ['pytest --version', 'pytest 8.3.0', 0, ''],
  ['npm install jest', '', 0, ''],
  ['ruff format .', '', 0, ''],
  ['make clean-tests', '', 0, ''],
])('%s with output %j and status %s', (command, output, status, expected) => {
  const runs = read(command, output, status).filter(({ implied }) => !implied);
  expect(runs.map(({ check, result }) => `${check} ${result}`).join(', ')).toBe(expected);
});

test.each([
  ['pytest -n 4 --tb short tests/', {}],
  [
    'pytest tests/a.py -k retry --deselect tests/a.py::b',
    { paths: ['tests/a.py'], names: ['retry'], excluded: ['tests/a.py::b'] },
  ],
  ['go test -count 1 -skip TestA ./...', { excluded: ['TestA'] }],
  ['npm test -- cart', { paths: ['cart'] }],
  ['npm run test:unit', { names: ['test:unit'] }],
  ['mvn test -Dtest=!SlowTest', { excluded: ['!SlowTest'] }],
])('%s selects %j', (command, selected) => {
  expect(read(command)[0]).toMatchObject({ paths: [], names: [], excluded: [], ...selected });
});

test('whatever the output, each quote stands in it', () => {
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom('\n', '\r\n', '\x1b[31m', '1 failed', '2 passed', ' in 1s', '[x] ', '> jest'),
  );
  const holds = fc.property(fc.array(piece), fc.constantFrom(0, 1, undefined), (pieces, status) => {
    const output = pieces.join('');
    return read('npm test', output, status).every(({ summary = '', failures }) =>
      [summary, ...failures].every((it) => output.includes(it)),
    );
  });
  fc.assert(holds, { seed: 1 });
});
