/** The twenty words that it takes to say who uses what. */

import { translator } from './basic.js';

const translate = translator({
  use: `call calls calling use uses using invoke invokes invoking reference references import imports importing needs
    depends_on depend_on refers_to refer_to relies_on touches reaches reach gets_to_call serve serves hits calls_into`,
  used: 'called used invoked referenced imported reached hit reachable accessed consumed needed_by in_use depended_on',
  user: `caller callers call_site call_sites callsite callsites call-site call-sites consumer consumers user users usage usages
    invocation invocations matches results dependents`,
  only: 'only sole solely single lone just exclusively alone only_one just_one exactly_one just_the_one one_and_only',
  'only user': `only_place only_thing only_way only_path only_code_path only_entry_point sole_entry_point single_place one_place
    the_one_caller the_one_call_site only_one_place exactly_one_place exactly_one_spot one_spot just_one_place just_one_spot`,
  'has only': 'has_one its_one',
  kept: 'private_to local_to limited_to confined_to restricted_to internal_to',
  all: 'all every each',
  no: 'no not never zero not_a_single no_longer could_not_find can_not_find did_not_find',
  nobody:
    'nothing nobody no_one nowhere no_code no_module no_file no_production_code came_back_empty comes_back_empty came_up_empty',
  neither: 'neither',
  else: 'else other elsewhere',
  except: 'but except other_than apart_from aside_from besides outside beyond',
  unused:
    'unused dead unreferenced orphan orphaned uncalled never-called never-used unreachable_code out_of_use lost_its_last_caller',
  search: 'grep grepping grepped search searched searching ripgrep rg',
  has: "has have had 's its",
  it: 'it this this_function this_helper this_method that_function',
  them: 'them they both',
  by: 'from by in of to for inside within through via into under',
  /** What is said of a part of the function is not said of the function. */
  part: 'parameter parameters param argument arguments field fields variable variables flag option result value',
  tests: 'tests test specs',
  that: 'that which',
  and: 'and or plus',
  because: 'since because as so',
  '': `the a an any our we i there is is_its are was were be been being gets get got do does did become became exists exist ever now
    still also currently actually really already completely entirely effectively apparently simply at_all these_days today
    anymore any_more any_longer fallen spot namely anywhere left remain remains remaining more production real actual live known unit
    appears_to_be seems_to_be appear_to_be looks by_anything by_anyone in_practice repo-wide after_this_change with_this_change
    in_the_repo in_the_repository in_the_codebase in_the_code_base in_the_project in_the_tree in_this_repo in_this_repository
    in_the_monorepo in_the_workspace in_the_app in_the_source in_the_code in_production across_the_repo across_the_codebase in_the_whole_repo in_the_entire_codebase
    find finds found see show shows showed give gives gave returns returned turns_up turned_up confirms confirmed
    come comes go goes lives happens old legacy deprecated obsolete leftover internal private small new
    function functions method methods helper helpers class wrapper utility util code view controller job command endpoint route
    handler package module file page panel screen script task service component hook constant`,
});

/** In "`a` is a thin helper that nobody uses" the qualities narrow nothing. */
const DESCRIBED =
  /(?<=\ban? )((?!unused|dead|orphan|unref)[a-z-]+ ){1,2}(?=(helper|function|method|wrapper|utility)\b)/g;

export const inUseWords = (wording: string): string => translate(wording.replace(DESCRIBED, ''));
