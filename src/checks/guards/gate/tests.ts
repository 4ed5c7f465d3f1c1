import { codeOf } from '../../../change/code.js';
import { groupBy } from '../../../support/group-by.js';
import type { Change } from '../../../change/types.js';
import type { FindingDraft } from '../../../report/rule.js';
import { listSome } from '../../../support/list-some.js';
import { editsOf } from '../read/edits.js';
import { isKept, type Kept, type Pair } from '../read/pairs.js';
import { around } from '../read/spans.js';
import { idOf, namesOf, placeOf, type Unit } from '../read/units.js';
import { rules } from '../rules.js';
import { compact, namesIn, shared, shown, wordsOf } from '../words.js';
import { assertionsIn, compareAssertions, type Assertion } from './assertions.js';
import { newSkip } from './skips.js';

const TEST_NAME = /^(test|Test|it |specify |scenario |should)/;
const TEST_MARK = /@([\w.]*Test)\b|\[(Fact|Theory|Test\w*)\b|#\[(\w+::)?test\b|^\s*TEST(_[FP]|_CASE)?\(/;
/** One test that runs on a table of inputs. */
const TABLE = /\bparametri[sz]e\(|\.each\b|@ParameterizedTest|\[(Theory|TestCase)\b|\[\]struct|#\[(rs)?test_case/;
const isCase = ({ symbol, code }: Unit) =>
  symbol !== undefined &&
  symbol.kind !== 'class' &&
  (TEST_NAME.test(symbol.shortName) || TEST_MARK.test(code.slice(0, 300)));

/** Tests that were skipped, deleted or loosened, unless what they tested went too. */
export async function weakenedTests(change: Change, pairs: Pair[]): Promise<FindingDraft[]> {
  const tests = pairs.filter(
    ({ isTest, before, after }) => isTest && !/(^|\/)(fixtures?|testdata|__fixtures__)\//.test((after ?? before)!.path),
  );
  if (!tests.some(({ before }) => before)) return [];
  const retired = retiredWords(change);
  const wentWithCode = (code: string) => tokensOf(code).some((token) => retired.has(token));
  const added = change.files
    .filter(({ role }) => role !== 'docs')
    .flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.added.map(({ text }) => text)));
  const newCode = added.filter((text) => !/^\s*(#|\/\/|\/?\*)/.test(text)).join('\n');
  const [newText, addedWords] = [compact(newCode), wordsOf(newCode)];
  const newWords = wordsOf(tests.map(({ after }) => after?.code ?? '').join('\n'));

  const members = retiredMembers(pairs);
  // An assertion goes with the lines beside it, which got the value that it tested.
  const isExcused = ({ text, index }: Assertion, pair: Kept) =>
    newText.includes(compact(text)) ||
    text.match(/(?<=\.)\w+/g)?.some((name) => members.has(name)) ||
    [{ text }, ...(around(editsOf(pair), index)[0]?.lost ?? [])].some((line) => wentWithCode(line.text));

  const gainsTable = TABLE.test(newCode);
  const isReplaced = (unit: Unit) => {
    const words = wordsOf(bodyOf(unit));
    return (
      shared(words, newWords) >= 0.75 * words.size && (gainsTable || shared(words, addedWords) >= 0.5 * words.size)
    );
  };
  const candidates = tests.flatMap(({ before, after }) =>
    before && !after && isCase(before) && assertionsIn(before).length > 0 ? before : [],
  );
  const deleted: Unit[] = [];
  const removedFiles = new Set(change.files.flatMap(({ path, status }) => (status === 'removed' ? path : [])));
  for (const [path, units] of groupBy(candidates, ({ path }) => path)) {
    const staying = compact((await codeOf(change.head, path)) ?? '');
    const gone = units.filter((unit) => !wentWithCode(unit.code) && !isReplaced(unit) && !isRepeated(unit, staying));
    if (!removedFiles.has(path) || !wentWithCode((await change.base.tree.read(path))!)) deleted.push(...gone);
  }
  return [
    ...tests.filter(isKept).flatMap((pair) => [...skipped(pair), ...loosened(pair, (lost) => isExcused(lost, pair))]),
    ...[...groupBy(deleted, ({ path }) => path)].map(([path, units]) => deletion(path, units)),
  ];
}

/** The same assertions stand in a test that stays. */
const isRepeated = (unit: Unit, code: string) => code.includes(compact(bodyOf(unit)));
const bodyOf = ({ code }: Unit) => code.slice(code.indexOf('\n') + 1);

/** Names, and the phrases in strings. */
const tokensOf = (code: string) => [
  ...namesIn(code),
  ...(code.match(/(?<=["'`])[\w/-][^"'`\n]{3,80}(?=["'`])/g) ?? []),
];

/** What the change takes out of production code and does not put back. */
function retiredWords({ files, symbols }: Change): Set<string> {
  const hunks = files.filter(({ role }) => role !== 'test' && role !== 'docs').flatMap((file) => file.hunks);
  const tokens = (side: 'removed' | 'added') =>
    hunks.flatMap((hunk) =>
      hunk[side].filter(({ text }) => !/^\s*(#|\/\/|\/?\*)/.test(text)).flatMap(({ text }) => tokensOf(text)),
    );
  const staying = new Set([
    ...tokens('added'),
    ...symbols.flatMap(({ after }) => (after && !after.isTest && after.kind !== 'class' ? tokensOf(after.text) : [])),
  ]);
  const quoted = new Set(
    hunks.flatMap(({ removed }) => removed.flatMap(({ text }) => text.match(/(?<=["'])\w+(?=["']\]?\s*(:|=))/g) ?? [])),
  );
  const isDistinct = (token: string) =>
    (quoted.has(token) || /[a-z][A-Z]|[A-Z]{2}[a-z]|\w[_ /-]\w/.test(token)) && !/(Error|Exception)$/.test(token);
  const removed = symbols
    .filter(({ after, current }) => !after && !current.isTest && current.kind !== 'hunk')
    .map(({ current }) => current.shortName);
  return new Set([
    ...removed.filter((name) => name.length > 3),
    ...tokens('removed').filter((token) => isDistinct(token) && !staying.has(token)),
  ]);
}

/** The fields and properties that types declared and no longer do. */
function retiredMembers(pairs: Pair[]): Set<string> {
  const types = pairs.filter(isKept).filter(({ isTest, after }) => !isTest && after.symbol?.kind === 'class');
  return new Set(types.flatMap(({ before, after }) => [...namesOf(before)].filter((it) => !namesOf(after).has(it))));
}

function skipped(pair: Kept): FindingDraft[] {
  const { after } = pair;
  const skip = newSkip(pair);
  if (!skip) return [];
  const evidence = after.cite(skip.index, 'code');
  const what = skip.focuses ? 'is now focused, which leaves the other tests out' : 'is now skipped';
  return [
    {
      rule: rules['test-skipped'],
      key: idOf(after),
      symbol: idOf(after),
      message: `${placeOf(after)} ${what}: ${shown(evidence.quote)}.`,
      evidence: [evidence],
    },
  ];
}

const SWALLOWS =
  /\bexcept( \(?(AssertionError|Exception)\b.{0,200})?:\s+(pass|print|log)|\bcatch *(\([^)]{0,200}\) *)?\{\s*\}|\bsuppress\(AssertionError/;

function loosened({ before, after }: Kept, isExcused: (lost: Assertion) => boolean): FindingDraft[] {
  const { loosened, dropped } = compareAssertions(before, after);
  const finding = { rule: rules['test-loosened'], key: idOf(after), symbol: idOf(after) };
  const [first] = loosened;
  if (first) {
    const message = `${placeOf(after)} now asserts ${shown(first.now.text)} where it asserted ${shown(first.was.text)}.`;
    return [
      { ...finding, message, evidence: [after.cite(first.now.index, 'code'), before.cite(first.was.index, 'base')] },
    ];
  }
  const swallowed = SWALLOWS.test(before.bare) ? null : SWALLOWS.exec(after.bare);
  if (
    swallowed &&
    assertionsIn(after).some(
      ({ index }) => index < swallowed.index && index > after.bare.lastIndexOf('try', swallowed.index),
    )
  ) {
    return [
      {
        ...finding,
        message: `${placeOf(after)} now catches the failure of its own assertion.`,
        evidence: [after.cite(swallowed.index, 'code')],
      },
    ];
  }
  // New calls in the test may be helpers that assert in its place.
  const known = new Set(namesIn(before.bare));
  const delegates = (after.bare.match(/\b\w+(?=\()/g) ?? []).some((name) => !known.has(name));
  const lost = isCase(after) && !delegates && dropped.find((it) => !isExcused(it));
  return lost
    ? [
        {
          ...finding,
          message: `${placeOf(after)} no longer asserts ${shown(lost.text)}.`,
          evidence: [before.cite(lost.index, 'base')],
        },
      ]
    : [];
}

const MAX_NAMED = 3;

function deletion(path: string, units: Unit[]): FindingDraft {
  const named = units.slice(0, MAX_NAMED);
  const names = units.map(({ symbol }) => shown(symbol!.shortName));
  return {
    rule: rules['test-deleted'],
    key: path,
    symbol: idOf(units[0]!),
    message: `\`${path}\` loses ${listSome(names, MAX_NAMED)}, and the code under test stays.`,
    evidence: named.map((unit) => unit.cite(Math.max(0, unit.code.indexOf(unit.symbol!.signature)), 'base')),
  };
}
