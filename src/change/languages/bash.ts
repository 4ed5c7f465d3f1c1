import type { Language } from './language.js';

export const bash: Language = {
  name: 'bash',
  grammars: { sh: 'bash', bash: 'bash' },
  classes: [],
  functions: ['function_definition'],
  lambdas: [],
  calls: ['command'],
  members: [],
  comments: ['comment'],
  strings: ['string', 'raw_string', 'ansi_c_string', 'heredoc_body'],
  decorators: [],
  branches: ['if_statement', 'elif_clause'],
  bindings: [],
  isExported: ({ name }) => !name.startsWith('_'),
  reach: 'everywhere',
};
