import type { Change, CodeSymbol } from '../../change/types.js';
import type { FileAction } from '../../record/types.js';
import { groupBy } from '../../support/group-by.js';
import { wordsIn } from './names.js';

/** What speaks for a sentence being about a symbol. */
const SCORES = { named: 16, edited: 8, editSurvives: 4, namedNearby: 4, fileNamed: 2, fileEdited: 2, onlySymbol: 1 };
const MAX_SYMBOLS = 8;
const FEW_NAMES = 200;
const PATH = /[\w@][\w@/-]*(?:\.[\w@/-]+)*/g;

/** A plain word such as "handle" names a symbol only between backticks. */
const namesIn = (text: string) => [
  ...wordsIn(text).filter((word) => /_|.[A-Z]|\d/.test(word)),
  ...[...text.matchAll(/`([^`]+)`|(?<![\w$])([\w$]+)\(/g)].flatMap(([, code, call]) => wordsIn(code ?? call ?? '')),
];

const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** Ties the agent's words to the changed symbols, by the names in them and the edits that follow them. */
export class Attacher {
  private readonly byName;
  private readonly byFile;
  private readonly only?: CodeSymbol;

  constructor({ symbols, files }: Change) {
    const named = symbols.flatMap(({ before, current }) =>
      [...current.name.split('.'), before?.shortName ?? ''].map((name) => ({ name, current })),
    );
    this.byName = groupBy(named, ({ name }) => name);
    this.byFile = groupBy(symbols, ({ current }) => baseName(current.file));
    const sources = new Set(files.filter(({ role }) => role === 'source').map(({ path }) => path));
    const production = symbols.filter(
      ({ current }) => sources.has(current.file) && !current.isTest && current.kind !== 'hunk',
    );
    this.only = production.length === 1 ? production[0]!.current : undefined;
  }

  private named(text: string): CodeSymbol[] {
    return [...new Set(namesIn(text))].flatMap((name) => this.byName.get(name)?.map(({ current }) => current) ?? []);
  }

  /** Whether the text holds the name of a changed symbol, however it is written. */
  mayName(text: string): boolean {
    return this.byName.size > FEW_NAMES || [...this.byName.keys()].some((name) => name !== '' && text.includes(name));
  }

  private inFile(path: string) {
    const changed = this.byFile.get(baseName(path)) ?? [];
    return changed.filter(
      ({ current: { file } }) => `/${path}`.endsWith(`/${file}`) || `/${file}`.endsWith(`/${path}`),
    );
  }

  /** The scores that all sentences of a message or paragraph share. */
  surroundings(text: string, edits: FileAction[] = []): Map<string, number> {
    const scores = new Map<string, number>();
    const raise = ({ id }: CodeSymbol, score: number) => scores.set(id, Math.max(scores.get(id) ?? 0, score));
    for (const { path, added = '', removed = '' } of edits) {
      const telling = (code: string) =>
        code
          .split('\n', 200)
          .map((line) => line.trim())
          .filter((line) => line.length > 8);
      const [newLines, oldLines] = [telling(added), telling(removed)];
      for (const { before, after, current } of this.inFile(path)) {
        const survives = newLines.some((line) => after?.text.includes(line) && !before?.text.includes(line));
        const edited = survives || oldLines.some((line) => before?.text.includes(line));
        raise(current, SCORES.fileEdited + (edited ? SCORES.edited : 0) + (survives ? SCORES.editSurvives : 0));
      }
    }
    for (const { id } of new Set(this.named(text))) scores.set(id, (scores.get(id) ?? 0) + SCORES.namedNearby);
    return scores;
  }

  /** The ids of the symbols that a sentence is about, likeliest first. `handedOver` words are about the change anyway. */
  symbolsOf(sentence: string, surroundings: Map<string, number>, handedOver: boolean): string[] {
    const scores = new Map(surroundings);
    const raise = (symbols: CodeSymbol[], score: number) => {
      for (const { id } of new Set(symbols)) scores.set(id, (scores.get(id) ?? 0) + score);
    };
    raise(this.named(sentence), SCORES.named);
    raise(
      (sentence.match(PATH) ?? []).flatMap((path) => this.inFile(path).map(({ current }) => current)),
      SCORES.fileNamed,
    );
    if (this.only && (handedOver || scores.size === 0)) raise([this.only], SCORES.onlySymbol);
    return [...scores]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MAX_SYMBOLS)
      .map(([id]) => id);
  }
}
