import { memoize } from '../../../support/memoize.js';
import { Lines } from '../../../change/syntax/lines.js';
import type { ChangedFile, DiffLine } from '../../../change/types.js';
import type { FindingDraft } from '../../../report/rule.js';
import { uniqueBy } from '../../../support/unique-by.js';
import type { Pair } from '../read/pairs.js';
import { isProduction, isTemplate } from '../read/templates.js';
import { idOf, placeOf } from '../read/units.js';
import { rules } from '../rules.js';
import { compact, missingFrom, namesIn, shown } from '../words.js';
import { spelledOut, type Text } from './aliases.js';
import type { Form } from './form.js';
import { INJECTION } from './injection.js';
import { TRUST } from './trust.js';

const FORMS = [...INJECTION, ...TRUST];
const SETTINGS =
  /\.(ya?ml|toml|ini|cfg|conf|properties|env|tf)$|(^|\/)(Dockerfile|\.env(\.prod\w*)?|\.npmrc|appsettings\.json)$/;

interface Comparison {
  before?: Text;
  after?: Text;
  place: string;
  id: string;
}

const everywhere = memoize((pattern: RegExp) => new RegExp(pattern, `${pattern.flags}g`));

function matches(text: Text | undefined, pattern: RegExp, { inStrings }: Form): { index: number; line: string }[] {
  if (!text) return [];
  return [...text.code.matchAll(everywhere(pattern))]
    .filter(({ index }) => inStrings || text.bare[index] === text.code[index])
    .map(({ index }) => ({ index, line: compact(text.cite(index, 'code').quote) }));
}

/** Safe forms that the change turns unsafe, in production code, templates and settings. */
export async function unsafeForms(pairs: Pair[], files: ChangedFile[]): Promise<FindingDraft[]> {
  const comparisons: Comparison[] = [
    ...(await Promise.all(
      pairs
        .filter(({ isTest }) => !isTest)
        .map(async ({ before, after }) => ({
          before: await spelledOut(before),
          after: await spelledOut(after),
          place: placeOf((after ?? before)!),
          id: idOf((after ?? before)!),
        })),
    )),
    ...files.filter((file) => isTemplate(file) || (isProduction(file) && SETTINGS.test(file.path))).map(changedLinesOf),
  ];
  const found = FORMS.flatMap((form) => findForm(form, comparisons));
  // Two forms can describe one edit.
  const place = ({ evidence: [first], remedy }: FindingDraft) => `${first!.path} ${first!.line} ${remedy}`;
  return uniqueBy(found, place);
}

function findForm(form: Form, comparisons: Comparison[]): FindingDraft[] {
  const { safe, unsafe, still, about, harm, remedy } = form;
  const changes = (pattern?: RegExp) =>
    comparisons.map(({ before, after }) => {
      const [old, next] = pattern ? [matches(before, pattern, form), matches(after, pattern, form)] : [[], []];
      const lineOf = ({ line }: { line: string }) => line;
      return {
        growth: next.length - old.length,
        lost: missingFrom(old, next, lineOf),
        gained: missingFrom(next, old, lineOf),
      };
    });
  // Most forms are nowhere in a change, and one search tells.
  const occurs = ({ before, after }: Comparison) =>
    after && (safe ? before && safe.test(before.code) : unsafe!.test(after.code));
  if (!comparisons.some(occurs)) return [];
  const safes = changes(safe);
  const unsafes = changes(unsafe);
  const total = (all: typeof safes) => all.reduce((sum, { growth }) => sum + growth, 0);
  // A form that only moved from one unit to another was already so on the base.
  if (safe ? total(safes) >= 0 && total(unsafes) <= 0 : total(unsafes) <= 0) return [];

  return comparisons.flatMap(({ before, after, place, id }, at) => {
    if (!after || (safe && safes[at]!.growth >= 0) || (about && !about.test(after.code))) return [];
    const [lost] = safes[at]!.lost;
    const kept = still && matches(after, still, form);
    const edited = kept && missingFrom(kept, matches(before, still, form), ({ line }) => line);
    const now = kept ? (edited![0] ?? kept[0]) : unsafes[at]!.growth > 0 ? unsafes[at]!.gained[0] : undefined;

    if (!now || (form.edited && !replacesLine(now.line, before, after))) return [];
    const evidence = [after.cite(now.index, 'code'), ...(lost ? [before!.cite(lost.index, 'base')] : [])];
    const change = kept ? `it had ${shown(evidence[1]!.quote)}` : shown(evidence[0]!.quote);
    const alias = namesIn(evidence[0]!.quote).find((name) => after.originals?.has(name));
    const meaning = alias && !kept ? `, where ${shown(alias)} is ${shown(after.originals!.get(alias)!)}` : '';
    return {
      rule: rules['unsafe-form'],
      key: `${id} ${harm}`,
      symbol: id,
      message: `${place} ${harm}: ${change}${meaning}.`,
      remedy,
      evidence,
    };
  });
}

/** Whether a line that is gone began as this one does. */
function replacesLine(line: string, before: Text | undefined, after: Text): boolean {
  const [start] = /^[^/"]*/.exec(line)!;
  const gone = missingFrom(before?.code.split('\n') ?? [], after.code.split('\n'), compact);
  return start.length > 3 && gone.some((it) => compact(it).startsWith(start));
}

/** A template or a settings file has no syntax tree, so its changed lines stand in for one. */
function changedLinesOf({ path, oldPath, hunks }: ChangedFile): Comparison {
  const textOf = (all: DiffLine[], path: string): Text => {
    const lines = all.filter(({ text }) => !/^\s*([#;]|\/\/|-? ?(description|name|message|pattern\S*):)/.test(text));
    const code = lines.map(({ text }) => text).join('\n');
    const index = new Lines(code);
    return {
      code,
      bare: code,
      cite: (at, source) => ({ source, path, line: lines[index.at(at) - 1]!.line, quote: index.quote(at) }),
    };
  };
  return {
    before: textOf(
      hunks.flatMap(({ removed }) => removed),
      oldPath,
    ),
    after: textOf(
      hunks.flatMap(({ added }) => added),
      path,
    ),
    place: `\`${path}\``,
    id: `${path}::(file)`,
  };
}
