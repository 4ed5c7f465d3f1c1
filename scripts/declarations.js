import ts from 'typescript';

/** The types that src/index.ts exports, written out in full so that a user needs neither zod nor the source. */
export function declarations() {
  const { options } = ts.getParsedCommandLineOfConfigFile('tsconfig.json', {}, ts.sys);
  const program = ts.createProgram(['src/index.ts', 'src/prompts.d.ts'], options);
  const checker = program.getTypeChecker();
  const { NoTruncation, InTypeAlias, UseSingleQuotesForStringLiteralType, UseAliasDefinedOutsideCurrentScope } =
    ts.TypeFormatFlags;
  const flags = NoTruncation | InTypeAlias | UseSingleQuotesForStringLiteralType | UseAliasDefinedOutsideCurrentScope;
  const print = (type) => checker.typeToString(type, undefined, flags);
  const comment = (symbol) =>
    ts.displayPartsToString(symbol.getDocumentationComment(checker)).replace(/^[^]+$/, '/** $& */\n');
  const members = (type) =>
    checker
      .getPropertiesOfType(type)
      .map(
        (member) =>
          `${comment(member)}${member.name}${member.flags & ts.SymbolFlags.Optional ? '?' : ''}: ${print(checker.getTypeOfSymbol(member))};`,
      )
      .join('\n');

  function declare(symbol) {
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    if (symbol.flags & ts.SymbolFlags.Function) {
      const [signature] = checker.getTypeOfSymbol(symbol).getCallSignatures();
      const parameters = signature
        .getDeclaration()
        .parameters.map((it) => `${it.name.text}${it.initializer ? '?' : ''}: ${it.type.getText()}`);
      return `export function ${symbol.name}(${parameters.join(', ')}): ${signature.getDeclaration().type.getText()};`;
    }
    if (symbol.flags & ts.SymbolFlags.Class) return `export class ${symbol.name} extends Error {\n${members(type)}\n}`;
    return `export type ${symbol.name} = ${type.isUnion() ? print(type) : `{\n${members(type)}\n}`};`;
  }

  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile('src/index.ts')))
    .map((alias) => checker.getAliasedSymbol(alias))
    .map((symbol) => comment(symbol) + declare(symbol))
    .join('\n\n');
}
