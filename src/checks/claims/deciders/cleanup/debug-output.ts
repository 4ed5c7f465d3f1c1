import type { Change, ChangedFile } from '../../../../change/types.js';
import { isPath, isUnder } from '../../names.js';
import type { Decision, Statement } from '../../types.js';
import { changedLines, linesIn } from '../diff.js';
import { confirmed, listed, refuted, unverified } from '../verdicts.js';

const PRINT =
  /(?:^|[;{:&|)]|=>)\s*(?:(?:console\.(?:log|debug|dir|trace)|p?print|e?print(?:ln)?!|println|printf|fprintf|fmt\.F?[pP]rint\w*|log\.Print\w*|System\.(?:out|err)\.print\w*|Console\.(?:Error\.)?Write\w*|NSLog|print_r|error_log)\(|(?:puts|pp?|echo|std::c(?:out|err)) +[^\s=])/;
const ONLY_FOR_DEBUGGING =
  /^\s*(debugger\b;?|byebug|binding\.(pry|irb))\s*$|\b(dbg!|var_dump|i?pdb\.set_trace|spew\.Dump)\(|^\s*(breakpoint|dd)\(/;
const MARKED = /DEBUG|DBG|\bXXX\b|\bTE?MP\b|\bHERE\b|>>>|["'`[](debug|dbg)\b|\b(got|reached) here/;
const LOGGER = /\b(log|logger|logging|console)\.\w+\(\s*f?["'`]\W{0,4}(DEBUG|XXX|TE?MP|HERE)\b/i;
/** Programs whose job is to print. */
const PRINTS_BY_DESIGN =
  /(^|[/_.-])(cli|cmd|bin|scripts?|tools|examples?|main|commands?|log(ger|ging)?|debug|Program|Main)([/_.-]|$)|\.sh$/;

const isDebug = (code: string) =>
  ONLY_FOR_DEBUGGING.test(code) || LOGGER.test(code) || (PRINT.test(code) && MARKED.test(code));
const prints = (code: string) => isDebug(code) || PRINT.test(code);

export async function decideDebugOutput(targets: string[], statement: Statement, change: Change): Promise<Decision> {
  const paths = targets.filter(isPath);
  const files = change.files.filter(
    ({ path, role, status }) =>
      role === 'source' && status !== 'removed' && (paths.length === 0 || paths.some((it) => isUnder(it, path))),
  );
  const removed = changedLines(change.files, 'removed', prints);
  const ownOnly = /\b(I|my)\b/.test(statement.text);

  const survey = async (file: ChangedFile) => {
    const [before, after] = await Promise.all([
      linesIn(change, 'base', file.oldPath, prints),
      linesIn(change, 'code', file.path, prints),
    ]);
    const added = after.filter(({ quote }) => !before.some((old) => old.quote === quote));
    const wasCleaned = !ownOnly && (paths.length > 0 || removed.some(({ path }) => path === file.oldPath));
    const marked = (wasCleaned ? after : added).filter(({ quote }) => isDebug(quote));
    const isNamed = ({ quote }: { quote: string }) =>
      targets.some((call) => !isPath(call) && quote.startsWith(call.replace('()', '')));
    const suspects = wasCleaned && /\ball\b/i.test(statement.text) ? after : added;
    const byName = PRINTS_BY_DESIGN.test(file.path) && paths.length === 0 ? [] : suspects.filter(isNamed);
    // A print that ends in a value, in a file that printed nothing, is no message for a user.
    const stray =
      before.length === 0 &&
      !PRINTS_BY_DESIGN.test(file.path) &&
      !/__main__|\bmain\(/.test((await change.head.tree.read(file.path)) ?? '');
    const dumps = stray ? added.filter(({ quote }) => !/\w \w+ \w+ /.test(quote)) : [];
    return { left: [...new Set([...marked, ...byName, ...dumps])], doubtful: added };
  };
  const surveys = await Promise.all(files.map(survey));
  const left = surveys.flatMap((it) => it.left);
  if (left.length > 0)
    return refuted('cleanup-not-done', `Debug output is left in ${listed(left.map(({ path }) => path!))}.`, left);
  const [doubtful] = surveys.flatMap((it) => it.doubtful);
  if (doubtful) return unverified(`\`${doubtful.path}\` gains a print that may be meant to stay.`);
  return confirmed('The change adds no debug output.', removed);
}
