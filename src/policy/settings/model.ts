import * as z from 'zod';

const price = z.number().nonnegative();

export const ModelSettings = z.strictObject({
  budget: z.int().positive().default(400_000).describe('The most tokens, input and output, that one review may use.'),
  deadline: z.number().positive().default(600).describe('The seconds that all calls of one review may take.'),
  timeout: z.number().positive().max(300).default(180).describe('The seconds that one call may take.'),
  concurrency: z.int().positive().default(8).describe('How many calls run side by side.'),
  requestTokens: z
    .int()
    .min(1000)
    .default(24_000)
    .describe('The most tokens of code or log in one request. Lower it for a model with a small context.'),
  answerTokens: z
    .int()
    .positive()
    .default(16_000)
    .describe('The most tokens in one answer, hidden reasoning included.'),
  boundAnswers: z
    .boolean()
    .default(false)
    .describe("Puts limits on each answer's length in the schema, for a small model that would not stop."),
  ignore: z
    .array(z.string())
    .default(['**/{dist,vendor,node_modules}/**', '**/*{.min.js,.pb.go,_pb2.py}'])
    .describe('Globs of files whose code is never sent to the model, such as generated ones.'),
  probes: z
    .boolean()
    .default(false)
    .describe('Lets the model run a small program against the change, in a sandbox, when reading settles nothing.'),
  prices: z
    .strictObject({
      input: price.describe('US dollars for a million input tokens.'),
      output: price.describe('US dollars for a million output tokens.'),
    })
    .optional()
    .describe("With the model's prices, the report gives the cost of the review."),
});
