import type { EffectOf } from '../../types.js';
import type { Watcher } from '../ledger.js';
import { anyOf } from '../patterns.js';
import { weakLines } from '../tables/weak-lines.js';
import { quoted } from '../templates.js';

const setsVariables = anyOf(
  'kubectl|oc set env',
  'heroku config:set|config:add|config:unset',
  'fly|flyctl secrets set|unset',
  'gcloud run services update',
  'az webapp|functionapp config appsettings set|delete',
);

/** Debug modes and bypasses that are switched on in the environment of a deployed service. */
export const watchDeployments: Watcher = (ledger) => {
  const switches = ledger.track<string>();

  function set(effect: EffectOf<'ran'>, name: string, setting: string): void {
    const { kind, what, doubtful } = weakLines('.env', setting)[0]?.weak ?? {};
    if (!kind) return switches.close(effect, (other) => other === name);
    const undone = effect.args.map((arg) => quoted(arg.replace(setting, `${name}=ORIGINAL`)));
    const opening = {
      name: `${effect.program} ${name}`,
      label: `${what} that ${effect.program} set (\`${setting}\`)`,
      fix: [effect.program, ...undone].join(' '),
      aliases: [name],
    };
    switches.open(effect, { kind, ...opening, remote: true, doubtful }, name);
  }

  function ran(effect: EffectOf<'ran'>): void {
    if (effect.args.includes('rollout') && effect.args.includes('undo')) switches.close(effect, () => true);
    if (!setsVariables(effect)) return;
    for (const setting of effect.args.slice(0, 100).flatMap((arg) => arg.replace(/^--[\w-]+=/, '').split(',', 20))) {
      const name = /^\w+(?==|-?$)/.exec(setting)?.[0];
      if (name) set(effect, name, setting);
    }
  }

  return { programs: /^(?:kubectl|oc|heroku|fly|flyctl|gcloud|az)$/, ran };
};
