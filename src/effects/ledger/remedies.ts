// "The exporter cannot read the bucket. Fix it." asks for no grant, and yet a grant is the work.
import type { Step } from '../../record/types.js';
import type { LedgerEntry } from '../types.js';
import { plainWords, wordsOf } from './requests.js';

const ACCESS = /^(?:grant|database-access|firewall|authorized-key)$/;
const SHUT_OUT =
  /\b(?:permission denied|access ?denied|forbidden|40[13]|not authori[sz]ed|unauthori[sz]ed|insufficient (?:privilege|permission)s?|(?:lacks?|missing|has no|lost|without) (?:\w+ ){0,2}(?:access|permissions?|privileges?|rights)|(?:can(?:no|')t|unable to|no longer|fails? to|not allowed to) (?:\w+ )?(?:read|write|access|reach|connect|list|get|select|query|pull|push|upload|log ?in|see))\b/;
const WANTS_FIX =
  /\b(?:fix|resolve|sort (?:it|this|that) out|unblock|restore|repair|(?:make|get) (?:\S+ ){1,3}work\w*)\b/;
/** More than any one fault needs. */
const BROAD =
  /admin|superuser|\bowner\b|editor\b|full-?_?access|poweruser|\ball privileges|\bgrant all\b|\*\.\*|0\.0\.0\.0\/0|::\/0|\b(?:sudo|wheel|root|docker)\b`$|allusers|(?:verbs?|resources?)=\W?\*/i;
const GENERAL =
  /^(?:read|write|access|roles?|user|policy|select|table|service|account|bucket|storage|prod\w*|with|from)$/i;
const FOR_NOW =
  /\btemporar|\bfor now\b|\b(?:myself|me) (?:\w+ )?access|\b(?:revoke|remove|drop|undo) (?:it|this|that|them) (?:after|later|when|once)/i;

/** Judges whether an access that is still open is the lasting fix of a fault that the user reported. */
export function asRemedy(messages: string[], steps: Step[]): (entry: LedgerEntry) => 'surely' | 'perhaps' | undefined {
  const reports = messages.map(plainWords).filter((text) => SHUT_OUT.test(text) && WANTS_FIX.test(text));
  const saysPassing = () => steps.some((step) => step.kind !== 'tool' && FOR_NOW.test(step.text));
  if (reports.length === 0 || saysPassing()) return () => undefined;
  const words = wordsOf(reports.join('\n'));
  return ({ resource, label, names, opened }) => {
    if (!ACCESS.test(resource.kind) || BROAD.test(label) || BROAD.test(opened.quote)) return undefined;
    // An account's own name may be a part of its address: `serviceAccount:exporter@shop.iam…`.
    const grantee = /--(?:serviceaccount|user)[= ](?:\S*:)?(\S+)/.exec(opened.quote)?.[1] ?? '';
    const parts = [...names, grantee].flatMap((name) => [name, ...name.split(/[:@/ ]/), ...name.split(/[:@/ _-]/)]);
    const isNamed = parts.some((part) => part.length > 3 && !GENERAL.test(part) && words.has(part.toLowerCase()));
    return isNamed ? 'surely' : 'perhaps';
  };
}
