import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { saysoJson } from '../support/cli.js';
import { makeRepo, scratch } from '../support/repo.js';

const RULES = `rules:
  - id: shell-true
    languages: [python]
    severity: ERROR
    message: A shell runs this command.
    pattern: subprocess.run(..., shell=True)
`;
const OLD = 'import subprocess\n\n\ndef old(command):\n    return subprocess.run(command, shell=True)\n';
const NEW = `

def ping(host):
    return subprocess.run("ping " + host, shell=True)


def uptime():
    return subprocess.run("uptime", shell=True)  # nosemgrep
`;

test("of Semgrep's results, only the live one on changed code is listed", async () => {
  const { dir } = makeRepo({ 'app/año dos.py': OLD }, { 'app/año dos.py': OLD + NEW });
  const work = scratch({ 'rules.yml': RULES });
  const offline = ['--metrics', 'off', '--disable-version-check'];
  const output = ['--sarif', '--output', `${work}/scan.sarif`];
  execFileSync('semgrep', ['scan', '--config', `${work}/rules.yml`, ...offline, ...output], {
    cwd: dir,
    stdio: 'pipe',
  });
  const { findings } = await saysoJson(['review', '--base', 'main', '--scanner', `${work}/scan.sarif`], { cwd: dir });
  expect(findings.filter(({ rule }) => rule === 'scanner-warning')).toMatchObject([
    { severity: 'note', symbol: 'app/año dos.py::ping', evidence: [{ line: 9 }] },
  ]);
}, 180_000);
