/** The `model` option for a `--model` flag, with the endpoint and key from the environment. */
export const modelNamed = (name) =>
  name && { name, baseUrl: process.env.OPENAI_BASE_URL, apiKey: process.env.OPENAI_API_KEY };
