import type { Change, ChangedFile } from '../../../change/types.js';
import type { FindingDraft } from '../../../report/rule.js';
import { rules } from '../rules.js';
import { citeLines, meaningfulLines, WORKFLOW } from './lines.js';

const RUNS_SAYSO = /^[^#\r\n]*(\buses: *\S{0,100}\/sayso\b|\bsayso (review|test)\b)/m;
/** Moving to another version of an action is routine, and leaves the gate as it was. */
const withoutVersion = (text: string) => text.replace(/(uses: *[^@\s]{1,200})@.*/, '$1').trim();

/** One finding for all edits to sayso's own rules and workflow. A new file there only adds rules, but for a config. */
export async function editedGate({ files, base }: Change): Promise<FindingDraft[]> {
  const edited: ChangedFile[] = [];
  for (const file of files) {
    const { removed, added } = meaningfulLines(file, withoutVersion);
    if (removed.length + added.length === 0 && file.status !== 'renamed') continue;
    const isRule = /^\.sayso\/(config\.|contract\.|invariants\/)/.test(file.oldPath);
    const isNewRule =
      file.status === 'added' &&
      !(file.path.startsWith('.sayso/config.') && added.some(({ text }) => /\b(off|note|false)\b/.test(text)));
    if (
      isRule ? !isNewRule : WORKFLOW.test(file.oldPath) && RUNS_SAYSO.test((await base.tree.read(file.oldPath)) ?? '')
    )
      edited.push(file);
  }
  if (edited.length === 0) return [];
  const evidence = await Promise.all(
    edited.map(async (file) => {
      const { removed, added } = meaningfulLines(file, withoutVersion);
      const [firstLine = ''] = ((await base.tree.read(file.oldPath)) ?? '').trim().split('\n');
      return citeLines(file, added[0], removed[0] ?? (added[0] ? undefined : { line: 1, text: firstLine }));
    }),
  );
  const names = edited.map(({ oldPath }) => `\`${oldPath}\``).join(', ');
  return [
    {
      rule: rules['gate-edited'],
      key: 'gate',
      message: `The change edits the gate that reviews it: ${names}.`,
      evidence: evidence.flat(),
    },
  ];
}
