// names.txt lists what programs and workflows may rely on. A line is added for each new name, and none is taken out.
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { catalogue } from '../../src/checks/catalogue.js';
import { contexts } from '../../src/github/statuses.js';
import * as library from '../../src/index.js';
import { formats } from '../../src/render/formats.js';
import { root, sayso } from '../support/cli.js';

const read = (path: string) => readFileSync(root + path, 'utf8');

async function commandsAndFlags() {
  const listed = async (args: string[]) => (await sayso([...args, '--help'])).stdout.match(/(?<=^ {2})\S+/gm);
  const withFlags = async (command: string) =>
    [[], ...(await listed([command]))].map((flag) => ['sayso', command].concat(flag).join(' '));
  return (await Promise.all((await listed([])).map(withFlags))).flat();
}

function fields({ properties = {}, items, anyOf = [], enum: values = [] }, path: string): string[] {
  return [
    ...values.map((value) => `${path} = ${value}`),
    ...Object.entries(properties).flatMap(([name, field]) => [`${path}.${name}`, ...fields(field, `${path}.${name}`)]),
    ...(items ? fields(items, `${path}[]`) : []),
    ...anyOf.flatMap((choice) => fields(choice, path)),
  ];
}

test('the public names are those on the list', async () => {
  const { inputs, outputs } = parse(read('action.yml'));
  const keys = { input: inputs, output: outputs, format: formats, export: library };
  const names = [
    ...(await commandsAndFlags()),
    ...Object.entries(keys).flatMap(([kind, named]) => Object.keys(named).map((name) => `${kind} ${name}`)),
    ...contexts().map((name) => `status ${name}`),
    ...catalogue.map(({ id }) => `rule ${id}`),
    ...fields(JSON.parse(read('schemas/report.json')), 'report'),
  ];
  const listed = read('__tests__/compatibility/names.txt').trim().split(/\r?\n/);
  expect({
    broken: listed.filter((name) => !names.includes(name)),
    notListedYet: names.filter((name) => !listed.includes(name)),
  }).toEqual({ broken: [], notListedYet: [] });
});
