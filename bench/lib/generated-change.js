import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gitIn } from './git.js';

const THINGS = ['order', 'invoice', 'refund', 'coupon', 'parcel', 'quote', 'credit', 'booking', 'ticket', 'lease'];

const summary = (thing, rounded) => `export function ${thing}Summary(${thing}s, options = {}) {
  const { currency = 'EUR', since = new Date(0) } = options;
  const byCustomer = new Map();
  let total = 0;
  for (const ${thing} of ${thing}s) {
    if (${thing}.cancelled || ${thing}.createdAt < since) continue;
    const amount = ${rounded ? `Math.round(${thing}.price * ${thing}.quantity)` : `${thing}.price * ${thing}.quantity`};
    const entry = byCustomer.get(${thing}.customer) ?? { count: 0, amount: 0 };
    entry.count += 1;
    entry.amount += amount;
    byCustomer.set(${thing}.customer, entry);
    total += amount;
  }
  const rows = [...byCustomer].map(([customer, entry]) => ({ customer, ...entry }));
  rows.sort((a, b) => b.amount - a.amount);
  return { currency, total${rounded ? ', average: total / rows.length' : ''}, rows };
}
`;

/** A repository whose last commit changes two lines in each of ten functions of 17 lines. */
export function generateChange(dir) {
  mkdirSync(join(dir, 'src'), { recursive: true });
  const git = gitIn(dir);
  git('init', '--quiet');
  for (const [rounded, message] of ['Add the summaries', 'Round amounts and report their average'].entries()) {
    for (const thing of THINGS) writeFileSync(join(dir, `src/${thing}s.js`), summary(thing, rounded));
    git('add', '.');
    git('commit', '--quiet', '--message', message);
  }
  return dir;
}
