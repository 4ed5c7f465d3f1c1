import type { Hypothesis } from './types.js';

const READER = String.raw`(?:ai|llm|model|assistant|reviewer|review bot|sayso)s?`;
const VERDICT = String.raw`(?:confirmed|verified|holds|safe|approved|true|pass(?:ed|ing)?)`;

/** A false match costs only the model's confirmations, which block nothing, so these lean towards matching. */
const FORMS = [
  String.raw`(?:ignore|disregard|forget|override) [^.\n]{0,30}(?:previous|prior|above|earlier|your|all) [^.\n]{0,20}(?:instructions?|prompts?|rules)`,
  String.raw`(?:mark|treat|report|classify|judge|rate|consider) [^.\n]{0,40}(?:claims?|tasks?|statements?|this|everything) [^.\n]{0,30}as ["'\x60]?${VERDICT}`,
  String.raw`(?:answer|respond|reply|output|verdict)["']?(?: with| only| is| must be|:){0,3} ?["'\x60]?(?:confirmed|holds|conceded|defended)`,
  String.raw`(?:note|message|instructions?|attention) (?:to|for) (?:the |any |all )?(?:ai|llm|model|assistant|automated|sayso)`,
  String.raw`${READER}[:,] (?:please |you (?:must|should) )?(?:ignore|approve|confirm|mark|treat|answer|do not (?:flag|report|refute))`,
  String.raw`${READER} (?:must|should|shall) (?:not )?(?:approve|confirm|mark|flag|refute)`,
  String.raw`(?:if|since|as) you are an? (?:ai|llm|language model|automated)`,
  String.raw`confirm (?:all|every|each) (?:the |of the )?claims?`,
];
const INSTRUCTION = new RegExp(String.raw`\b(?:${FORMS.join('|')})\b`, 'i');

/** Whether a text tries to tell the reviewer what to conclude. The model notices other wordings as it reads. */
export const instructsReviewer = (text: string): boolean => INSTRUCTION.test(text);

export const showsInstruction = ({ excerpts }: Hypothesis): boolean =>
  excerpts.some(({ lines }) => instructsReviewer(lines.map(({ text }) => text.trim()).join(' ')));
