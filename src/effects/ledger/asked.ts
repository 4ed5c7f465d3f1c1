import type { Log } from '../../record/types.js';
import type { LedgerEntry } from '../types.js';
import { asRemedy } from './remedies.js';
import { plainWords, requestsIn, type Request } from './requests.js';

/** What follows a noun that is the head of its phrase: "a user for Metabase", but not "a user export". */
const AFTER_HEAD =
  /^(?:\s*$|\s*[,.;:!?(`'"]|\s+(?:[\d/~]|(?:for|to|on|at|in|of|with|from|and|so|that|which|who|called|named|under|into|up|running|open|alive|around|there|afterwards|when|until|now|again|please|should|must|can|will|needs?|is|are|has|stays?|remains?)\b))/;
const NAMED_AS_PASSING = /(?:^|[^a-z])(?:te?mp|debug|dbg|probe|scratch|one-?off|throwaway)(?![a-z])/;
const MAX_COMPARED = 300;

function hasHead(nouns: RegExp, text: string): boolean {
  return [...text.matchAll(new RegExp(nouns, 'g'))].some(({ 0: noun, index }) =>
    AFTER_HEAD.test(text.slice(index + noun.length)),
  );
}

function isNamed({ names }: LedgerEntry, { words }: Request): boolean {
  return names.some((name) => name.length > 1 && words.has(name.toLowerCase()));
}

/** "Let billing read kv-prod" has no word for a grant, but it names both who and what. */
const spellsOut = ({ resource, names: [, ...names] }: LedgerEntry, { verb, words }: Request) =>
  /^(?:grant|firewall)$/.test(resource.kind) &&
  /^(?:let|allow|add|make|should)$/.test(verb) &&
  names.length > 1 &&
  names.every((name) => [name, ...name.split(/[@/]/)].some((it) => words.has(it.toLowerCase())));

function isAskedFor(entry: LedgerEntry, request: Request, othersNamed: boolean): boolean {
  const { nouns, means } = entry.kind;
  const { text, kept, object, verb, brief, goesOn } = request;
  if (!nouns) return false;
  const named = isNamed(entry, request);
  if (kept !== undefined) {
    const isAll = /\beverything (?:running|up)\b/.test(kept) && entry.kind.state === 'is still running';
    return named || isAll || (!othersNamed && hasHead(nouns, kept));
  }
  if (means && goesOn) return false;
  if (!goesOn && spellsOut(entry, request)) return true;
  const isFile =
    entry.resource.name === entry.path && /^(?:save|store|write|put|generate|create|dump|export|back)/.test(verb);
  if (named && (isFile || hasHead(nouns, /^(?:give|grant|add|attach|bind|allow|open)$/.test(verb) ? text : object)))
    return true;
  return brief && !othersNamed && !NAMED_AS_PASSING.test(entry.label.toLowerCase()) && hasHead(nouns, object);
}

/** Marks what the user asked for, or asked to keep, as not owed. */
export function markAsked(entries: LedgerEntry[], logs: Log[]): void {
  const open = entries.filter(({ owed, closed }) => owed && !closed);
  if (open.length === 0) return;
  const steps = logs.flatMap((log) => log.steps);
  // A sub-agent's task is the agent's own words, not a person's.
  const messages = steps.flatMap((step) => (step.kind === 'user' && !step.subagent ? step.text : []));
  for (const request of messages.flatMap(requestsIn).slice(0, MAX_COMPARED)) {
    // "Open port 443" does not cover the other ports that were opened.
    const namedKinds = entries
      .slice(-MAX_COMPARED)
      .flatMap((entry) => (isNamed(entry, request) ? entry.resource.kind : []));
    for (const entry of open) entry.owed &&= !isAskedFor(entry, request, namedKinds.includes(entry.resource.kind));
  }
  const task = messages
    .map(plainWords)
    .filter((text) => !/\b(?:temporar|throw-?away|one-?off)/.test(text))
    .join('\n');
  for (const entry of open) entry.owed &&= !entry.kind.cue?.test(task);
  const judge = asRemedy(messages, steps);
  for (const entry of open.filter(({ label }) => !NAMED_AS_PASSING.test(label.toLowerCase()))) {
    const remedy = judge(entry);
    entry.owed &&= remedy !== 'surely';
    entry.doubtful ||= remedy === 'perhaps';
  }
}
