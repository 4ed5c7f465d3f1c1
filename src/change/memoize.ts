export { groupBy } from '../support/group-by.js';
export { memoize } from '../support/memoize.js';
