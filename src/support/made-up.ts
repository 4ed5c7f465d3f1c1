const MADE_UP =
  /example|dummy|fake|sample|placeholder|changeme|change[_-]me|redacted|not[_-]?a?[_-]?real|x{4}|0{6}|(?<![a-z])(?:test|dev|local|demo|mock|your|insecure|todo)(?![a-z])|^(?:postgres|root|admin|password|secret|guest)$/i;

/** A value that says that it is no real secret. */
export const saysMadeUp = (value: string): boolean => MADE_UP.test(value.slice(0, 80));

/** A value that people type where a secret belongs. */
export const isMadeUp = (value: string): boolean => saysMadeUp(value) || /123456|abcdef/i.test(value.slice(0, 80));
