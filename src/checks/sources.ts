import type { Range } from '../git/range.js';
import { quotableText, type AgentRecord } from '../record/types.js';
import type { SourceReader } from '../report/evidence.js';
import type { TestResults } from '../report/schema.js';

interface Sources {
  record: AgentRecord;
  range?: Range;
  tests?: TestResults;
}

/** Finds the text behind each kind of evidence. */
export function sourceReader({ record, range, tests }: Sources): SourceReader {
  return async ({ source, path = '', step = 0 }) => {
    switch (source) {
      case 'code':
        return range?.head.read(path);
      case 'base':
        return (path.startsWith('.sayso/') ? range?.base : range?.mergeBase)?.read(path);
      case 'body':
        return record.body;
      case 'commit':
        return record.commits.find(({ id }) => id === path)?.message;
      case 'log': {
        const cited = record.logs.find((log) => log.path === path)?.steps[step - 1];
        return cited && quotableText(cited);
      }
      case 'test': {
        const result = tests?.boundary.find(({ id }) => id === path);
        return result ? `${result.detail}\n${result.output}` : tests?.runs.find(({ name }) => name === path)?.output;
      }
    }
  };
}
