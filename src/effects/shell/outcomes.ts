import type { Effect } from '../types.js';
import { partsOf, type Flow, type Link, type Run } from './flow.js';
import type { Signs } from './signs.js';

/** An exit status, or a failure whose number is not known. */
export type Status = number | 'failed' | undefined;

export interface Fate {
  run: Run;
  outcome: Effect['outcome'];
  /** Only where the shell lets the command's own status be known. */
  ownStatus?: number;
}

/**
 * Works back from a step's status and output to what became of each command. Those that cannot have run are left out.
 * A command that surely ran and shows no sign of failure is taken as done.
 */
export function fatesOf(whole: Flow, status: Status, signs: Signs): Fate[] {
  const fates: Fate[] = [];

  function settle(flow: Flow, sure: boolean, status: Status): void {
    switch (flow.type) {
      case 'run':
        return settleRun(flow, sure, status);
      case 'sequence':
        return settleSequence(flow.links, sure, status);
      case 'pipe': {
        const failing = flow.pipefail ? flow.flows.filter((part) => signs.of(part) !== 'ok') : flow.flows.slice(-1);
        for (const part of flow.flows) {
          if (status === 0) settle(part, sure, flow.pipefail || part === failing[0] ? 0 : undefined);
          else if (failing.length === 1) settle(part, sure, part === failing[0] ? status : undefined);
          else settle(part, sure && !status, undefined);
        }
        return;
      }
      case 'branch':
        return settleBranch(flow, sure, status);
      case 'not':
        return settle(flow.flow, sure, status === undefined ? undefined : status === 0 ? 'failed' : 0);
      case 'aside':
        return settle(flow.flow, sure && !flow.perhaps && !status, undefined);
      case 'finally':
        settle(flow.flow, sure, status);
        return settle(flow.after, sure, undefined);
    }
  }

  function settleRun(run: Run, sure: boolean, status: Status): void {
    const complained = status !== 0 && run.complaint;
    const failed = Boolean(status) || (complained && !complained.shared);
    const outcome = failed ? 'failed' : sure && !complained ? 'done' : 'unknown';
    fates.push({ run, outcome, ownStatus: sure && typeof status === 'number' ? status : undefined });
    if (!run.inner) return;
    // A wrapper that fails by itself, as `sudo` does without a password, takes its command with it.
    settle(run.inner, sure, status ?? (failed ? 'failed' : undefined));
  }

  function settleSequence(links: Link[], sure: boolean, status: Status): void {
    if (links.length === 1 && status !== undefined) return settle(links[0]!.flow, sure, status);
    const decides = (at: number) => links[at]!.fatal || at === links.length - 1;
    const reached = links.length > 1 && status !== 0 ? links.findLastIndex(({ flow }) => signs.wasSeen(flow)) : 0;
    const open = [...links.keys()].filter((at) => at >= reached && decides(at));
    const failing = status === 0 ? undefined : open.find((at) => signs.of(links[at]!.flow) === 'failed');
    const doubtful = status ? open.filter((at) => signs.of(links[at]!.flow) !== 'ok') : [];
    // The places at which the sequence may have ended.
    const ends = failing !== undefined ? [failing] : !status ? [] : doubtful.length > 0 ? doubtful : open;

    let asked = false;
    for (const [at, { flow, fatal }] of links.slice(0, (ends.at(-1) ?? Infinity) + 1).entries()) {
      if (ends.length === 1 && at === ends[0]) settle(flow, sure, status);
      // The last place either failed or was never reached.
      else if (at === ends.at(-1)) settle(flow, false, 'failed');
      else if (at >= (ends[0] ?? Infinity)) settle(flow, false, undefined);
      else if (fatal && at < reached) settle(flow, true, 0);
      else if (decides(at) && status !== undefined) settle(flow, sure, 0);
      else settleByEcho(flow, sure && !asked, links[at + 1]?.flow);
      asked ||= Boolean(fatal) && status === undefined && at >= reached && signs.of(flow) === 'question';
    }
  }

  /** `next` may print the status of `flow`, or of the first command in its pipeline. */
  function settleByEcho(flow: Flow, sure: boolean, next: Flow | undefined): void {
    const first = next && flow.type === 'pipe' ? signs.printedStatus(next, '${PIPESTATUS[0]}') : undefined;
    if (first === undefined) return settle(flow, sure, next && signs.printedStatus(next, '$?'));
    partsOf(flow).forEach((part, at) => settle(part, sure, at === 0 ? first : undefined));
  }

  function settleBranch(flow: Flow & { type: 'branch' }, sure: boolean, status: Status): void {
    const { test, then, otherwise } = flow;
    const failed = (otherwise && signs.wasSeen(otherwise)) || (!then && Boolean(status)) || signs.of(test) === 'failed';
    const cannotHaveRun = status === 0 && otherwise && signs.of(otherwise) === 'failed';
    const passed = !failed && (cannotHaveRun || (then ? signs.wasSeen(then) : endsInSeenEcho(test)));
    if (!failed && !passed) {
      for (const part of partsOf(flow)) settle(part, sure && part === test, undefined);
      return;
    }
    settle(test, sure, failed ? 'failed' : 0);
    const taken = failed ? otherwise : then;
    if (taken) settle(taken, sure, status);
  }

  /** As in `a && echo OK || echo BAD`. */
  function endsInSeenEcho(flow: Flow): boolean {
    const last = flow.type === 'sequence' ? flow.links.at(-1)?.flow : undefined;
    return last?.type === 'run' && signs.wasSeen(last) && signs.of(last) === 'ok';
  }

  settle(whole, true, status);
  return fates;
}
