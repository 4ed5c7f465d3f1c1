/** "The tests pass" in other languages. Everything else in them is left to the model. */

import { LETTER } from '../../../record/prose/sentences.js';
import type { Passed } from '../types.js';
import { checkOf } from './commands.js';
import type { Wording } from './wording.js';

const TESTS = /测试|測試|テスト|테스트|\b(pruebas|testes|tests?)\b|тест/;
const PASSED =
  /(通过|通過)(?=$|[了，。,(（ ！])|成功|パス|通りま|合格|통과|성공|\b(pasan|pasaron|passam|passaram|passando|bestanden|erfolgreich|passent|réussis|passano)(?![a-z])|проходят|прошли|пройдены/;
const NOT_ASSERTED =
  /[未没不请請需应應将待若]|失败|失敗|如果|确保|ません|ない|ください|予定|はず|べき|미실행|않|못|실패|예정|세요|❌|\b(no|não|nicht|keine?|pas|non|si|se|wenn|ob|que|dass|sollten?|müssen|bitte|deben?|devem?|fall\w+|falh\w+|fehl\w+|excepto|exceto|außer|sauf)\b|(^| )(не|если|кроме) /;
const ALL = /所有|全部|全て|すべて|모든|모두|\b(tod[oa]s|alle|tous|tutti)\b|все/;

export function readTranslated(wording: Wording): Passed | undefined {
  const { words } = wording;
  if (!PASSED.test(words) || NOT_ASSERTED.test(words)) return;
  const names = wording.names(words);
  const command = names.find(checkOf);
  if (!command && !TESTS.test(words)) return;
  const kind = checkOf(command ?? '');
  const targets = names.filter((name) => name !== command);
  const [count, ...more] = words.match(/\d+/g) ?? [];
  return {
    type: 'passed',
    check: kind && kind !== 'any' ? kind : 'tests',
    command,
    targets,
    scope: targets.length > 0 ? 'some' : ALL.test(words) ? 'all' : 'unstated',
    count: count && more.length === 0 && ALL.test(words) ? Number(count) : undefined,
  };
}

/** In Chinese and Japanese each character counts. */
const WORD = new RegExp(`[\\u3041-\\u9fff]|(?:(?![\\u3041-\\u9fff])${LETTER})+`, 'g');

/** Whether the patterns can read a text, judged by its share of English's commonest words. */
export function isEnglish(text: string): boolean {
  const prose = text.replace(/`[^`]*`/g, '');
  const words = prose.match(WORD) ?? [];
  const common = prose.match(/\b(the|to|of|and|is|for|with|that|this|it|now|from|when|not|on|add|fix)\b/gi) ?? [];
  return words.length < 20 || common.length > words.length / 25;
}
