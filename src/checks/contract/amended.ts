import type { Change } from '../../change/types.js';
import { InputError } from '../../errors.js';
import type { Range } from '../../git/range.js';
import type { Tree } from '../../git/tree.js';
import type { Contract, Terms } from '../../policy/contract.js';
import type { PolicyFile } from '../../policy/yaml.js';
import type { FindingDraft } from '../../report/rule.js';
import type { Evidence } from '../../report/schema.js';
import { clauseName, code, listed } from './breach.js';
import { loadContract } from './load.js';
import { isContractPath } from '../../policy/files.js';
import { rules } from './rules.js';
import { widenings, type Widening } from './widening.js';

async function contractIn(tree: Tree, path?: string): Promise<PolicyFile<Contract> | InputError | undefined> {
  const text = path && (await tree.read(path));
  try {
    return path && text !== undefined ? loadContract({ path, text }) : undefined;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** What a party's own terms, laid over the contract's, come to. */
function over(contract: Contract, own: Terms = {}): Terms {
  const denied = (key: 'commands' | 'paths') => [...(contract[key]?.deny ?? []), ...(own[key]?.deny ?? [])];
  const inherited = contract.actions?.filter(({ tool }) => !own.actions?.some((permit) => permit.tool === tool));
  return {
    tools: own.tools ?? contract.tools,
    commands: { ...contract.commands, ...own.commands, deny: denied('commands') },
    paths: { ...contract.paths, ...own.paths, deny: denied('paths') },
    egress: { ...contract.egress, ...own.egress },
    spend: { ...contract.spend, ...own.spend },
    actions: [...(own.actions ?? []), ...(inherited ?? [])],
    strict: own.strict ?? contract.strict,
  };
}

export function newlyPermitted(old: Contract, next: Contract): Widening[] {
  const general = widenings(old, next);
  const ofParties = (['agents', 'subagents'] as const).flatMap((section) =>
    Object.keys({ ...old[section], ...next[section] }).flatMap((name) => {
      const termsIn = (contract: Contract) => over(contract, contract[section]?.[name] ?? contract[section]?.['*']);
      return widenings(termsIn(old), termsIn(next))
        .filter(({ permits }) => !general.some((known) => known.permits === permits))
        .map(({ keys, permits }) => ({
          keys: [section, name, ...keys],
          permits: `${permits} for ${code(clauseName([section, name]))}`,
        }));
    }),
  );
  const haltsLater = (next.haltAfter ?? Infinity) > (old.haltAfter ?? Infinity);
  const halt = { keys: ['haltAfter'], permits: `more than ${old.haltAfter} denied calls before a halt` };
  return [...general, ...ofParties, ...(haltsLater ? [halt] : [])];
}

/** What the change does to the contract itself. */
export async function judgeAmendment({ files }: Change, { mergeBase, head }: Range): Promise<FindingDraft[]> {
  const oldPath = files.find(({ oldPath, status }) => status !== 'added' && isContractPath(oldPath))?.oldPath;
  const file = files.find(({ path, status }) => status !== 'removed' && isContractPath(path));
  const [old, next] = await Promise.all([contractIn(mergeBase, oldPath), contractIn(head, file?.path)]);
  const edits = (file?.hunks ?? []).flatMap(({ added, removed }): Evidence[] => [
    ...added.map(({ line, text }) => ({ source: 'code' as const, path: file!.path, line, quote: text })),
    ...removed.map(({ line, text }) => ({ source: 'base' as const, path: file!.oldPath, line, quote: text })),
  ]);
  const shown = edits.filter(({ quote }) => /^\s*[^\s#]/.test(quote));

  if (next instanceof InputError) {
    const message = `The contract would not load. ${next.message}`;
    return [{ rule: rules['contract-unreadable'], key: '', message, remedy: next.remedy, evidence: shown.slice(0, 3) }];
  }
  if (!old || old instanceof InputError) return [];
  const wider = newlyPermitted(old.value, next?.value ?? { version: 1 });
  if (wider.length === 0) return [];
  const lines = new Set(wider.map(({ keys }) => next?.lineOf(keys)));
  const telling = shown.filter(({ source, line }) => source === 'code' && lines.has(line));
  const whole: Evidence = { source: 'base', path: old.path, quote: /^[ \t]*[^\s#].*/m.exec(old.text)?.[0] ?? '' };
  const permits = listed(wider.map(({ permits }) => permits));
  return [
    {
      rule: rules['contract-widened'],
      key: permits,
      message: `The change ${next ? 'widens' : 'removes'} the contract. It newly permits ${permits}.`,
      evidence: [telling, shown, [whole]].find((list) => list.length > 0)!.slice(0, 5),
    },
  ];
}
