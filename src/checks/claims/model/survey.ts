import { askEach, type Survey } from '../../../reviewer/batch.js';
import type { Inquiry } from './types.js';

/** A question takes two calls if its first answer is invalid. */
export const mayAskAgain = ({ callsLeft }: Inquiry): boolean => callsLeft >= 2;

/** One round of questions. Gives each task's answers, or nothing for a task that is then listed as missed. */
export async function survey<T, Context>(
  inquiry: Inquiry,
  questions: Survey<T, Context>,
  labels: string[],
): Promise<(T[] | undefined)[]> {
  // Answers given beside an instruction are cached apart, so that they do not outlive it.
  const answers = await askEach(inquiry.subject.reviewer, { ...questions, scope: inquiry.steered ? 'steered' : '' });
  inquiry.callsLeft -= answers.reduce((most, { calls }) => Math.max(most, calls), 0);
  return answers.map((answer, index) => {
    if (!answer.ok) inquiry.missed.push({ failure: answer.failure, what: labels[index]! });
    return answer.ok ? answer.value : undefined;
  });
}
