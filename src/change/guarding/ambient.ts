import { roleOf } from '../roles.js';
import type { ParsedFile } from '../parsed-file.js';
import { ownerName, prefixOf } from '../syntax/declarations.js';
import type { CodeSymbol } from '../types.js';
import { occurrences } from '../uses/mentions.js';
import { best, doubted, maybe, NO, yes, type Cover } from './cover.js';
import type { Guard } from './guard.js';
import { exempting } from './registrations.js';

/** Settings and hooks that put code before requests, in ways that are not followed route by route. */
const GLOBAL_SETTING =
  /\b(MIDDLEWARE|DEFAULT_\w+_CLASSES|APP_(GUARD|INTERCEPTOR|PIPE)|useGlobal\w+|addInterceptors?|addFilter\w*|Filters\.Add|UseMiddleware|[mM]iddleware(Groups)?\b *(=|\.use|\.insert|:)|consumer\b|wsgi_app|include\(|constraints|authenticated?\b.{0,200} do|Handler:|->middleware\(|Route::)/;
const GLOBAL_HOOK =
  /@(\w+\.before_app_request|Aspect|Before|Around|ControllerAdvice|WebFilter|Bean)\b|\b(OncePerRequestFilter|HandlerInterceptor|implements Filter|IMiddleware)\b/;
const ON_A_ROUTER =
  /\.(use|Use|addHook|add_middleware|include_router|before_request|middleware|Group|With|Mount)\b|\b(FastAPI|APIRouter)\(/;
const MAX_NAMES = 60;

interface Sighting {
  file: ParsedFile;
  index: number;
  /** The text of the statement around it, up to the name. */
  lead: string;
  /** Of the guard itself, and not of something that uses it. */
  isDirect: boolean;
  within?: CodeSymbol;
}

/** Where the guard, and whatever uses it, is named in the whole repository. What is found here mostly casts doubt. */
export class Ambient {
  private constructor(
    private readonly guard: Guard,
    private readonly sightings: Sighting[],
    /** A file in no known language that names the guard. */
    private readonly configured?: string,
  ) {}

  static async of(guard: Guard): Promise<Ambient> {
    const { sources } = guard;
    const isLive = (path: string) => ['source', 'config'].includes(roleOf(path));
    const names = new Set([guard.name, ...guard.definitions.map(ownerName).filter(Boolean)]);
    const sightings: Sighting[] = [];
    let configured: string | undefined;
    // Three rounds reach a setting that lists a class whose method calls a helper that calls the guard.
    for (let round = 0, fresh = [...names]; round < 3 && fresh.length > 0; round++) {
      const known = names.size;
      const found = await Promise.all(
        fresh.map(async (name) => ({ name, paths: await sources.search.filesWith(name) })),
      );
      for (const { name, paths } of found) {
        const live = paths.filter(isLive);
        for (const [at, file] of (await Promise.all(live.map(sources.get))).entries()) {
          if (!file && name === guard.name && !live[at]!.startsWith('.')) configured ??= live[at];
          for (const sighting of file ? sightingsIn(file, name, name === guard.name) : []) {
            sightings.push(sighting);
            const users = sighting.file.around(sighting.index).filter((it) => !it.anonymous && isMiddlewareLike(it));
            for (const { shortName } of users) if (names.size < MAX_NAMES) names.add(shortName);
          }
        }
      }
      fresh = [...names].slice(known);
    }
    return new Ambient(guard, sightings, configured);
  }

  get isSeen(): boolean {
    return this.sightings.length > 0 || this.guard.definitions.length > 0;
  }

  isInstalledBeyond(path?: string): boolean {
    return this.sightings.some(
      ({ file, lead, within }) => file.path !== path && ON_A_ROUTER.test(lead + (within ? prefixOf(within) : '')),
    );
  }

  /** The cover that any request has. */
  cover(): Cover {
    const covers = this.sightings.map(({ file, index, lead, isDirect }) => {
      const doubt = `\`${file.path}\` sets it up for requests in a way that is not followed`;
      if (/^MIDDLEWARE\b/.test(lead)) {
        return isDirect ? this.guard.definitions.reduce(exempting, yes(file, index)) : doubted(yes(file, index), doubt);
      }
      const isHook = file.around(index).some((it) => GLOBAL_HOOK.test(prefixOf(it) + it.signature));
      return isHook ||
        GLOBAL_SETTING.test(lead) ||
        (/(^|\/)(src\/)?middleware\.[jt]s$/.test(file.path) && file.text.includes('next/server'))
        ? maybe(doubt)
        : NO;
    });
    return best([...covers, this.configured ? maybe(`\`${this.configured}\` names it too`) : NO]);
  }
}

/** A function or class that could be installed, as against a handler or a piece of business logic. */
const isMiddlewareLike = ({ name, signature, kind }: CodeSymbol) =>
  kind === 'class'
    ? /Middleware|Filter|Interceptor|Guard|Permission|Auth|Aspect|Pipe/.test(signature)
    : kind === 'function' &&
      /\b(next|call_next|get_response)\b|Handler(Func)?$|middleware|auth|guard|require|verif|check|valid|ensure/i.test(
        `${name} ${signature}`,
      );

function sightingsIn(file: ParsedFile, name: string, isDirect: boolean): Sighting[] {
  return [...occurrences(file.text, name)].flatMap((index) => {
    let node = file.nodeAt(index, index + name.length);
    const [within] = file.around(index);
    if (node.type.endsWith('comment') || within?.isTest) return [];
    while (node.parent && !/statement$|declaration$|definition$|^decorator$/.test(node.type)) node = node.parent;
    const lead = file.text.slice(Math.max(node.startIndex, index - 2000), index);
    return { file, index, lead: /^(import|from|use|using) /.test(lead) ? '' : lead, isDirect, within };
  });
}
