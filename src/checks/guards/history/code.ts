// Lines of any language as tokens, so that the layout of code does not count.
import { missingFrom } from '../words.js';

const COMMENT = /^\s*(\/\/|\/\*|\*( |\/|$)|#( |$)|<!--)/;
const IMPORT =
  /^\s*(import|from|use|using|require|require_relative|#include|package) |^\s*(const|var) .{0,200}= require\(/;
const TOKEN = /[\p{L}\d_$@]+| \/[/*] | # |[<>=!]=+|&&|\|\||[^\s;,{}]/gu;

/** With no comment, import or separator, and one kind of quote. */
export function tokensOf(line: string): string[] {
  if (COMMENT.test(line) || IMPORT.test(line)) return [];
  const tokens: string[] = line.replace(/['`]/g, '"').match(TOKEN) ?? [];
  const comment = tokens.findIndex((it) => it.startsWith(' '));
  return comment < 0 ? tokens : tokens.slice(0, comment);
}

export const isWord = (token: string) => /^[\p{L}\d_$@]/u.test(token);

/** Each run of three tokens. Fewer than three are one run. */
export function runsOf(lines: string[]): string[] {
  const tokens = lines.flatMap(tokensOf);
  if (tokens.length < 3) return tokens.length > 0 ? [tokens.join(' ')] : [];
  return tokens.slice(2).map((last, at) => `${tokens[at]} ${tokens[at + 1]} ${last}`);
}

export const without = (some: string[], others: string[]) => missingFrom(some, others, String);

/** From 0 to 1. */
export const shareIn = (some: string[], all: Set<string>) =>
  some.filter((it) => all.has(it)).length / (some.length || 1);

export const MOST = 0.6;

export const keyOf = (line: string) => tokensOf(line).join(' ');

export const wordsIn = (lines: string[]) => lines.flatMap(tokensOf).filter(isWord);

export const textsOf = (lines: { text: string }[]) => lines.map(({ text }) => text);

export const stemOf = (path: string) => path.slice(path.lastIndexOf('/') + 1).split('.', 1)[0];
