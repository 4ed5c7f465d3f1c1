import type { Rule } from '../report/rule.js';
import { rules as boundary } from './boundary/rules.js';
import { rules as claims } from './claims/rules.js';
import { rules as contract } from './contract/rules.js';
import { rules as guards } from './guards/rules.js';
import { rules as obligations } from './obligations/rules.js';

/** Every rule of every check. */
export const catalogue: Rule[] = [claims, guards, obligations, contract, boundary].flatMap((rules) =>
  Object.values<Rule>(rules),
);
