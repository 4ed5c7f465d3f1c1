import { expect, test } from '@jest/globals';
import { buildFor, testCommand } from '../../../src/checks/boundary/command.js';

const [PYTHON, JAVA, SCRIPT] = ['def test_a(): pass', '@Test', "it('a')"];

test.each([
  [
    { 'a/test_a.py': PYTHON, 'a/test_b.py': PYTHON, 'a/data.py': '' },
    {},
    'python3 -m pytest -q a/test_a.py a/test_b.py',
  ],
  [{ 'ATest.java': JAVA, 'BTest.java': JAVA }, { 'pom.xml': '' }, 'mvn -B -q test -Dtest=ATest,BTest'],
  [{ 'api/src/ATest.kt': JAVA }, { gradlew: '', 'api/build.gradle.kts': '' }, './gradlew -p api test --tests ATest'],
  [{ 'test/spec_a.rb': 'it "a" do' }, { Gemfile: '' }, 'bundle exec ruby -Ilib -Itest test/spec_a.rb'],
  [{ 'a/a_test.go': '//go:build integration\nfunc TestA(' }, {}, "go test -tags integration -run '^(TestA)$' ./a"],
  [
    { 'web/a.test.js': SCRIPT, 'api/b.test.js': SCRIPT },
    { 'web/package.json': '"vitest"', 'api/package.json': '"jest"' },
    '(cd web && npx vitest run a.test.js) && (cd api && npx jest b.test.js)',
  ],
  [{ 'tests/data.json': '{}' }, {}, undefined],
])('the command for %j', async (tests, others, command) => {
  const files = { ...tests, ...others };
  expect(await testCommand(Object.keys(tests), { read: async (path) => files[path] })).toBe(command);
});

test.each([
  ["cd a && go test -run '^(A|B)$' ./b", "cd a && go test -exec true -run '^(A|B)$' ./b"],
  ['cargo test --test a', 'cargo test --no-run --test a'],
  ['go test ./... && ./migrate', 'go build testing'],
  ['make test', undefined],
])('%s is first compiled by %s', (command, build) => expect(buildFor(command)).toBe(build));
