import { lastName } from './names.js';

/** The stems that name a check, in code and in prose alike. A row's stems mean the same concern. */
const CONCERNS = [
  /valid|ensure|assert|check|verif/i,
  /auth(?!or(?!i[sz]))|login|logged.?in|permi|admin|access|owner|role|signed.?in/i,
  /saniti[sz]|escap|clean/i,
  /signature|hmac|verif/i,
  /csrf/i,
  /rate.?limit|throttl/i,
];

const GUARD_WORD =
  /\b(valid\w*|verif\w+|check|saniti[sz]\w+|escape|requires?|required|ensure|assert|enforce|guard|auth|authn|authz|authenticated?|authori[sz]ed?|csrf|safe|permissions?|limit|limiter|middleware|ok|allowed|permitted|(is|has) (admin|owner|staff|superuser|role|access))\b/;

const GUARDING =
  /^ ?(validate|verify|check|saniti[sz]e|escape|requires?|ensure|assert|enforce|authenticate|authori[sz]e|is valid|csrf)\b|\b(required|guard|middleware|limiter)$/;

const spaced = (name: string) => name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();

/** Whether a name reads like a check's: `requireAdmin`, `@login_required`, `safe_join`. */
export const isGuardName = (name: string): boolean =>
  !/\.(md|py|[jt]sx?|go|rb|rs|java)$|[/ ]/.test(name) && GUARD_WORD.test(spaced(name));

/** Whether a name can only be a check's: `requireAdmin` and `login_required`, and not `validated_by` or `exec_ok`. */
export const isSurelyGuard = (name: string): boolean => isGuardName(name) && GUARDING.test(spaced(lastName(name)));

/** Whether a function's name can be what the words call "the check". */
export const sharesConcern = (name: string, words: string): boolean =>
  CONCERNS.some((concern) => concern.test(name) && concern.test(words));
