import { readdirSync, readFileSync } from 'node:fs';
import { grammarPackages } from './grammars.js';

/** The licence of every package that has code in the bundle. `inputs` are the bundled files. */
export function thirdPartyNotices(inputs) {
  const bundled = inputs.flatMap(
    (path) => /node_modules\/.*(?=$)/.exec(path)?.[0].match(/^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const grammars = Object.values(grammarPackages).map((name) => `node_modules/${name}`);
  const notices = [...new Set([...bundled, ...grammars])].map(notice);
  return `sayso's bundle includes the packages below.\n\n${[...new Set(notices)].sort().join('\n\n')}\n`;
}

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.sort().map((file) => readFileSync(`${folder}/${file}`, 'utf8').replaceAll('\r\n', '\n').trim());
  return [`===== ${name} ${version} (${license}) =====`, ...texts].join('\n\n');
}
