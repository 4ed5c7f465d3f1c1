import { expect, test } from '@jest/globals';
import * as z from 'zod';
import { ModelSettings } from '../../src/policy/settings/model.js';
import { askEach } from '../../src/reviewer/batch.js';
import { createReviewer } from '../../src/reviewer/reviewer.js';
import { reviewing, scriptedModel, tasksOf } from '../support/model.js';

test('tasks that share a long context go together, and it is sent once', async () => {
  const model = await scriptedModel(reviewing());
  const tasks = ['a', 'a', 'a', 'b'].map((name, at) => ({ text: `${name}${at}`, context: [name] }));
  const show = (names): any => [...new Set<string>(names)].map((name) => [name, `${name} `.repeat(30_000)]);
  const survey = { prompt: 'Read.', tasks, show, answer: z.object({ type: z.string() }), answerTokens: 10 };
  await askEach(createReviewer(model.options, ModelSettings.parse({})), survey);
  expect(model.requests.map(tasksOf).sort()).toEqual([['a0', 'a1', 'a2'], ['b3']]);
});

test('a model that only ever answers the first task is asked each of the others by itself', async () => {
  const model = await scriptedModel(() => ({ answers: [{ id: 1, type: 'none' }] }));
  const tasks = ['a', 'b', 'c'].map((text) => ({ text, context: [] }));
  const survey = { prompt: 'Read.', tasks, show: () => [], answer: z.object({ type: z.string() }), answerTokens: 10 };
  const answers = await askEach(createReviewer(model.options, ModelSettings.parse({})), survey);
  expect(answers).toMatchObject([1, 2, 2].map((calls) => ({ ok: true, calls })));
  expect(model.requests[1].body.response_format.json_schema.schema.properties.answers).toMatchObject({
    minItems: 1,
    items: { properties: { id: { enum: [1] } } },
  });
});
