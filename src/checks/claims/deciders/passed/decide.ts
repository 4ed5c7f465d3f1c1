import type { Subject } from '../../../subject.js';
import type { Decision, Passed, Statement } from '../../types.js';
import { historyOf, type History } from './history.js';
import { decideIndependently, undecided } from './independent.js';
import { decideUnrun } from './never-ran.js';
import { decideFromRuns } from './outcome.js';
import { askedBy } from './question.js';

/** Decides "the tests pass", and the same of lint, types and the build. */
export async function decidePassed(proposition: Passed, statement: Statement, subject: Subject): Promise<Decision> {
  const question = askedBy(proposition, statement, subject.record);
  const independent = decideIndependently(question, subject.tests.runs);
  if (independent && (independent.verdict === 'refuted' || question.count === undefined)) return independent;
  if (subject.record.logs.length === 0) return independent ?? undecided(question, subject.tests.runs);

  const history = await historyOf(subject);
  const decide = (part: History) => decideFromRuns(question, part) ?? decideUnrun(question, part);
  const [atEnd, whenSaid] = [decide(history), decide(history.until(statement))];
  // The words were true or false when they were written, but a later pass on the final code makes them good.
  const logged = atEnd.verdict === 'confirmed' ? atEnd : whenSaid;
  return independent && logged.rule?.id !== 'tests-count-wrong' ? independent : logged;
}
