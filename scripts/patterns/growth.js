// Measures how a pattern's time grows with its input. Only CPU time and its ratios decide, so a busy machine does not.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { attacksOn } from './attacks.js';

setFlagsFromString('--no-regexp-tier-up');

/** Repeats of the pump. Small steps first, so that exponential time shows before it takes hours. */
const LADDER = [5, 8, 12, 17, 24, 100, 800];
const LAST_STEP = LADDER.at(-1) / LADDER.at(-2);
const MEASURABLE_MS = 8;
/** A pattern this quick needs megabytes to be measured, and there the processor's caches skew the ratios. */
const QUICK_MS_A_CHARACTER = 0.00005;
const HOPELESS_MS = 500;
/** What one match may take on an input of the length that `@maxInput` states. */
const LIMITED_MS = 100;
const GIVE_UP_MS = 60_000;

/** An attack on which the pattern takes more than linear time or, given a limit on its input, too long at that limit. */
export function findSlowInput(regex, limit) {
  // Any pattern may be given to `split` or copied with the `g` flag, so each is searched to the end of the text.
  const search = new RegExp(regex, regex.global || regex.sticky ? regex.flags : `${regex.flags}g`);
  const { attacks, reach } = attacksOn(regex);
  let current;
  const find = () =>
    attacks.find((attack) => {
      current = attack;
      return limit ? isSlowAt(limit, search, attack) : isSuperLinear(search, attack, reach);
    });
  try {
    return attacks.length > 0 ? runInNewContext('find()', { find }, { timeout: GIVE_UP_MS }) : undefined;
  } catch (error) {
    if (error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return current;
    throw error;
  }
}

/** In milliseconds. Time on the clock is cheap to read, and never less than CPU time. */
function elapsed(search, { prefix, pump, suffix }, times) {
  const text = prefix + pump.repeat(times) + suffix;
  const start = performance.now();
  text.replace(search, '');
  return performance.now() - start;
}

function cpuTime(...match) {
  const before = process.cpuUsage();
  const onTheClock = elapsed(...match);
  const { user, system } = process.cpuUsage(before);
  return Math.min(onTheClock, (user + system) / 1000);
}

function isSlowAt(limit, search, attack) {
  const most = Math.ceil(limit / attack.pump.length);
  const isSlow = (times) => [elapsed, cpuTime, cpuTime].every((cost) => cost(search, attack, times) > LIMITED_MS);
  return [...LADDER.filter((times) => times < most), most].some(isSlow);
}

function isSuperLinear(search, attack, reach) {
  let times, ms, earlier;
  for (times of LADDER) {
    [earlier, ms] = [ms, elapsed(search, attack, times)];
    if (ms > MEASURABLE_MS) break;
  }
  if (ms < MEASURABLE_MS && (ms < 0.1 || ms < 1.6 * LAST_STEP * earlier)) return false;

  const cost = (times) => cpuTime(search, attack, times);
  const isTooShort = () => ms < MEASURABLE_MS || times * attack.pump.length < 4 * reach;
  ms = cost(times);
  if (times === LADDER.at(-1) && ms < 1.6 * LAST_STEP * cost(times / LAST_STEP)) return false;
  while (ms < HOPELESS_MS && isTooShort()) ms = cost((times *= 2));
  if (ms < QUICK_MS_A_CHARACTER * times * attack.pump.length) return false;
  // Twice the text takes twice the time if that is linear, and four times if quadratic.
  return ms >= HOPELESS_MS || [1, 2, 3].every(() => cost(2 * times) > 3 * cost(times));
}
