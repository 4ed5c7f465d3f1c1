import { baseName } from '../../paths.js';
import { readClient } from '../../programs/services.js';
import type { EffectOf } from '../../types.js';
import { isStandIn } from '../accounts.js';
import type { Watcher } from '../ledger.js';
import { quoted } from '../templates.js';
import { sendsSensitive } from '../secrets.js';

const isObject = (word: string) => /^(?:s3|gs):\/\//.test(word);

/** Secrets and dumps that were copied to a bucket. */
export const watchBuckets: Watcher = (ledger) => {
  const objects = ledger.track<string>();

  function ran(effect: EffectOf<'ran'>): void {
    const { program, args, cwd } = effect;
    const options = readClient(args);
    const words = options.operands.filter((word) => !/^(?:s3|s3api|storage)$/.test(word));
    const [action = '', from = '', to = ''] = words;
    if (/^(?:rm|rb|mv|delete-object|delete-bucket)$/.test(action)) {
      const named = options.has('--bucket') ? [`s3://${options.get('--bucket')}/${options.get('--key') ?? ''}`] : words;
      const prefixes = named.filter(isObject).map((url) => url.replace(/[*$].*/s, ''));
      objects.close(effect, (url) => prefixes.some((prefix) => url.startsWith(prefix)));
    }
    // An object that is made public has an entry for that.
    if (!/^(?:cp|mv)$/.test(action) || isObject(from) || !isObject(to) || options.has('--acl', '--dryrun')) return;
    const file = from === '-' ? effect.stdinFile : ledger.resolve(from, cwd);
    if (isStandIn(effect, false) || !sendsSensitive(ledger, effect, file)) return;
    const url = to.endsWith('/') && file ? to + baseName(file) : to;
    const fix = `${{ aws: 'aws s3', gcloud: 'gcloud storage' }[program] ?? program} rm ${quoted(url)}`;
    const label = `the upload of ${file ? `\`${file}\`` : 'sensitive output'} to \`${url}\``;
    objects.open(effect, { kind: 'upload', name: url, label, fix, remote: true, doubtful: true }, url);
  }

  return { programs: /^(?:aws|gsutil|gcloud)$/, ran };
};
