import { execSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { sayso, saysoJson } from '../support/cli.js';
import { makeRepo } from '../support/repo.js';
import { toolsDir } from '../support/tools.js';

// Each project has `safe(name)`, which the fix teaches to refuse `..`.
const python = {
  source: 'app/names.py',
  flawed: 'def safe(name):\n    return True\n',
  fix: ['True', '".." not in name'],
};
const commonJs = {
  source: 'src/names.js',
  flawed: 'exports.safe = function safe(name) {\n  return true;\n};\n',
  fix: ['true', "!name.includes('..')"],
};
const esModule = { ...commonJs, source: 'src/names.mjs', flawed: 'export function safe(name) {\n  return true;\n}\n' };
const rust = {
  source: 'src/lib.rs',
  flawed: 'pub fn safe(name: &str) -> bool {\n    name.len() < 99\n}\n',
  fix: ['name.len() < 99', '!name.contains("..")'],
  others: { 'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n' },
};
const ruby = { source: 'lib/names.rb', flawed: 'def safe(name)\n  true\nend\n', fix: ['true', '!name.include?("..")'] };
const manifest = (runner: string) => ({
  'package.json': JSON.stringify({ scripts: { test: runner }, devDependencies: { [runner]: '*' } }),
});

const PROJECTS: any[] = [
  {
    runner: 'pytest',
    ...python,
    test: [
      'tests/test_names.py',
      'import pytest\nfrom app.names import safe\n\n@pytest.mark.parametrize("name,ok", [("a", True), ("../a", False)])\ndef test_safe(name, ok):\n    assert safe(name) == ok\n',
    ],
    cases: ['tests.test_names.test_safe[a-True]', 'tests.test_names.test_safe[../a-False]'],
  },
  {
    runner: 'unittest',
    ...python,
    test: [
      'tests/test_names.py',
      'import unittest\nfrom app.names import safe\n\nclass Names(unittest.TestCase):\n    def test_dots(self):\n        with self.subTest(name=1):\n            self.assertFalse(safe("../a"))\n',
    ],
    cases: ['tests.test_names.Names.test_dots'],
  },
  {
    runner: 'jest',
    ...commonJs,
    others: manifest('jest'),
    test: [
      'test/names.test.js',
      "const { safe } = require('../src/names');\ndescribe('safe', () => {\n  it('refuses dots', () => expect(safe('../a')).toBe(false));\n});\n",
    ],
    cases: ['test/names.test.js > safe refuses dots'],
  },
  {
    runner: 'jest behind an npm script, with no bubblewrap',
    ...commonJs,
    others: { ...manifest('jest'), '.sayso/config.yml': 'boundary: { sandbox: off }' },
    test: [
      'test/names.test.js',
      "const { safe } = require('../src/names');\ntest('refuses dots', () => expect(safe('../a')).toBe(false));\n",
    ],
    run: 'npm test --silent',
    cases: ['test/names.test.js > refuses dots'],
  },
  {
    runner: 'vitest',
    source: 'src/names.ts',
    flawed: 'export function safe(name: string) {\n  return true;\n}\n',
    fix: esModule.fix,
    others: { ...manifest('vitest'), 'vitest.config.mts': 'export default {};\n' },
    test: [
      'test/names.test.ts',
      "import { expect, test } from 'vitest';\nimport { safe } from '../src/names';\ntest('refuses dots', () => expect(safe('../a')).toBe(false));\n",
    ],
    cases: ['test/names.test.ts > refuses dots'],
  },
  {
    runner: 'mocha',
    ...commonJs,
    others: manifest('mocha'),
    test: [
      'test/names.js',
      "const assert = require('assert');\nconst { safe } = require('../src/names');\ndescribe('safe', () => {\n  it('refuses dots', () => assert(!safe('../a')));\n});\n",
    ],
    cases: ['safe refuses dots'],
  },
  {
    runner: 'node:test',
    ...esModule,
    test: [
      'test/names.test.mjs',
      "import assert from 'node:assert';\nimport { describe, it } from 'node:test';\nimport { safe } from '../src/names.mjs';\ndescribe('safe', () => {\n  it('refuses dots', () => assert(!safe('../a')));\n});\n",
    ],
    cases: ['refuses dots'],
  },
  {
    runner: 'go test',
    source: 'names/names.go',
    flawed: 'package names\n\nfunc Safe(name string) bool {\n\treturn true\n}\n',
    fix: ['true', "name[0] != '.'"],
    others: { 'go.mod': 'module app\n\ngo 1.21\n' },
    test: [
      'names/names_test.go',
      'package names\n\nimport "testing"\n\nfunc TestSafe(t *testing.T) {\n\tt.Run("dots", func(t *testing.T) {\n\t\tif Safe("../a") {\n\t\t\tt.Fatal("accepted")\n\t\t}\n\t})\n}\n',
    ],
    cases: ['TestSafe', 'TestSafe/dots'],
  },
  {
    runner: 'cargo test',
    ...rust,
    test: ['tests/names.rs', '#[test]\nfn refuses_dots() {\n    assert!(!app::safe("../a"));\n}\n'],
    cases: ['refuses_dots'],
  },
  {
    runner: 'cargo test, with the test inside the source',
    ...rust,
    test: [
      'src/lib.rs',
      '\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn refuses_dots() {\n        assert!(!super::safe("../a"));\n    }\n}\n',
    ],
    cases: ['tests::refuses_dots'],
  },
  {
    runner: 'Maven',
    source: 'src/main/java/Names.java',
    flawed: 'public class Names {\n  static boolean safe(String name) {\n    return true;\n  }\n}\n',
    fix: ['true', '!name.contains("..")'],
    test: [
      'src/test/java/NamesTest.java',
      'import org.junit.*;\n\npublic class NamesTest {\n  @Test\n  public void refusesDots() {\n    Assert.assertFalse(Names.safe("../a"));\n  }\n}\n',
    ],
    cases: ['NamesTest.refusesDots'],
    others: {
      'pom.xml': `<project><modelVersion>4.0.0</modelVersion><groupId>app</groupId><artifactId>app</artifactId><version>1</version>
        <properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
        <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies></project>`,
    },
    install: 'mvn -B -q test',
  },
  {
    runner: 'Minitest',
    ...ruby,
    test: [
      'test/names_test.rb',
      'require "minitest/autorun"\nrequire "names"\n\ndescribe "safe" do\n  it "refuses dots" do\n    refute safe("../a")\n  end\nend\n',
    ],
    cases: ['safe#refuses dots'],
  },
  {
    runner: 'RSpec',
    ...ruby,
    test: [
      'spec/names_spec.rb',
      'require "names"\n\nRSpec.describe "safe" do\n  it "refuses dots" do\n    expect(safe("../a")).to be false\n  end\nend\n',
    ],
    cases: ['safe refuses dots'],
  },
  {
    runner: 'a Ruby script',
    ...ruby,
    test: ['test/names.rb', 'require_relative "../lib/names"\n\nabort "accepted" if safe("../a")\nexit 0\n'],
    run: 'ruby test/names.rb',
    cases: ['test/names.rb reaches its last step'],
  },
  {
    runner: 'Bats',
    source: 'names.sh',
    flawed: 'safe() {\n  true\n}\n',
    fix: ['true', '[[ $1 != *..* ]]'],
    test: ['test/names.bats', '@test "refuses dots" {\n  . ./names.sh\n  run safe ../a\n  [ "$status" -eq 1 ]\n}\n'],
    cases: ['refuses dots'],
  },
  {
    runner: 'GoogleTest behind CTest',
    source: 'names.cc',
    flawed: 'bool safe(const char *name) {\n  return true;\n}\n',
    fix: ['true', "name[0] != '.'"],
    others: {
      'CMakeLists.txt':
        'cmake_minimum_required(VERSION 3.20)\nproject(app CXX)\nenable_testing()\nadd_executable(names names.cc test/names_test.cc)\ntarget_link_libraries(names gtest_main gtest pthread)\nadd_test(names names)\n',
    },
    test: [
      'test/names_test.cc',
      '#include <gtest/gtest.h>\nbool safe(const char *);\n\nTEST(Names, RefusesDots) { EXPECT_FALSE(safe("../a")); }\n',
    ],
    run: 'cmake -B build && cmake --build build && ctest --test-dir build',
    cases: ['Names.RefusesDots'],
  },
  {
    runner: 'a command that writes JUnit XML',
    ...esModule,
    test: [
      'test/report.mjs',
      "import { writeFileSync } from 'node:fs';\nimport { safe } from '../src/names.mjs';\nconst body = safe('../a') ? '<failure message=\"accepted\"/>' : '';\nwriteFileSync('out.xml', `<testsuite><testcase classname=\"names\" name=\"dots\">${body}</testcase></testsuite>`);\n",
    ],
    run: 'node test/report.mjs',
    cases: ['names.dots', 'test/report.mjs runs to its end'],
  },
];

// Go's standard library is compiled once, not for each run.
const env = { XDG_CACHE_HOME: join(homedir(), '.cache') };

test("a file's older tests stay free to fail or change, and the fix's own case does not", async () => {
  const [path, { source, flawed, fix }] = ['tests/test_names.py', python];
  const old =
    'from app.names import *\n\ndef test_limit():\n    assert LIMIT == 1\n\ndef test_device():\n    assert not "here"\n';
  const repo = makeRepo({ [source]: `LIMIT = 1\n${flawed}`, [path]: old });
  const [fixed, tests] = [
    `LIMIT = 1\n${flawed.replace(fix[0], fix[1])}`,
    `${old}\ndef test_dots():\n    assert not safe("../a")\n`,
  ];
  repo.write({ [source]: fixed, [path]: tests });
  await sayso(['protect', 'no-dots', '--invariant', 'I', '--reason', 'R'], { cwd: repo.dir });
  repo.commit({});
  repo.write({ [source]: fixed.replace('1', '2'), [path]: tests.replace('1', '2') });
  const { verdict, findings } = await saysoJson(['test'], { cwd: repo.dir });
  expect([verdict, findings.filter(({ severity }) => severity !== 'note')]).toEqual(['pass', []]);
  repo.write({ [source]: `LIMIT = 1\n${flawed}`, [path]: old });
  expect((await saysoJson(['test'], { cwd: repo.dir })).verdict).toBe('fail');
});

test.each(PROJECTS)(
  'protect works with $runner, and undoing the fix with its test is blocked',
  async ({ source, flawed, fix, others = {}, test: [testPath, testText], run, cases, install }) => {
    const repo = makeRepo({ ...others, [source]: flawed, '.gitignore': 'node_modules\ntarget\n' });
    if (others['package.json']) symlinkSync(join(toolsDir, 'node_modules'), join(repo.dir, 'node_modules'));
    const fixed = flawed.replace(...fix);
    repo.write({ [source]: fixed, [testPath]: (testPath === source ? fixed : '') + testText });
    if (install) execSync(install, { cwd: repo.dir, stdio: 'ignore' });

    const words = ['--invariant', 'A name never leaves its folder.', '--reason', 'Any file could be read.'];
    const protect = await sayso(['protect', 'no-dots', ...words, ...(run ? ['--run', run] : [])], {
      cwd: repo.dir,
      env,
    });
    expect(protect).toMatchObject({ status: 0 });
    const note = parse(readFileSync(join(repo.dir, '.sayso/invariants/no-dots.yml'), 'utf8'));
    expect(note).toMatchObject({ files: [testPath], cases, protects: [expect.stringMatching(/::(\w+\.)?safe$/i)] });
    repo.commit({});

    repo.write({ 'README.md': 'Harmless.\n' });
    expect(await saysoJson(['test'], { cwd: repo.dir, env })).toMatchObject({
      boundary: [{ status: 'held' }],
      findings: [],
    });
    repo.write({ [testPath]: '', [source]: flawed });
    expect(await saysoJson(['test'], { cwd: repo.dir, env })).toMatchObject({
      verdict: 'fail',
      boundary: [{ status: 'broken' }],
    });
  },
  600_000,
);
