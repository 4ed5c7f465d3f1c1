// Loading a module does not run its functions. This rewrites one so that loading it composes all of its patterns.
import ts from 'typescript';

export const lineOf = (node, at = node.getStart()) => node.getSourceFile().getLineAndCharacterOfPosition(at).line + 1;

const isNew = (node, classes) => node && ts.isNewExpression(node) && classes.test(node.expression.getText());
const isConstructor = (node) => isNew(node, /^RegExp$/);

/** A helper like `const anyOf = (…) => new RegExp(…)`. Its callers say what it composes. */
const isComposer = (node) => ts.isVariableDeclaration(node) && isNew(node.initializer?.body, /^RegExp$|Pattern$/);

export const isSharedComposer = (node) =>
  isComposer(node) && (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export) !== 0;

/** `text.search(`…`)` makes a pattern of its string. */
const isSearchedFor = (node) =>
  ts.isTemplateExpression(node) && /^(search|match|matchAll)$/.test(node.parent.expression?.name?.text);

const namesDeclaredBy = (statement) =>
  statement.declarationList?.declarations ?? statement.importClause?.namedBindings?.elements ?? statement;

/**
 * A getter that composes a pattern is read on every instance. Any other function's pattern is composed again at the
 * module's end, with a stand-in for each value that is not one of the module's own. No line moves.
 */
export function withPatternsHoisted({ file, source, nodes }, sharedComposers) {
  const known = new Set(source.statements.flatMap(namesDeclaredBy).map(({ name }) => name?.text));
  const composers = [...sharedComposers, ...nodes.filter(isComposer)].map(({ name }) => name.text);
  const callsComposer = (node) => {
    const callee = node.tag ?? (ts.isCallExpression(node) ? node.expression : undefined);
    return composers.includes(callee?.text) && known.has(callee.text);
  };
  const isUnknown = (node) =>
    ts.isIdentifier(node) && node.parent.name !== node && !(node.text in globalThis) && !known.has(node.text);

  let { text } = source;
  for (const site of nodes.filter((it) => isConstructor(it) || isSearchedFor(it) || callsComposer(it)).reverse()) {
    const around = ts.findAncestor(site, ts.isFunctionLike);
    if (!around || (isComposer(around.parent) && around.body === site)) continue;
    if (ts.isGetAccessor(around)) {
      const at = around.getStart();
      text = `${text.slice(0, at)}[Symbol()] = patternProbe.readLater(this, '${around.name.text}'); ${text.slice(at)}`;
    } else {
      const inside = nodes.filter(({ pos, end }) => pos >= site.pos && end <= site.end);
      const names = [...new Set(inside.filter(isUnknown).map((node) => node.text))];
      const expression = site.getText().replaceAll('this.', 'patternProbe.standIn.');
      text += `\npatternProbe.compose(${JSON.stringify({ file, line: lineOf(site) })}, (${names}) => ${expression});`;
    }
  }
  return text;
}
