import { groupBy } from '../../../support/group-by.js';
import { around } from '../read/spans.js';
import { routesIn, type Wire } from '../read/wiring.js';
import { isAboutAccess, isExemption, isGatekeeper, isPrivileged } from '../vocabulary.js';
import { compact, missingFrom, shown } from '../words.js';
import { MAX_EXAMINED, type Loss } from './loss.js';
import type { Versions } from './versions.js';

export const shortName = (name: string) => name.split(/[.:]/).at(-1)!;
const keyOf = ({ route, name }: Wire) => `${route} ${shortName(name)}`;
const on = ({ route }: Pick<Wire, 'route'>) =>
  route ? ` on ${shown(route.replace(/^\w+/, (verb) => verb.toUpperCase()))}` : '';

/** Handlers and modules are often named for their subject, as in `adminRouter` or `views.login`. */
const NOT_A_GUARD =
  /(router|routes|controller|handlers?|views?|urls|urlpatterns|page|service|module|dto|error|exception|response|form|serializer|model)$|^(views|admin\.site)\b/i;

export const isGuardWire = ({ name }: Wire) =>
  isGatekeeper(name) && !NOT_A_GUARD.test(name) && !isExemption(shortName(name));

/** The decorators, middleware and dependencies that stood in front of a unit or one of its routes. */
export function lostWires(versions: Versions): Loss[] {
  const { was, is, after, isOwn } = versions;
  const guards = (wires: Wire[]) => wires.filter((it) => isOwn(it.name) || isGuardWire(it));
  const [old, next] = [guards(was.wires), guards(is.wires)];
  const routes = new Set(['', ...routesIn(after.code).map(({ route }) => route)]);
  const gained = groupBy(missingFrom(next, old, keyOf), ({ route }) =>
    /^(use|group|route) /.test(route) ? '' : route,
  );
  const kept = new Set(next.map(keyOf));
  const removed = missingFrom(old, next, keyOf).flatMap((wire): Loss[] => {
    if (!routes.has(wire.route) || (!wire.route && kept.has(keyOf(wire)))) return [];
    const loss = { kind: 'wire', name: shortName(wire.name), code: wire.text, index: wire.index } as const;
    const heirs = [wire.route, '']
      .flatMap((route) => gained.get(route)?.slice(0, MAX_EXAMINED) ?? [])
      .filter(({ name }) => isAboutAccess(name) || !isAboutAccess(wire.name) || /guard|protect|user/i.test(name));
    if (heirs.length === 0) return [{ ...loss, what: `no longer has ${shown(wire.text)}${on(wire)}` }];
    const weaker =
      isPrivileged(wire.text) &&
      heirs.every(({ text }) => !isPrivileged(text) && !/role|perm|polic|scope|can/i.test(text));
    const readOnly = /OrReadOnly|optional/i.test(heirs[0]!.name) && !/OrReadOnly|optional/i.test(wire.name);
    const ownLost = isOwn(wire.name) && !heirs.some(({ name }) => isOwn(name));
    return weaker || readOnly || ownLost
      ? [
          {
            ...loss,
            weakerAt: heirs[0]!.index,
            what: `has ${shown(heirs[0]!.text)} in place of ${shown(wire.text)}${on(wire)}`,
          },
        ]
      : [];
  });
  return [
    ...removed,
    ...(removed.length > 0 ? [] : uncovered(old, next, versions)),
    ...relaxed(old, next, versions),
    ...exemptions(versions),
  ];
}

/** Routes that left the group that a guard covers, or now come before it. */
function uncovered(old: Wire[], next: Wire[], { before, after }: Versions): Loss[] {
  const names = new Set(next.map(({ name }) => name));
  const groupsOf = (wires: Wire[]) => wires.flatMap((wire) => (wire.covers ? { ...wire.covers, wire } : []));
  const [were, are] = [groupsOf(old.filter(({ name }) => names.has(name))), groupsOf(next)];
  const covering = new Map(routesIn(before.code).map(({ route, index }) => [route, around(were, index)[0]?.wire]));
  const routes = routesIn(after.code);
  const guarded = new Set(
    [...next, ...routes.filter(({ index }) => around(are, index).length > 0)].map(({ route }) => route),
  );
  return routes
    .filter(({ route }) => !guarded.has(route))
    .flatMap(({ route, index }): Loss[] => {
      const wire = covering.get(route);
      return wire
        ? [
            {
              kind: 'wire',
              code: wire.text,
              index: wire.index,
              what: `no longer has ${shown(wire.text)}${on({ route })}`,
              nowAt: index,
            },
          ]
        : [];
    });
}

/** The same guard, asking for less or applied to fewer actions. */
function relaxed(old: Wire[], next: Wire[], { before, after }: Versions): Loss[] {
  const listed = (code: string, { index }: Wire, option: string) =>
    new RegExp(`^[^\\n]*\\b${option}(?::| =>) *(?:%i)?(.*)`).exec(code.slice(index, index + 400))?.[1]?.match(/\w+/g) ??
    undefined;
  const roles = ({ text, name }: Wire) => text.slice(name.length).match(/\w+/g) ?? [];
  const heirs = groupBy(next, keyOf);
  return old.flatMap((wire): Loss[] => {
    const [heir, other] = heirs.get(keyOf(wire)) ?? [];
    if (!heir || other) return [];
    const loss = { kind: 'wire', code: wire.text, index: wire.index, weakerAt: heir.index } as const;
    const widened =
      isPrivileged(roles(wire).join(' ')) &&
      (!isPrivileged(roles(heir).join(' ')) || (roles(heir).length > roles(wire).length && /role/i.test(wire.text)));
    if (widened && compact(wire.text) !== compact(heir.text))
      return [{ ...loss, what: `has ${shown(heir.text)} in place of ${shown(wire.text)}${on(wire)}` }];
    const [wasOnly, isOnly] = [listed(before.code, wire, 'only'), listed(after.code, heir, 'only')];
    const freed = [
      ...(listed(after.code, heir, 'except') ?? []).filter((it) => !listed(before.code, wire, 'except')?.includes(it)),
      ...(isOnly
        ? (wasOnly?.filter((it) => !isOnly.includes(it) && after.symbol?.text.includes(`def ${it}`)) ??
          (listed(before.code, wire, 'except') ? [] : ['other actions']))
        : []),
    ];
    return freed.length > 0 ? [{ ...loss, what: `no longer applies ${shown(wire.name)} to ${freed.join(', ')}` }] : [];
  });
}

/** Code that was there before and is now excused from a guard. */
function exemptions({ was, is, before }: Versions): Loss[] {
  const excuses = (wires: Wire[]) => wires.filter(({ name }) => isExemption(shortName(name)) && name !== 'public');
  const routes = new Set(['', ...routesIn(before.code).map(({ route }) => route)]);
  return missingFrom(excuses(is.wires), excuses(was.wires), keyOf)
    .filter(
      ({ route, name, index }) =>
        routes.has(route) &&
        (!/^skip_before/.test(name) ||
          is.wires.some((it) => it.index > index && it.index < index + 40 && isGuardWire(it))),
    )
    .map((wire) => ({
      kind: 'wire',
      code: wire.text,
      weakerAt: wire.index,
      what: `is now exempt from a guard by ${shown(wire.text)}${on(wire)}`,
    }));
}
