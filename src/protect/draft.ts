import { lstatSync } from 'node:fs';
import { extname, join } from 'node:path';
import * as z from 'zod';
import prompt from '../../prompts/protect.md';
import { roleOf } from '../change/roles.js';
import { testCommand } from '../checks/boundary/command.js';
import type { Proposal } from '../checks/boundary/proposal.js';
import { InputError } from '../errors.js';
import { commitAside } from '../git/range.js';
import { Tree } from '../git/tree.js';
import { protectedPlace } from '../policy/protects.js';
import type { Finding } from '../report/schema.js';
import type { Reviewer, Section } from '../reviewer/types.js';
import { Refusal, type Fix } from './fix.js';
import { protectedEntries, type Wish } from './note.js';
import { proveWish, type Proved } from './protect.js';

const Draft = z.object({
  id: z.string(),
  invariant: z.string(),
  reason: z.string(),
  testPath: z.string(),
  test: z.string(),
});

const SECTION_LENGTH = 8000;

export interface Drafting {
  reviewer: Reviewer;
  /** What the user gave, which the draft does not replace. */
  given: Partial<Wish>;
  proposal: Proposal;
  finding?: Finding;
  progress: (message: string) => void;
}

/** Has the model draft what the user left out, and proves it. A drafted test gets one retry, with the refusal. */
export async function proveDraft(fix: Fix, drafting: Drafting): Promise<Proved> {
  const { reviewer, given, proposal, finding, progress } = drafting;
  const protects =
    (given.protects && (await protectedEntries(given.protects, fix))) ??
    (finding?.symbol && !finding.symbol.includes('(') ? [finding.symbol] : proposal.protects);
  const files = given.files ?? proposal.files;
  const data = await describe(fix, protects, files, finding);
  for (let attempt = 1; ; attempt++) {
    progress(`Asking ${reviewer.model} for a draft`);
    const answer = await reviewer.ask({ prompt, data, answer: Draft });
    if (!answer.ok) throw new InputError(answer.failure.cause, answer.failure.remedy);
    const { testPath, test, ...words } = answer.value;
    const wish = { ...words, protects, files, run: (await testCommand(files, fix.range.head)) ?? '', ...given };
    if (files.length > 0) return proveWish(wish, fix, progress);
    try {
      const withTest = await adding(fix, testPath, test);
      const run = given.run ?? (await testCommand([testPath], withTest.range.head));
      if (!run) throw new Refusal(`No known runner finds a test in ${testPath}.`, 'Give the command with --run.');
      const proved = await proveWish({ ...wish, files: [testPath], run }, withTest, progress);
      return { ...proved, test: { path: testPath, text: test } };
    } catch (error) {
      if (!(error instanceof Refusal) || attempt > 1) throw error;
      data.push(['The last attempt', `${testPath}\n${test}\n\n${error.message}\n${error.output}`]);
    }
  }
}

async function describe(
  { change, range }: Fix,
  protects: string[],
  files: string[],
  finding?: Finding,
): Promise<Section[]> {
  const places = protects.map((entry) => protectedPlace(entry).file);
  const symbols = change.symbols.filter(({ current }) => !current.isTest && places.includes(current.file));
  const [first = ''] = places;
  const example = (await range.head.list()).find(
    (path) => roleOf(path) === 'test' && extname(path) === extname(first) && !/__init__|conftest/.test(path),
  );
  const file = async (title: string, path: string): Promise<Section> => [
    `${title}: ${path}`,
    (await range.head.read(path)) ?? '',
  ];
  const sections: Section[] = [
    ...(finding
      ? [
          [
            'The finding',
            `${finding.message}\n${finding.evidence.map(({ quote }) => quote).join('\n')}`,
          ] satisfies Section,
        ]
      : []),
    ...symbols.flatMap(({ current, before, after }): Section[] => [
      [`Before the fix: ${current.id}`, before?.text ?? ''],
      [`After the fix: ${current.id}`, after?.text ?? ''],
    ]),
    ...(await Promise.all(files.map((path) => file("The fix's tests", path)))),
    ...(files.length === 0
      ? await Promise.all([
          file('The start of the file', first),
          ...(example ? [file('An example test', example)] : []),
        ])
      : []),
  ];
  return sections.map(([title, text]) => [title, text.slice(0, SECTION_LENGTH)]);
}

/** The fix with a drafted test in it. That runs beside the model's key, and so only in a working sandbox. */
async function adding({ range, change, policy }: Fix, path: string, text: string): Promise<Fix> {
  const { repository, head } = range;
  const steps = path
    .split('/')
    .map((_, index, parts) => lstatSync(join(repository.dir, ...parts.slice(0, index + 1)), { throwIfNoEntry: false }));
  if (
    !/^(\w[\w.-]*\/)*\w[\w.-]*$/.test(path) ||
    roleOf(path) !== 'test' ||
    steps.at(-1) ||
    steps.some((step) => step && !step.isDirectory())
  ) {
    throw new Refusal(
      `The model's test would go to "${path}", which is not a new test file.`,
      'Write the test yourself, and give it with --file.',
    );
  }
  const commit = await commitAside(repository, head.commit, async (env) => {
    const blob = await repository.run(['hash-object', '-w', '--stdin'], { input: text });
    await repository.run(['read-tree', head.commit], { env });
    await repository.run(['update-index', '--add', '--cacheinfo', `100644,${blob},${path}`], { env });
  });
  const config = { ...policy.config, boundary: { ...policy.config.boundary, sandbox: 'required' as const } };
  return { change, policy: { ...policy, config }, range: { ...range, head: new Tree(repository, commit) } };
}
