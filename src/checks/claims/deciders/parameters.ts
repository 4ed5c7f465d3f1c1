/** Parameter and argument lists, which look alike in every language that sayso reads. */

import { blankComments } from '../../../change/code.js';
import type { Codebase, CodeSymbol, Use } from '../../../change/types.js';

export interface Parameter {
  /** Without its default, and with single spaces. */
  text: string;
  optional: boolean;
  variadic: boolean;
}

const MAX_LIST = 5000;
/** @maxInput 5000, as `MAX_LIST` says. */
const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'(?!\w)|`[^`]*`/g;

/** The items between the brackets that open at the start of the text. */
function itemsOf(code: string, generics: boolean): string[] | undefined {
  if (!code.startsWith('(')) return;
  const text = code.replace(STRING, '""').replace(/[-=]>/g, '→');
  const items = [''];
  let depth = 0;
  for (const character of text.slice(1)) {
    if ('([{'.includes(character) || (generics && character === '<')) depth++;
    if (')]}'.includes(character) || (generics && character === '>')) depth--;
    if (depth < 0) return items.map((item) => item.replace(/\s+/g, ' ').trim()).filter(Boolean);
    if (depth === 0 && character === ',') items.push('');
    else items[items.length - 1] += character;
  }
}

async function listAfter(codebase: Codebase, file: string, index: number, generics: boolean) {
  const code = await codebase.withSyntax(file, blankComments);
  const name = /^[\w$?!]+\s*(=\s*(async\s*)?(function\s*)?)?(<[^()]*>|\[[^()]*\])?\s*/;
  return itemsOf(code?.slice(index, index + MAX_LIST).replace(name, '') ?? '', generics);
}

/** @maxInput 5000, as `MAX_LIST` says. */
export async function parametersOf(codebase: Codebase, symbol: CodeSymbol): Promise<Parameter[] | undefined> {
  if (symbol.kind === 'class' || symbol.nameIndex === undefined) return;
  const items = await listAfter(codebase, symbol.file, symbol.nameIndex, true);
  if (!items) return symbol.file.endsWith('.rb') && !symbol.signature.includes('(') ? [] : undefined;
  return items
    .filter((item) => !/^(&?(mut )?self|cls|this:.*|void|[*/]|&\w+)$/.test(item))
    .map((item) => {
      const variadic = /^\*|\.\.\.|^(params|vararg) /.test(item);
      const keywordDefault = symbol.file.endsWith('.rb') && /: \S/.test(item);
      const optional = variadic || keywordDefault || /^[\w$]+\?|=(?![^{]{0,200}\})/.test(item);
      return { text: item.replace(/ ?=(?![^{]{0,200}\}).*/, ''), optional, variadic };
    });
}

export const required = (parameters: Parameter[]): number => parameters.filter(({ optional }) => !optional).length;

/** How many arguments a call passes. Undefined if some are spread, or it has no brackets. */
export async function argumentCount(codebase: Codebase, { file, index }: Use): Promise<number | undefined> {
  const items = await listAfter(codebase, file, index, false);
  return items?.some((item) => /^\*|\.\.\./.test(item)) ? undefined : items?.length;
}
