import { readFile, stat } from 'node:fs/promises';
import { unescape } from 'node:querystring';
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { InputError, messageOf } from '../../../errors.js';

const MAX_MEGABYTES = 200;

const Artifact = z.object({ uri: z.string().optional(), index: z.number().optional() });
const Location = z.object({
  physicalLocation: z
    .object({
      artifactLocation: Artifact.optional(),
      region: z.object({ startLine: z.number().optional() }).optional(),
    })
    .optional(),
});
const ThreadFlow = z.object({ locations: z.array(z.object({ location: Location.optional() })) });
const Result = z.object({
  ruleId: z.string().optional(),
  rule: z.object({ id: z.string().optional() }).optional(),
  kind: z.string().default('fail'),
  baselineState: z.string().optional(),
  message: z.object({ text: z.string().default('') }),
  locations: z.array(Location).default([]),
  codeFlows: z.array(z.object({ threadFlows: z.array(ThreadFlow) })).default([]),
  suppressions: z.array(z.object({ status: z.string().default('accepted') })).nullish(),
});
const Run = z.object({
  tool: z.object({ driver: z.object({ name: z.string() }) }),
  artifacts: z.array(z.object({ location: Artifact.optional() })).default([]),
  invocations: z.array(z.object({ executionSuccessful: z.boolean().optional() })).default([]),
  results: z.array(Result).nullish(),
});
const Sarif = z.object({ runs: z.array(Run) });

export interface Scan {
  tool: string;
  finished: boolean;
  /** Those that are live. The first place is the flagged one, and the others are its flow. */
  results: { rule: string; message: string; places: { path: string; line: number }[] }[];
}

export async function readSarif(path: string): Promise<Scan[]> {
  try {
    if ((await stat(path)).size > MAX_MEGABYTES * 1e6) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
    return Sarif.parse(JSON.parse(new TextDecoder().decode(await readFile(path)))).runs.map(toScan);
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const cause = issue ? `${toDotPath(issue.path)}: ${issue.message}` : messageOf(error);
    throw new InputError(
      `${path} cannot be read as SARIF: ${cause}.`,
      'Give --scanner a SARIF 2.1.0 file in UTF-8, such as that of `semgrep scan --sarif --output FILE`.',
    );
  }
}

function toScan({ tool, artifacts, invocations, results }: z.infer<typeof Run>): Scan {
  const placeOf = (location?: z.infer<typeof Location>) => {
    const { artifactLocation: artifact, region } = location?.physicalLocation ?? {};
    const uri = artifact?.uri ?? artifacts[artifact?.index ?? -1]?.location?.uri;
    if (!uri || !region?.startLine) return [];
    const path = unescape(uri.replace(/^file:\/*/, '/')).replaceAll('\\', '/');
    return [{ path: path.replace(/^\.\//, ''), line: region.startLine }];
  };
  return {
    tool: tool.driver.name,
    finished: invocations.every(({ executionSuccessful }) => executionSuccessful !== false),
    results: (results ?? []).filter(isLive).map(({ ruleId, rule, message, locations, codeFlows }) => {
      const flow = codeFlows[0]?.threadFlows[0]?.locations.map(({ location }) => location) ?? [];
      return {
        rule: ruleId ?? rule?.id ?? 'unnamed',
        // CodeQL links words to other places of the result, as `[a value](1)`.
        message: message.text.replace(/\[([^[\]]{1,200})\]\(\d+\)/g, '$1'),
        places: [locations[0], ...flow].flatMap(placeOf),
      };
    }),
  };
}

const isLive = ({ kind, baselineState, suppressions }: z.infer<typeof Result>) =>
  ['fail', 'open', 'review'].includes(kind) &&
  baselineState !== 'absent' &&
  !suppressions?.some(({ status }) => status === 'accepted');
