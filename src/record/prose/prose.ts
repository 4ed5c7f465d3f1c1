import MarkdownIt from 'markdown-it';
import { ownWords } from './foreign.js';
import { splitSentences } from './sentences.js';

/** A sentence, heading or table row of the author's, with what stands around it. */
export interface Sentence {
  /** A literal part of the source. */
  text: string;
  line: number;
  form: 'paragraph' | 'heading' | 'bullet' | 'step' | 'row';
  box?: 'ticked' | 'empty';
  /** The heading above it, or a line that serves as one. */
  section: string;
  /** The line that introduces its list, or the bullet that it is nested in. */
  lead: string;
  /** The sentences of one paragraph or bullet share this number. */
  block: number;
}

interface Prose {
  sentences: Sentence[];
  /** The blocks that were left out as not the author's. */
  skipped: string[];
}

const markdown = new MarkdownIt();
markdown.core.ruler.enableOnly(['normalize', 'block']);

const BOX = /^\[([ xX✓]?)\](?:\s+|$)/;
const LABEL = /^(\*\*[^*\n]{1,60}\*\*:?|[\w ]{1,30}:|Test(ing| plan))$/i;
const NO_PROSE =
  /^([A-Z][\w-]*-(by|with|to|id|url|session|checkpoint)s?: |[A-Z]\w*(-\w+)+: [^\s\d/_-]*[\d/_-]\S*$|\W*(Generated|Made) with \[|\W*(Fixes|Closes|Resolves):? \S*#\d+\W*$|https?:\S+$)/i;

/** Splits Markdown into sentences. Fences, quotations and other bots' blocks are left out. */
export function readProse(written: string): Prose {
  const source = written.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const { text, skipped } = ownWords(withRealBreaks(source));
  const lineAt = lineCounter(source);
  const sentences = blocksOf(text).flatMap(({ start, end, ...place }, block) => {
    const content = text.slice(start, end);
    const spans = place.form === 'row' ? [[0, content.length] as const] : splitSentences(content);
    return spans.map(([from, to]) => {
      return { ...place, block, text: source.slice(start + from, start + to), line: lineAt(start + from) };
    });
  });
  return { sentences: sentences.filter(({ text }) => !NO_PROSE.test(text)), skipped };
}

/** Some agents post a description with `\n` spelt out. */
const withRealBreaks = (text: string) =>
  text.split('\\n').length > text.trim().split('\n').length + 1 ? text.replaceAll('\\n', ' \n') : text;

/** Gives the line numbers of rising offsets. */
function lineCounter(text: string): (offset: number) => number {
  let [line, at] = [1, 0];
  return (offset) => {
    for (; at < offset; at++) if (text[at] === '\n') line++;
    return line;
  };
}

type Block = Omit<Sentence, 'text' | 'line' | 'block'> & { start: number; end: number };

function blocksOf(text: string): Block[] {
  const lines = text.split('\n');
  let offset = 0;
  const starts = lines.map((line) => (offset += line.length + 1) - line.length - 1);
  const blocks: Block[] = [];
  const items: { form: Block['form']; text?: string; box?: Block['box'] }[] = [];
  let [section, introduction, quoted] = ['', '', 0];

  markdown.parse(text, {}).forEach((token, index, tokens) => {
    if (token.tag === 'blockquote') quoted += token.nesting;
    if (token.type === 'list_item_open') items.push({ form: token.info ? 'step' : 'bullet' });
    if (token.type === 'list_item_close') items.pop();
    if (quoted > 0 || !token.map) return;
    const [first, last] = token.map;
    const line = lines[first] ?? '';
    if (token.type === 'tr_open' && tokens[index - 1]?.type !== 'thead_open') {
      const [start, end] = [starts[first]! + line.search(/\S/), starts[first]! + line.trimEnd().length];
      blocks.push({ start, end, form: 'row', section, lead: introduction });
    }
    if (token.type !== 'inline') return;

    const { content } = token;
    const [item, parent] = [items.at(-1), items.at(-2)];
    const [boxText = '', tick] = (item && BOX.exec(content)) ?? [];
    const start = starts[first]! + Math.max(0, line.indexOf(content.split('\n', 1)[0]!)) + boxText.length;
    const end = starts[last - 1]! + lines[last - 1]!.length;
    if (item) {
      item.text ??= content.slice(boxText.length);
      item.box ??= boxText ? (tick?.trim() ? 'ticked' : 'empty') : parent?.box === 'empty' ? 'empty' : undefined;
      blocks.push({ start, end, form: item.form, box: item.box, section, lead: parent?.text ?? introduction });
    } else if (tokens[index - 1]?.type === 'heading_open' || LABEL.test(content)) {
      const isLabel = tokens[index - 1]?.type !== 'heading_open' && content.endsWith(':');
      [section, introduction] = isLabel && section ? [section, content] : [content, ''];
      blocks.push({ start, end, form: 'heading', section, lead: '' });
    } else {
      blocks.push({ start, end, form: 'paragraph', section, lead: '' });
      introduction = /:\**$/.test(content.slice(-3)) ? content.slice(-200) : '';
    }
  });
  return blocks;
}
