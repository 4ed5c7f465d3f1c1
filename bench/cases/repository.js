import { execFileSync } from 'node:child_process';

const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;

const commit = (branch, message, files, parent = '') =>
  `commit refs/heads/${branch}\ncommitter case <case@example.com> 0 +0000\n${data(message)}${parent}` +
  files.map(({ file, text }) => (text === undefined ? `D ${file}\n` : `M 644 inline ${file}\n${data(text)}`)).join('');

/** Makes `dir` a repository with the base on `main` and the head on `change`. Nothing is checked out. */
export function writeRepository(dir, { base, head, message }) {
  execFileSync('git', ['init', '--quiet', '--template=', '--initial-branch=main', dir]);
  const input = commit('main', 'Start', base) + commit('change', message, head, 'from refs/heads/main\n');
  execFileSync('git', ['-C', dir, 'fast-import', '--quiet'], { input });
}
