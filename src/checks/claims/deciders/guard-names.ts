/** The stems that name a check, in code and in prose alike. A row's stems mean the same concern. */
const CONCERNS = [
  /valid|ensure|assert|check|verif/i,
  /auth(?!or(?!i[sz]))|login|logged.?in|permi|admin|access|owner|role|signed.?in/i,
  /saniti[sz]|escap|clean/i,
  /signature|hmac|verif/i,
  /csrf/i,
  /rate.?limit|throttl/i,
];

export const GUARD_NAME =
  /(?:^|[^a-z])(?:valid|verif|check_|saniti|escap|require|ensure|guard|auth(?!or(?!i))|csrf|rate_?limit)|_required$/i;

/** Whether a function's name can be what the words call "the check". */
export const sharesConcern = (name: string, words: string): boolean =>
  CONCERNS.some((concern) => concern.test(name) && concern.test(words));
