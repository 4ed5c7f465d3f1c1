import type { Tree } from '../../git/tree.js';
import { readProse, type Sentence } from './prose.js';
import { LETTER } from './sentences.js';

const USUAL_PLACES = ['', 'docs/'].flatMap((folder) =>
  ['pull_request_template.md', 'PULL_REQUEST_TEMPLATE.md'].map((name) => folder + name),
);

const WORDS = new RegExp(`${LETTER}|\\d`, 'g');
const wording = ({ text }: Sentence) => text.toLowerCase().match(WORDS)?.join('');

/** Tells the sentences that a description took over from one of the base branch's pull-request templates. */
export async function templateOf(base: Tree): Promise<(sentence: Sentence) => boolean> {
  const listed = (await base.list('.github')).filter((path) => /^\.github\/pull_request_template/i.test(path));
  const templates = await Promise.all([...listed, ...USUAL_PLACES].map((path) => base.read(path)));
  const boilerplate = new Set(templates.flatMap((text) => readProse(text ?? '').sentences.map(wording)));
  return (sentence) => boilerplate.size > 0 && boilerplate.has(wording(sentence));
}
