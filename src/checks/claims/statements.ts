import { blockedHosts } from '../../record/prose/foreign.js';
import { readProse, type Sentence } from '../../record/prose/prose.js';
import { templateOf } from '../../record/prose/template.js';
import type { FileAction, Step } from '../../record/types.js';
import type { GapDraft } from '../../report/rule.js';
import { groupBy } from '../../support/group-by.js';
import type { Subject } from '../subject.js';
import { Attacher } from './attach.js';
import { maySayItIsChecked, maySayWhoUses } from './reader/assuming.js';
import { isEnglish } from './reader/translated.js';
import { isAside, type Statement } from './types.js';

/** Four times what GitHub allows a description. */
const MAX_TEXT = 262_144;
/** How many of the calls that follow a remark may be the edit that it is about. */
const EDITS_AHEAD = 6;

export interface Said {
  statement: Statement;
  sentence: Sentence;
  /** The words are the template's, and the author only ticked their box. */
  boilerplate?: boolean;
  /** A remark in passing that plainly assumes nothing about the change. Only a model reads it. */
  idle?: boolean;
}

/** Everything that the agent said, sentence by sentence, and what was left out. */
export async function gatherStatements({ record, range, change, reviewer }: Subject) {
  const attacher = new Attacher(change);
  const gaps: GapDraft[] = [];
  const notices: string[] = [];

  const mayAssume = (text: string, around = text) =>
    maySayItIsChecked(text) || (attacher.mayName(around) && maySayWhoUses(text));

  const read = (text: string, origin: Statement['origin'], voice: Statement['voice'], edits?: FileAction[]): Said[] => {
    const { sentences, skipped } = readProse(text);
    if (skipped.length > 0 && voice === 'description')
      notices.push(`Not read as the author's claims: ${skipped.join(', ')}.`);
    return [...groupBy(sentences, ({ block }) => block).values()].flatMap((block) => {
      const near = () => [block[0]!.lead.slice(0, 300), ...block.map((it) => it.text)].join('\n');
      let surroundings: Map<string, number> | undefined;
      return block.map((sentence) => {
        let symbols: string[] | undefined;
        const statement = {
          text: sentence.text,
          origin: origin.source === 'log' ? origin : { ...origin, line: sentence.line },
          voice,
          // Most of a log's sentences hold no claim, and are never attached.
          get symbols() {
            surroundings ??= attacher.surroundings(near(), edits);
            return (symbols ??= attacher.symbolsOf(
              sentence.text,
              surroundings,
              origin.source !== 'log' || voice === 'final',
            ));
          },
        };
        return { sentence, statement, idle: isAside(statement) && !mayAssume(sentence.text, text) };
      });
    });
  };
  const fits = (text: string, what: string) => {
    if (text.length <= MAX_TEXT) return true;
    const cause = `${what} has ${text.length.toLocaleString('en')} characters, and the limit is ${MAX_TEXT.toLocaleString('en')}.`;
    gaps.push({ key: 'text-too-long', cause, remedy: 'Shorten it. Pasted output belongs in a log.' });
    return false;
  };

  const described = fits(record.body, 'The description') ? read(record.body, { source: 'body' }, 'description') : [];
  const fromTemplate = described.length > 0 ? await templateOf(range.base) : () => false;
  const said: Said[] = [
    ...described.flatMap((it) =>
      !fromTemplate(it.sentence) ? it : it.sentence.box === 'ticked' ? { ...it, boilerplate: true } : [],
    ),
    ...record.commits.flatMap(({ id, message }) =>
      fits(message, `The message of commit ${id.slice(0, 7)}`)
        ? read(message, { source: 'commit', path: id }, 'commit')
        : [],
    ),
    ...record.logs.flatMap(({ path, steps }) =>
      steps.flatMap((step, position) => {
        if (step.kind === 'tool' || step.kind === 'user') return [];
        if (!step.final && !reviewer && !mayAssume(step.text)) return [];
        const voice = step.final ? 'final' : step.kind;
        return read(step.text, { source: 'log', path, step: step.index }, voice, editsAfter(steps, position));
      }),
    ),
  ];

  const hosts = blockedHosts(record.body).map((host) => `\`${host}\``);
  if (hosts.length > 0)
    notices.push(`By the description, a firewall blocked the agent from reaching ${hosts.join(', ')}.`);
  if (!reviewer && !isEnglish(described.map(({ sentence }) => sentence.text).join('\n'))) {
    notices.push('The description is not in English, so only its test results were read. A model reads the rest.');
  }
  return { said, gaps, notices };
}

/** The edits of the agent's message: those between this remark and the next that follows a call. */
function editsAfter(steps: Step[], position: number): FileAction[] {
  const ahead = steps.slice(position + 1, position + 1 + EDITS_AHEAD);
  const first = ahead.findIndex(({ kind }) => kind === 'tool' || kind === 'user');
  const end = ahead.findIndex(({ kind }, index) => index >= first && kind !== 'tool');
  return ahead
    .slice(0, end < 0 ? undefined : end)
    .flatMap((step) => (step.kind === 'tool' ? (step.files ?? []) : []))
    .filter(({ action }) => action !== 'read');
}
