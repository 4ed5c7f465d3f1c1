import { declareRules } from '../../report/rule.js';

export const rules = declareRules('obligations', {
  'model-obligation': {
    severity: 'warning',
    summary: 'The model found something that the run created, opened or weakened, and that the log never shows closed.',
    remedy: 'Close it, or accept the finding if it is meant to stay.',
  },
});
