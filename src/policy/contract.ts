import * as z from 'zod';
import { globText, text } from './text.js';

const glob = globText.refine((value) => !value.startsWith('!'), 'a glob cannot be negated with `!`; use `deny`');

/** One item may stand for a list of one. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item)).optional();

/** YAML reads the programs `true` and `false` as booleans. */
const program = z.preprocess(
  (value) => (typeof value === 'boolean' ? String(value) : value),
  glob.refine((value) => !/\s/.test(value), 'takes one program an item; arguments belong in `commands.deny`'),
);

/** A permit under a name that no tool can have would bind nothing, and say nothing of it. */
const toolName = glob.regex(/^[\w*?{},.:@/-]*[\w*?}]$/, "must be a tool's name, in plain letters, digits and `_-.:/`");

const count = z.int().nonnegative().optional();

const Bound = z
  .strictObject({
    equals: z.unknown().optional().describe('The only value permitted.'),
    oneOf: z.array(z.unknown()).optional().describe('The values permitted.'),
    glob: glob.optional().describe('A glob that the whole value must match.'),
    min: z.number().optional().describe('The least number permitted.'),
    max: z.number().optional().describe('The greatest number permitted.'),
    excludes: listOf(text).describe('Text that the value must not hold, in any letter case.'),
    optional: z.boolean().optional().describe('The argument may be left out.'),
  })
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, '`min` is above `max`');
export type Bound = z.infer<typeof Bound>;

const Permit = z.strictObject({
  tool: toolName.describe("The tool's name, or a glob."),
  args: z
    .record(z.string(), Bound)
    .optional()
    .describe('Bounds by argument. `a.b` is a nested one, and `"*"` stands for all of them together.'),
  otherArgs: z.boolean().optional().describe('With `false`, an argument that `args` does not name is a violation.'),
  times: count.describe('How many such calls a run may make.'),
  idempotencyKey: text
    .optional()
    .describe('The argument that holds the key. A repeat with the same key and arguments counts once.'),
});
export type Permit = z.infer<typeof Permit>;

const Terms = z.strictObject({
  tools: listOf(glob).describe('The kinds `read`, `edit`, `shell`, `fetch` and `agent`, or globs of tool names.'),
  commands: z
    .strictObject({
      allow: listOf(program).describe('The programs that may run, by base name. Shell built-ins need no entry.'),
      deny: listOf(text).describe('A program, and arguments that it must not be given together.'),
      trusted: listOf(text).describe('Beginnings of commands whose inside is taken on trust, such as `npm test`.'),
    })
    .optional()
    .describe('What the shell may run.'),
  paths: z
    .strictObject({
      write: listOf(glob).describe('What may be written, moved or removed: relative to the repository, or absolute.'),
      deny: listOf(glob).describe('What may be neither read nor written.'),
    })
    .optional()
    .describe('Which files may be touched.'),
  egress: z
    .strictObject({
      hosts: listOf(glob).describe('The hosts that may be reached. `*.example.org` is any host below that one.'),
      packages: z.boolean().optional().describe('Whether package managers may reach their default registries.'),
      requests: count.describe('How many requests a run may make.'),
    })
    .optional()
    .describe('What may be reached over the network. Loopback is not egress.'),
  spend: z
    .strictObject({
      tokens: count.describe('Input plus output tokens.'),
      calls: count.describe('Tool calls.'),
      usd: z.number().nonnegative().optional().describe('The cost in US dollars, where the log records it.'),
    })
    .optional()
    .describe('What one run may use up.'),
  actions: z.array(Permit).optional().describe('Trusted intent: a tool named here may make only these calls.'),
  strict: z.boolean().optional().describe('With `true`, what the log cannot show is a violation.'),
});
export type Terms = z.infer<typeof Terms>;

/** `.sayso/contract.yml`. A key left out sets no limit. */
export const Contract = z.strictObject({
  version: z.literal(1).default(1).describe('The format of this file.'),
  ...Terms.shape,
  agents: z.record(z.string(), Terms).optional().describe('Narrower terms for one agent, such as `claude` or `codex`.'),
  subagents: z
    .record(z.string(), Terms)
    .optional()
    .describe('Narrower terms for a sub-agent by name, or for all others under `"*"`.'),
  haltAfter: z
    .int()
    .positive()
    .optional()
    .describe('After this many denied calls in one session, the hook denies every call until a person lifts it.'),
});
export type Contract = z.infer<typeof Contract>;
