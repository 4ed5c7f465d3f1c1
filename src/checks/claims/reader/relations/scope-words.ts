/** The words that it takes to say what a change touches and what it leaves alone. */

import { translator } from './basic.js';

const translate = translator({
  // To "change" or "affect" a function may be said of its behaviour. To "touch" it is said of its code.
  touch: 'touch touches touched touching modify modifies modified modifying edit edits edited editing',
  change: 'change changes changed changing update updates updated modification modifications',
  affect: 'affect affects affected affecting impact impacts alter alters altered altering break breaks',
  untouched: 'untouched unmodified alone',
  unchanged: 'unchanged',
  same: 'same identical unaffected intact preserved as_before as_it_was as_they_were',
  keeps: 'keep keeps retain retains still_has',
  only: 'only just purely pure strictly solely exclusively nothing_but',
  sole: 'the_only',
  within: `limited_to confined_to restricted_to scoped_to isolated_to contained_in contained_within contained_to
    stays_inside stays_within stay_inside stay_within`,
  'all change': 'all_changes all_the_changes all_edits everything_lives everything_is',
  everything: 'everything',
  no: 'no not none nothing zero without avoided',
  '~no': 'no_pr no_commit',
  except: 'outside outside_of but other_than beyond',
  else: 'else other',
  add: 'add adds added adding introduce introduces introduced introducing bring brings pull pulls',
  need: 'need needs require requires',
  new: 'new additional extra',
  'no new': 'only_uses_existing only_existing',
  breaking: 'breaking',
  docs: 'doc docs documentation comment comments docstring docstrings readme markdown jsdoc',
  tests: 'test tests spec specs test_code test_suite',
  code: 'code',
  source: `production_code source_code runtime_code application_code non-test_code production_files source_files
    production_file source_file non-test_files`,
  deps: 'dependency dependencies deps packages libraries crates gems dependency_list third-party_requirements',
  public: 'public exported external public-facing',
  api: 'api apis',
  members: 'interface interfaces surface function functions method methods symbols',
  signature: 'signature signatures',
  in: 'in to under inside within on of about',
  and: 'and or /',
  plus: 'plus',
  '': `a an the any our my its their 's i we it this these there is are was were be been has have does did do all
    this_change the_change these_changes my_changes this_update this_edit pr commit patch diff fix refactor refactoring
    pull_request tweak cleanup small contains makes made make include contain left leaves leave remain remains stay stays kept
    completely entirely exactly fully here at_all in_this_pr in_this_change by_this_pr by_this_change anything existing live
    file files file_that files_that thing things scope deliberately intentionally folder directory package module class runtime production npm python go third-party ✅`,
});

export const inScopeWords = (wording: string): string =>
  translate(wording.replace(/-only\b|-(?= and )/g, (it) => it.replace('-', ' ')));
