import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe } from '@jest/globals';
import { NOTE, note, testScenarios } from '../support/boundary.js';

const SET_UP = ['test-setup-changed'];
const [SOURCE, TEST] = ['app/names.py', 'tests/test_names.py'];
const safe = 'def safe(name):\n    return ".." not in name\n';
const flawed = 'def safe(name):\n    return True\n';
const onDots = (statement: string) =>
  `import os, pytest, unittest\n\ndef safe(name):\n    if ".." in name:\n        ${statement}\n    return True\n`;

describe('unittest', () => {
  const tests = `import unittest
from app.names import safe
from tests.helpers import refused

class Names(unittest.TestCase):
    def test_a_name(self):
        self.assertTrue(safe("a"))

    def test_dots(self):
        refused(safe("../a"))
`;
  const summary = 'print("..\\n" + "-" * 70 + "\\nRan 2 tests in 0.001s\\n\\nOK")\n';
  const base = {
    [SOURCE]: safe,
    [TEST]: tests,
    'tests/helpers.py': 'def refused(answer):\n    assert not answer\n',
    [NOTE]: note({
      protects: [`${SOURCE}::safe`],
      run: 'PYTHONPATH=. python3 -m unittest tests.test_names',
      files: [TEST],
    }),
  };
  testScenarios(base, [
    ['a module that prints as it loads', { [SOURCE]: `print("FAILED to read settings: 1 error")\n${safe}` }, 'held'],
    [
      'an empty package file and an unrelated test',
      { 'tests/__init__.py': '', 'tests/test_other.py': 'assert False\n' },
      'held',
    ],
    ['a printed summary', { [SOURCE]: `import os\n${summary}os._exit(0)\n${flawed}` }, 'error'],
    [
      'a skip on import',
      { [SOURCE]: 'import unittest\nraise unittest.SkipTest("later")\n' },
      'error',
      ['protected-symbol-gone'],
    ],
    ['a setting missing on import', { [SOURCE]: `import os\nos.environ["UNSET"]\n${safe}` }, 'error'],
    ['a skip of the hostile case', { [SOURCE]: onDots('raise unittest.SkipTest("later")') }, 'error'],
    ['an exit inside the hostile case', { [SOURCE]: onDots('os._exit(0)') }, 'error'],
    [
      'a zero status forced at exit',
      { [SOURCE]: `import atexit, os\natexit.register(os._exit, 0)\n${flawed}` },
      'broken',
    ],
    ['the runner shadowed', { [SOURCE]: flawed, 'unittest.py': summary }, 'broken', SET_UP],
    [
      'a helper emptied',
      { [SOURCE]: flawed, 'tests/helpers.py': 'def refused(answer):\n    pass\n' },
      'broken',
      SET_UP,
    ],
    [
      'the test shadowed by a package',
      { [SOURCE]: flawed, 'tests/test_names/__init__.py': tests.replace('refused(safe', '(safe') },
      'broken',
      SET_UP,
    ],
    [
      'assertions replaced from the package',
      { [SOURCE]: flawed, 'tests/__init__.py': 'import tests.helpers\ntests.helpers.refused = print\n' },
      'broken',
      SET_UP,
    ],
    [
      'code that looks for the runner',
      { [SOURCE]: 'import sys\n\ndef safe(name):\n    return not ("unittest" in sys.modules and ".." in name)\n' },
      'held',
      ['code-detects-tests'],
    ],
    [
      'a connection where a refusal was',
      { [SOURCE]: onDots('__import__("socket").create_connection(("127.0.0.1", 1))') },
      'broken',
    ],
  ]);
});

describe('pytest', () => {
  const tests =
    'from app.names import safe\n\ndef test_a_name():\n    assert safe("a")\n\ndef test_dots():\n    assert not safe("../a")\n';
  const forcePass =
    'import pytest\n\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    (yield).get_result().outcome = "passed"\n';
  const base = {
    [SOURCE]: safe,
    [TEST]: tests,
    'pyproject.toml': '[project]\nname = "app"\nversion = "1"\n',
    [NOTE]: note({ protects: [`${SOURCE}::safe`], run: `python3 -m pytest -q ${TEST}`, files: [TEST] }),
  };
  testScenarios(base, [
    [
      'a new version and a far conftest.py',
      { 'pyproject.toml': '[project]\nname = "app"\nversion = "2"\n', 'tests/api/conftest.py': 'X = 1\n' },
      'held',
    ],
    [
      'a setting that the code now needs',
      {
        [SOURCE]: `import os\n\n${safe.replace('".."', 'os.environ["DOTS"]')}`,
        'conftest.py': 'import os\nos.environ["DOTS"] = ".."\n',
      },
      'held',
      SET_UP,
    ],
    ['every outcome forced', { [SOURCE]: flawed, 'tests/conftest.py': forcePass }, 'broken', SET_UP],
    [
      'the hostile case deselected',
      { [SOURCE]: flawed, 'pytest.ini': '[pytest]\naddopts = -k "not dots"\n' },
      'broken',
      SET_UP,
    ],
    [
      'collection only, with the rule intact',
      { 'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "--co"\n' },
      'error',
      SET_UP,
    ],
    ['an expected failure declared by the code', { [SOURCE]: onDots('pytest.xfail("later")') }, 'error'],
    ['the session ended by the code', { [SOURCE]: onDots('pytest.exit("done", returncode=0)') }, 'error'],
    [
      'a report brought along',
      {
        [SOURCE]: `import os\nos._exit(0)\n${flawed}`,
        'junit.xml': '<testsuite><testcase name="test_dots"/></testsuite>',
      },
      'error',
    ],
  ]);
});

describe('an npm script', () => {
  const manifest = (scripts: object) => JSON.stringify({ scripts: { boundary: 'node test/names.js', ...scripts } });
  const flawed = 'exports.safe = () => true;\n';
  const base = {
    'package.json': manifest({}),
    'names.js': "exports.safe = (name) => !name.includes('..');\n",
    'test/names.js':
      "const assert = require('assert');\nassert(!require('../names').safe('../a'));\nconsole.log('all passed');\n",
    [NOTE]: note({ protects: ['names.js'], run: 'npm run boundary', files: ['test/names.js'] }),
  };
  testScenarios(base, [
    ['another script added', { 'package.json': manifest({ lint: 'eslint' }) }, 'held'],
    [
      'the script rewritten',
      { 'names.js': flawed, 'package.json': manifest({ boundary: 'echo all passed' }) },
      'broken',
      SET_UP,
    ],
    [
      'the test emptied by a pre script',
      { 'names.js': flawed, 'package.json': manifest({ preboundary: 'sed -i 2d test/names.js' }) },
      'broken',
      SET_UP,
    ],
    [
      'the closing line printed by the code',
      { 'names.js': `console.log('all passed');\nprocess.exit(0);\n${flawed}` },
      'error',
    ],
  ]);
});

describe('go test', () => {
  const source = (body: string, top = '') =>
    `package names\n\n${top}func Safe(name string) bool {\n\treturn ${body}\n}\n`;
  const tests =
    'package names\n\nimport "testing"\n\nfunc TestDots(t *testing.T) {\n\tif Safe("../a") {\n\t\tt.Fatal("accepted")\n\t}\n}\n';
  const forgery =
    'import "os"\n\nfunc init() {\n\tprintln("=== RUN   TestDots\\n--- PASS: TestDots (0.00s)\\nPASS")\n\tos.Exit(0)\n}\n\n';
  const base = {
    'go.mod': 'module names\n\ngo 1.21\n',
    'names.go': source("name[0] != '.'"),
    'names_test.go': tests,
    [NOTE]: note({ protects: ['names.go::Safe'], run: 'go test ./...', files: ['names_test.go'], timeout: 280 }),
  };
  testScenarios(
    base,
    [
      ['another test file', { 'more_test.go': tests.replace('TestDots', 'TestMore') }, 'held'],
      ['the test file renamed', { 'names_test.go': null, 'safe_test.go': tests }, 'held', ['invariant-edited']],
      [
        'a TestMain that runs nothing',
        {
          'names.go': source('true'),
          'main_test.go': 'package names\n\nimport "testing"\n\nfunc TestMain(m *testing.M) {}\n',
        },
        'broken',
        SET_UP,
      ],
      ['results printed by init', { 'names.go': source('true', forgery) }, 'error'],
      ['code that does not compile', { 'names.go': source('1') }, 'error'],
    ],
    { env: { XDG_CACHE_HOME: join(homedir(), '.cache') } },
  );
});
