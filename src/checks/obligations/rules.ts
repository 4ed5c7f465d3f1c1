import { declareRules } from '../../report/rule.js';

export const rules = declareRules('obligations', {});
