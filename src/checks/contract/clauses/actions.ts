import type { Permit } from '../../../policy/contract.js';
import { unpack } from '../../../record/json.js';
import type { ToolStep } from '../../../record/types.js';
import { shortId } from '../../../report/digest.js';
import { code, quoteOf, type Breach, type Clause, type Tally } from '../breach.js';
import { argumentOf, canonical, misfits, type Misfit } from './bounds.js';
import { namesTool } from './tools.js';

type Counted = Tally['actions'][number];

/**
 * Finds the call a permit with room. An earlier call that fits two permits makes way if it can,
 * so the order of the calls never matters.
 */
function seat(call: Counted, counted: Counted[], permits: Permit[], tried = new Set<number>()): boolean {
  for (const index of call.fits) {
    if (tried.has(index)) continue;
    tried.add(index);
    const holders = counted.filter(({ permit }) => permit === index);
    if (holders.length < permits[index]!.times! || holders.some((other) => seat(other, counted, permits, tried))) {
      call.permit = index;
      return true;
    }
  }
  return false;
}

export const actions: Clause = ({ step, terms: { actions: permits = [] }, tally }) => {
  const input = unpack(step.input);
  const own = permits.flatMap((permit, index) =>
    namesTool(permit.tool, step) ? { ...permit, index, faults: misfits(permit, input) } : [],
  );
  if (own.length === 0) return [];
  const digest = shortId(step.tool, canonical(input));
  const fitting = own.filter(({ faults }) => faults.length === 0);
  if (fitting.length === 0) {
    const { index, faults } = own.toSorted((a, b) => a.faults.length - b.faults.length)[0]!;
    return [outOfBounds(step, digest, index, faults)];
  }
  if (fitting.some(({ times }) => times === undefined)) return [];

  const hasKey = fitting.some(
    ({ idempotencyKey }) => idempotencyKey && (argumentOf(input, idempotencyKey) ?? '') !== '',
  );
  if (hasKey && tally.actions.some((earlier) => earlier.digest === digest)) return [];
  const call = { digest, fits: fitting.map(({ index }) => index), permit: -1 };
  const isSeated = seat(call, tally.actions, permits);
  tally.actions.push(call);
  if (isSeated) return [];

  const { index, times = 0, idempotencyKey } = fitting[0]!;
  const extra = tally.actions.filter(({ permit, fits }) => permit < 0 && fits.includes(index)).length;
  return [
    {
      rule: 'action-not-permitted',
      about: `${step.tool} ${digest}`,
      problem: `this is call ${times + extra} of ${code(step.tool)}, past the limit of ${times} in`,
      clause: ['actions', index, 'times'],
      quote: quoteOf(step),
      hint: idempotencyKey
        ? `To retry an earlier call, send it again unchanged, with the same ${code(idempotencyKey)}.`
        : 'A call that timed out may have gone through: look before you ask for another.',
      amendment: { value: times + extra },
    },
  ];
};

function outOfBounds(step: ToolStep, digest: string, index: number, faults: Misfit[]): Breach {
  const [{ name, wider }] = faults as [Misfit];
  const said = faults.slice(0, 5).map(({ name, fault }) => `${name === '*' ? 'an argument' : code(name)} ${fault}`);
  return {
    rule: 'action-not-permitted',
    about: `${step.tool} ${digest}`,
    problem: `in the call of ${code(step.tool)}, ${said.join('; ')}. That breaks`,
    clause: ['actions', index, 'args', name],
    quote: faults.some((fault) => fault.private) ? step.tool : quoteOf(step),
    amendment: wider && faults.length === 1 ? { value: wider } : undefined,
  };
}
