/** Matches names as agents write them with the symbols and files of a repository. */

import picomatch from 'picomatch';
import { languageOf } from '../../change/languages/index.js';
import { roleOf } from '../../change/roles.js';
import type { Change, ChangedFile, ChangedSymbol, Codebase, CodeSymbol } from '../../change/types.js';

/** `@auth.require(role)` and `Auth#require` are both `auth.require`, case aside. */
export const plainName = (written: string): string =>
  written
    .replace(/^(?:(?:async|def|func|fn|function|class|const|pub) )+|^[@:&*]+|^(?:self|this)\.|[(<].*$/gs, '')
    .replace(/::|#|->/g, '.')
    .trim();

export const lastName = (written: string): string => plainName(written).split('.').at(-1)!;

export const isIdentifier = (written: string): boolean =>
  /^[A-Za-z_$][\w$]*(\.[\w$]+){0,20}[?!]?$/.test(plainName(written)) && !isPath(written);

export const isPath = (written: string): boolean =>
  !/^\/|[\s(]/.test(written) &&
  (written.includes('/') || languageOf(written) !== undefined || /^(docs|config)$/.test(roleOf(written)));

export const wordsIn = (text: string): string[] => text.match(/[A-Za-z_$][\w$]*/g) ?? [];

export const mentions = (text: string, word: string): boolean => text.includes(word) && wordsIn(text).includes(word);

/** The last word of each name between backticks. */
export const quotedNames = (text: string): string[] =>
  [...text.matchAll(/`([^`]+)`/g)].flatMap(([, name = '']) => wordsIn(plainName(name)).slice(-1));

/** Whether a written name can mean the symbol. A qualifier may be its class, its module or a variable. */
export function means(written: string, { name, shortName, file, kind }: CodeSymbol): boolean {
  if (kind === 'hunk') return false;
  const [last, qualifier] = plainName(written).split('.').reverse();
  if (last !== shortName) return written === name;
  return !qualifier || /^[a-z]/.test(qualifier) || wordsIn(`${file} ${name}`).includes(qualifier);
}

/** Whether a path is the written file, ends in it, lies in the written folder or matches the glob. */
export function isUnder(written: string, path: string): boolean {
  const wanted = written.replace(/^\.\/|\/$|:\d+(-\d+)?$/g, '');
  if (/^[^*({]*(\*[^*({]*){1,4}$/.test(wanted)) return picomatch.isMatch(path, [wanted, `**/${wanted}`], { dot: true });
  return `/${path}/`.includes(`/${wanted}/`);
}

export const filesNamed = (written: string, { files }: Change): ChangedFile[] =>
  files.filter(({ path, oldPath }) => isUnder(written, path) || isUnder(written, oldPath));

/** The files of a commit that a written path can mean. */
export const pathsNamed = async (written: string, { tree }: Codebase): Promise<string[]> =>
  (await tree.list()).filter((path) => isUnder(written, path));

/** The changed symbols that have or had this name. */
export const symbolsNamed = (written: string, { symbols }: Change): ChangedSymbol[] =>
  symbols.filter(({ before, after }) => [before, after].some((symbol) => symbol && means(written, symbol)));

/** Those, and the ones inside a class or function of that name. */
export const symbolsWithin = (written: string, { symbols }: Change): ChangedSymbol[] =>
  symbols.filter(({ current }) => means(written, current) || current.name.split('.').includes(plainName(written)));

/** The definitions that a name can mean, tests aside. */
export async function definitionsOf(written: string, codebase: Codebase): Promise<CodeSymbol[]> {
  if (!isIdentifier(written)) return [];
  const found = await codebase.definitions(lastName(written));
  return found.filter((symbol) => !symbol.isTest && means(written, symbol));
}
