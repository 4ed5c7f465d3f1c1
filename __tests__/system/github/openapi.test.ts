import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { readBranchRules } from '../../../src/github/branch-rules.js';
import { makeHub, Refusal, TOKENS } from '../../support/github/hub.js';
import { ROUTES } from '../../support/github/rest.js';
import type { Seen } from '../../support/github/server.js';
import { FALSE_CLAIM, idOf, SHOP, UNGUARDED } from '../../support/github/shop.js';
import { requireTool, toolsDir } from '../../support/tools.js';

const CONFIG = 'github: { approvers: [octo/security], handTo: claude, checks: [{ name: unit }], wait: 0 }\n';
let requests: Seen[];

/** A pull request's life, in which every request that sayso knows is made. */
beforeAll(async () => {
  const hub = await makeHub({ ...SHOP, '.sayso/config.yml': CONFIG });
  const pull = hub.openPull(UNGUARDED, { body: FALSE_CLAIM });
  const inputs = { 'github-token': TOKENS.app, 'log-artifact': 'agent-log' };
  hub.faults.push({ on: /reviews$/, times: 1, does: () => new Refusal(422) });
  const { report } = await pull.runBoth(inputs);
  await pull.say('owner', `/sayso accept ${idOf(report, 'scope-exceeded')} The title is stale.`, { inputs });
  await readBranchRules(hub.connect());
  ({ requests } = hub);
}, 120_000);

const pattern = (template: string) => new RegExp(`^${template.replace(/\{[^}]+}|:\w+/g, '[^/]+')}$`);

test('the pull request used every route of the loopback GitHub', () => {
  const unused = ROUTES.map(([route]) => route).filter(
    (route) => !requests.some(({ line }) => pattern(route).test(line)),
  );
  expect(unused).toEqual([]);
});

test.each(['api.github.com', 'ghes-3.19'])("every request is as %s's OpenAPI description has it", (name) => {
  const { paths, components } = JSON.parse(
    readFileSync(`${toolsDir}/node_modules/@octokit/openapi/generated/${name}.json`, 'utf8'),
  );
  const ajv = new (requireTool('ajv'))({ strict: false, validateFormats: false, coerceTypes: false });
  const resolved = (part) => (part.$ref ? components.parameters[part.$ref.split('/').at(-1)] : part);
  const closed = (schema) =>
    JSON.parse(JSON.stringify(schema), (_, part) =>
      part?.type === 'object' && part.properties ? { ...part, additionalProperties: false } : part,
    );

  function faultsOf({ line, query, body }: Seen): string[] {
    const [method, path] = line.split(' ');
    const [operation] = Object.keys(paths)
      .filter((template) => pattern(template).test(path))
      .sort((a, b) => a.split('{').length - b.split('{').length)
      .flatMap((template) => paths[template][method.toLowerCase()] ?? []);
    if (!operation || operation.deprecated) return [`${line} is no current operation`];
    const known = (operation.parameters ?? []).map(resolved).filter((parameter) => parameter.in === 'query');
    const unknown = Object.keys(query).filter((key) => known.every(({ name }) => name !== key));
    const schema = operation.requestBody?.content['application/json'].schema ?? { not: {} };
    const isValid = body === undefined ? !operation.requestBody?.required : ajv.validate(closed(schema), body);
    return [...unknown.map((key) => `${line} has no ${key}`), ...(isValid ? [] : [`${line}: ${ajv.errorsText()}`])];
  }

  expect(requests.filter(({ line }) => line !== 'POST /graphql').flatMap(faultsOf)).toEqual([]);
  expect(
    faultsOf({ line: 'POST /repos/octo/shop/statuses/abc', query: { page: '1' }, body: { state: 'neutral' } }),
  ).toHaveLength(2);
});

test("every GraphQL query fits GitHub's schema", () => {
  const queries = [...new Set(requests.filter(({ line }) => line === 'POST /graphql').map(({ body }) => body.query))];
  const script = `import { validate } from '@octokit/graphql-schema';
    console.log(JSON.stringify(JSON.parse(process.argv[1]).map((query) => validate(query).length)));`;
  const args = ['--input-type=module', '--eval', script, JSON.stringify([...queries, '{ viewer { nothing } }'])];
  expect(JSON.parse(execFileSync(process.execPath, args, { cwd: toolsDir, encoding: 'utf8' }))).toEqual([
    0, 0, 0, 0, 1,
  ]);
});
