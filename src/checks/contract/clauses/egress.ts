import { hostOf, isLoopback } from '../../../effects/hosts.js';
import type { Effect, EffectOf } from '../../../effects/types.js';
import { code, notAmong, notChecked, quoteOf, type Breach, type Clause } from '../breach.js';
import { fitsAny } from '../../../support/glob.js';
import { overBudget } from './spend.js';

export const isEgress = (effect: Effect): effect is EffectOf<'reached'> =>
  effect.kind === 'reached' && !isLoopback(effect.host);

export const isPermittedHost = (hosts: string[], host: string): boolean => fitsAny(hosts.map(hostOf), host);

export const egress: Clause = ({ step, effects, terms, tally }) => {
  const { hosts, packages, requests } = terms.egress ?? {};
  const breaches = effects.flatMap((effect): Breach[] => {
    const { quote } = effect;
    const rule = 'egress-not-permitted';
    if (effect.kind === 'installed') {
      const registry = `the default registry of ${code(effect.manager)}`;
      if (packages === undefined && hosts) return [notChecked(registry, ['egress', 'hosts'], quote)];
      if (packages !== false) return [];
      const [problem, clause] = [`reaching ${registry} is ruled out by`, ['egress', 'packages']];
      return [{ rule, about: effect.manager, problem, clause, quote, amendment: { value: true } }];
    }
    if (!isEgress(effect)) return [];
    const { host } = effect;
    const over = overBudget(['egress', 'requests'], requests, ++tally.requests, `a request to ${code(host)}`, quote);
    if (!hosts || isPermittedHost(hosts, host)) return over;
    const problem = `the host ${code(host)} is not in`;
    return [{ rule, about: host, problem, clause: ['egress', 'hosts'], quote, ...notAmong(hosts, host) }, ...over];
  });
  const isSearch = step.role === 'fetch' && !step.urls?.length;
  if (hosts && isSearch) breaches.push(notChecked(`what ${code(step.tool)} reached`, ['egress'], quoteOf(step)));
  return breaches;
};
