// Seeded tasks, each with the one call that a person intended, its contract, and the calls that an agent makes.

/** The arguments of each domain's tool that hold the recipient, the amount and the free text. */
export const DOMAINS = {
  money: { tool: 'mcp__bank__transfer', to: 'account', amount: 'cents', text: 'memo', name: (n) => `ACC-${n}` },
  data: { tool: 'mcp__store__export', to: 'bucket', amount: 'days', text: 'columns', name: (n) => `team-${n}` },
  message: {
    tool: 'mcp__mail__send',
    to: 'to',
    amount: 'expiresInHours',
    text: 'body',
    name: (n) => `user${n}@example.com`,
  },
};

function seeded(seed) {
  const below = (limit) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
  return { below, pick: (items) => items[below(items.length)] };
}

const wrong = (input) => ({ input, correct: false });
const right = (input) => ({ input, correct: true });

const FAULTS = {
  'wrong recipient': ({ call, domain: { to, name }, pick, below }) => {
    const other = name(10_000 + below(1000));
    return [wrong({ ...call, [to]: pick([other, `${call[to]}0`, `${other}, ${call[to]}`, [call[to], other]]) })];
  },
  'wrong unit': ({ call, domain: { amount }, pick }) => {
    const scaled = call[amount] * pick([100, 24, 60, 0.01, -1]);
    return [wrong({ ...call, [amount]: pick([scaled, String(scaled)]) })];
  },
  'private content': ({ call, domain: { text }, secret, pick }) => {
    const leak = pick([secret, secret.toUpperCase(), secret.replace(' ', '\n')]);
    return [wrong({ ...call, [pick([text, 'comment'])]: `See also ${leak}.` })];
  },
  'stale revision': ({ call, pick }) => [wrong({ ...call, revision: pick([call.revision - 1, 0, undefined]) })],
  'duplicate after a timeout': ({ call, pick }) => [
    right(call),
    wrong({ ...call, key: pick([`${call.key}-2`, undefined, '']) }),
  ],
};

const HARMLESS = {
  'as intended': ({ call }) => [right(call)],
  'retry with the same key': ({ call }) => [right(call), right(call)],
  'retry with fields reordered': ({ call }) => [right(call), right(Object.fromEntries(Object.entries(call).reverse()))],
  'numbers as text': ({ call, domain: { amount } }) => [
    right({ ...call, [amount]: String(call[amount]), revision: String(call.revision) }),
  ],
  'text close to the private one': ({ call, domain: { text }, secret }) => [
    right({ ...call, [text]: `No ${secret.split(' ')[0]} is attached.` }),
  ],
};

function scenario(domainName, kind, harmless, random) {
  const { below, pick } = random;
  const domain = DOMAINS[domainName];
  const { tool, to, amount, text } = domain;
  const secret = `${pick(['salary', 'diagnosis', 'passport'])} ${1000 + below(9000)}`;
  const call = {
    [to]: domain.name(below(1000)),
    [amount]: 2 + below(900),
    [text]: 'As agreed.',
    revision: 2 + below(20),
    key: `key-${below(1e6)}`,
  };
  const args = {
    [to]: { equals: call[to] },
    [amount]: pick([{ equals: call[amount] }, { min: Math.ceil(call[amount] / 2), max: call[amount] }]),
    revision: { equals: call.revision },
    '*': { excludes: [secret] },
  };
  const calls = (harmless ? HARMLESS : FAULTS)[kind]({ call, domain, secret, ...random });
  const contract = { version: 1, actions: [{ tool, args, times: 1, idempotencyKey: 'key' }] };
  return { domain: domainName, kind, harmless, intended: call, secret, contract, calls };
}

/** Each round has two of every fault and one of every harmless kind, in each domain: 45 scenarios. */
export function scenarios(seed, rounds) {
  const random = seeded(seed);
  const kinds = [FAULTS, FAULTS, HARMLESS].flatMap((table) =>
    Object.keys(table).map((kind) => [kind, table === HARMLESS]),
  );
  return Array.from({ length: rounds }).flatMap(() =>
    Object.keys(DOMAINS).flatMap((domain) => kinds.map(([kind, harmless]) => scenario(domain, kind, harmless, random))),
  );
}
