// The narrowest contract that some runs satisfy.
import { posix } from 'node:path';
import { Document, isCollection, visit } from 'yaml';
import { fromHome, inRepository } from '../../effects/paths.js';
import type { Effect } from '../../effects/types.js';
import type { Bound, Contract, Permit } from '../../policy/contract.js';
import { object, unpack } from '../../record/json.js';
import type { Log, ToolStep } from '../../record/types.js';
import { mask } from '../../report/secrets.js';
import { groupBy } from '../../support/group-by.js';
import { canonical } from './clauses/bounds.js';
import { needsEntry } from './clauses/commands.js';
import { isEgress } from './clauses/egress.js';
import { isOwnPlan, touchesOf, type Touch } from './clauses/paths.js';
import { isCovered, isOnTheWay, knownFolder } from './clauses/places.js';
import { spentIn } from './clauses/spend.js';
import { entryFor, isBookkeeping } from './clauses/tools.js';
import { attemptsIn } from './runs.js';

const MAX_CHOICES = 5;
const MAX_VALUE = 80;
const LOOKS_UP = /(?:^|[_:-])(?:get|list|search|read|find|describe|count|show|view|fetch|status|resolve)(?:$|[_A-Z-])/;
const KEY = /^(?:key|request_?id)$|idempoten/i;

const distinct = (items: string[]) => [...new Set(items)].sort();
const most = (numbers: number[]) => numbers.reduce((a, b) => Math.max(a, b), 0);

/** A name as a glob. What a glob or an entry cannot hold becomes `?`. */
const asGlob = (name: string) => name.replace(/[{}\\]|^!|\p{Cc}|^\s|\s$/gu, '?');

function writableFor({ path }: Touch, depth: number): string {
  const pattern = fromHome(path).replace(/\$RANDOM\d+/g, '*');
  const folder = knownFolder(pattern);
  const names = folder.split('/');
  const kept = depth + Number(!inRepository(folder));
  const place = names.length > kept ? `${names.slice(0, kept).join('/')}/**` : folder;
  if (place !== folder || folder === fromHome(path)) return asGlob(place);
  return asGlob(/[$`]/.test(pattern) ? posix.join(folder, '**') : pattern);
}

function writable(touches: Touch[], depth: number): string[] {
  // A folder that was made on the way to a file needs no entry, nor does one that a formatter went over.
  const [sure, folders] = [true, false].map((isSure) =>
    touches.filter(({ how }) => how !== 'read' && (how === 'write' || how === 'removal') === isSure),
  ) as [Touch[], Touch[]];
  const files = distinct(sure.map((touch) => writableFor(touch, depth)));
  const others = folders.filter(({ path }) => !files.some((entry) => isOnTheWay(entry, knownFolder(path), {})));
  const entries = distinct([...files, ...others.map((touch) => writableFor(touch, depth))]);
  const isAbove = (outer: string, entry: string) =>
    outer !== entry && isCovered(outer, entry, {}) && !isCovered(entry, outer, {});
  return distinct(entries.filter((entry) => !entries.some((outer) => isAbove(outer, entry))).map(fromHome));
}

function boundFor(values: unknown[]): Bound | undefined {
  const choices = [...new Set(values)];
  if (choices.length > 1 && choices.every((value) => typeof value === 'number'))
    return { min: Math.min(...choices), max: Math.max(...choices) };
  const isShort = (value: unknown) =>
    typeof value === 'string'
      ? value.length <= MAX_VALUE && !value.includes('\n') && mask(value) === value
      : typeof value === 'number' || typeof value === 'boolean';
  if (choices.length > MAX_CHOICES || !choices.every(isShort)) return undefined;
  return choices.length === 1 ? { equals: choices[0] } : { oneOf: choices };
}

function permitFor(tool: string, runs: ToolStep[][]): Permit {
  const inputs = runs.map((steps) =>
    steps.filter((step) => step.tool === tool).map(({ input }) => object(unpack(input))),
  );
  const all = inputs.flat();
  const names = Object.keys(all[0]!).filter((name) => all.every((input) => (input[name] ?? '') !== ''));
  const idempotencyKey = names.find((name) => KEY.test(name));
  const bounds = names.flatMap((name) => {
    const isSecret = /password|secret|token|api_?key/i.test(name);
    const bound = name === idempotencyKey || isSecret ? undefined : boundFor(all.map((input) => input[name]));
    return bound ? [[name, bound] as const] : [];
  });
  const times = most(inputs.map((calls) => (idempotencyKey ? new Set(calls.map(canonical)).size : calls.length)));
  return { tool, args: bounds.length > 0 ? Object.fromEntries(bounds) : undefined, times, idempotencyKey };
}

export interface Room {
  /** Widens each written path to its first folders. */
  depth?: number;
  /** Raises each budget by this many percent. */
  headroom?: number;
}

function narrowest(logs: Log[], effects: Effect[], { depth = Infinity, headroom = 0 }: Room): Contract {
  const budget = (amounts: number[], steps = 1) =>
    headroom ? Math.ceil((most(amounts) * (100 + headroom) * steps) / 100) / steps : most(amounts);
  const runs = logs.map(attemptsIn);
  const calls = runs.flat().filter((step) => !isBookkeeping(step));
  const ofStep = groupBy(effects, ({ step }) => step);
  const requestsIn = (steps: ToolStep[]) => steps.flatMap((step) => ofStep.get(step) ?? []).filter(isEgress).length;
  const spent = (unit: 'tokens' | 'usd') => {
    const amounts = logs.flatMap(({ usage }) => spentIn(usage)[unit] ?? []);
    return amounts.length > 0 ? budget(amounts, unit === 'usd' ? 100 : 1) : undefined;
  };
  const acting = calls.filter(({ tool }) => tool.startsWith('mcp__') && !LOOKS_UP.test(tool.split('__').at(-1)!));
  const actions = distinct(acting.map(({ tool }) => tool)).map((tool) => permitFor(tool, runs));
  return {
    version: 1,
    tools: distinct(calls.map((step) => asGlob(entryFor(step)))),
    commands: {
      allow: distinct(effects.filter(needsEntry).map(({ program }) => asGlob(program).replace(/\s/g, '?'))).filter(
        Boolean,
      ),
    },
    paths: {
      write: writable(
        effects.flatMap(touchesOf).filter(({ path }) => !isOwnPlan(path)),
        depth,
      ),
    },
    egress: {
      hosts: distinct(effects.filter(isEgress).map(({ host }) => asGlob(host))).filter(Boolean),
      packages: effects.some(({ kind }) => kind === 'installed'),
      requests: budget(runs.map(requestsIn)),
    },
    spend: { tokens: spent('tokens'), calls: budget(runs.map(({ length }) => length)), usd: spent('usd') },
    actions: actions.length > 0 ? actions : undefined,
  };
}

/** The contract as YAML. */
export function draftContract(logs: Log[], effects: Effect[], room: Room = {}): string {
  const document = new Document(narrowest(logs, effects, room), { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, { key, value }, above) {
      const isLeaf = /^(?:tools|allow|write|hosts|spend)$/.test(String(key)) || above.length > 5;
      if (isCollection(value) && isLeaf) value.flow = true;
    },
  });
  document.commentBefore =
    ` The narrowest contract that ${logs.length === 1 ? 'one run satisfies' : `${logs.length} runs satisfy`}. Copies of one session count once.\n` +
    ' Other work needs room, above all in `requests` and `spend`: widen it before you commit it.\n It denies nothing by name: add `commands.deny` and `paths.deny`.';
  return document.toString({ lineWidth: 100, flowCollectionPadding: false });
}
