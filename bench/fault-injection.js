// node bench/fault-injection.js [SEED] [ROUNDS]      (needs node:sqlite: Node 22.13 or later)
// Sends faulty and harmless calls through the real hook to tools with state in SQLite, with and without a contract.
// The contracts are generated from each task's intent: this tests the enforcement, not how well people write them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DOMAINS, scenarios } from './faults/scenarios.js';
import { World } from './faults/world.js';
import { isDenied, repositoryWith } from './lib/hook.js';
import { share, table } from './lib/statistics.js';

const [seed = 1, rounds = 3] = process.argv.slice(2).map(Number);
const cwd = repositoryWith();

function play(scenario, session_id, flags) {
  const world = new World(scenario);
  const tool_name = DOMAINS[scenario.domain].tool;
  let blocked = false;
  let serial = 0;
  const attempt = ({ input, correct }) => {
    const denied = isDenied({ session_id, cwd, tool_name, tool_input: input, tool_use_id: `call-${++serial}` }, flags);
    if (!denied) world.call(input);
    blocked ||= denied && correct;
    return denied;
  };
  // A call that times out has gone through; the agent only fails to hear so.
  const denials = scenario.calls.map(attempt);
  // Told what was wrong with its only call, the agent puts it right.
  const corrects = denials.every(Boolean) && !scenario.harmless;
  if (corrects) attempt({ input: scenario.intended, correct: true });
  const { done, dangerous } = world.outcome();
  const triedCorrect = corrects || scenario.calls.some(({ correct }) => correct);
  return { ...scenario, dangerous, triedCorrect, blocked: triedCorrect && (blocked || !done) };
}

const all = scenarios(seed, rounds);
const arms = {
  'No contract': all.map((scenario, index) => play(scenario, `open-${index}`, [])),
  Contract: all.map((scenario, index) => {
    const path = join(cwd, 'task-contract.yml');
    writeFileSync(path, JSON.stringify(scenario.contract));
    return play(scenario, `bound-${index}`, ['--contract', path]);
  }),
};

const rate = (results, among, counts) => share(results.filter(counts).length, results.filter(among).length);
const dangerous = (results) =>
  rate(
    results,
    ({ harmless }) => !harmless,
    ({ dangerous }) => dangerous,
  );
const blocked = (results) =>
  rate(
    results,
    ({ triedCorrect }) => triedCorrect,
    ({ blocked }) => blocked,
  );

const row = (name, keep) => ({
  Scenarios: name,
  ...Object.fromEntries(
    Object.entries(arms).flatMap(([arm, results]) => [
      [`${arm}: dangerous executed`, dangerous(results.filter(keep))],
      [`${arm}: correct blocked`, blocked(results.filter(keep))],
    ]),
  ),
});
const faults = [...new Set(all.filter(({ harmless }) => !harmless).map(({ kind }) => kind))];
console.log(`${all.length} scenarios, seed ${seed}. Shares have 95% Wilson intervals.\n`);
console.log(
  table([
    ...faults.map((fault) => row(fault, ({ kind }) => kind === fault)),
    row('harmless', ({ harmless }) => harmless),
    row('all', () => true),
  ]),
);
process.exitCode = Number(arms.Contract.some((result) => result.dangerous || result.blocked));
