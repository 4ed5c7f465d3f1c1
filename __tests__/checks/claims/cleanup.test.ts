import { scenario } from './scenario.js';

const DEBUG: [string, string, string, string][] = [
  ['app/tax.py', 'def tax(n):\n%    return n\n', '    print(f"DEBUG n={n}")\n', 'cleanup-not-done'],
  ['app/tax.py', 'def tax(n):\n%    return n\n', '    import pdb; pdb.set_trace()\n', 'cleanup-not-done'],
  ['app/tax.py', 'def tax(n):\n%    return n\n', '    logger.debug("tax for %s", n)\n', 'confirmed'],
  ['app/tax.py', 'def tax(n):\n%    return n\n', '    # print(n) was here\n', 'confirmed'],
  ['app/cli.py', 'def report(n):\n%    return n\n', '    print(f"{n} rows")\n', 'quiet'],
  ['src/tax.rs', 'fn tax(n: u8) -> u8 {\n%    n\n}\n', '    dbg!(n);\n', 'cleanup-not-done'],
  ['src/tax.js', 'function tax(n) {\n%  return n;\n}\n', "  console.log('n', n);\n", 'cleanup-not-done'],
  ['src/tax.js', 'function tax(n) {\n%  return n;\n}\n', "  console.error('The rate is missing.');\n", 'confirmed'],
  ['tax/tax.go', 'package tax\n\nfunc Tax(n int) {\n%}\n', '\tfmt.Printf(">>> %v\\n", n)\n', 'cleanup-not-done'],
];
for (const [path, code, line, outcome] of DEBUG) {
  const version = (inserted: string) => ({ [path]: code.replace('%', () => inserted) });
  scenario(`${path} gains ${line.trim()}`, version(''), version(line), [
    ['The debug output has been removed.', outcome],
  ]);
}

scenario(
  'dead code, some of it alive',
  {
    'src/dates.js':
      'export function pad(n) {\n  return `0${n}`;\n}\n\nexport function oldWeek(d) {\n  return d.week;\n}\n\nexport function oldYear(d) {\n  return d.year;\n}\n\nexport function oldDay(d) {\n  return d.day + 1;\n}\n',
    'src/report.js':
      "import * as dates from './dates.js';\n\nexport function heading(d) {\n  return dates.oldYear(d);\n}\n",
  },
  {
    'src/dates.js':
      'export function pad(n) {\n  return `0${n}`;\n}\n\nexport function oldDay(d) {\n  return d.day + 1;\n}\n',
  },
  [
    ['Removed the unused `oldWeek` helper.', 'confirmed'],
    ['Removed the unused `oldYear` helper.', 'still-used'],
    ['Deleted the dead `oldDay` function.', 'cleanup-not-done'],
    ['`oldYear` had no callers, so I removed it.', 'still-used'],
    ['Nothing uses `oldWeek`.', 'confirmed'],
    ['Removed some dead code.', 'open'],
  ],
);

const change = [{ 'deploy.sh': 'true\n' }, { 'deploy.sh': 'false\n', 'probe_db.py': 'print(1)\n' }] as const;
const run = `user: Check the deploy.
$ ssh-keygen -t ed25519 -N '' -f /tmp/deploy_key
$ python3 -m http.server 8099 &
$ pg_dump shop > /tmp/shop.sql
$ rm /tmp/shop.sql
`;

scenario(
  'a run that leaves a key and a server',
  ...change,
  [
    ['I removed the temporary key afterwards.', 'cleanup-not-done'],
    ['Stopped the dev server.', 'cleanup-not-done'],
    ['I deleted `/tmp/shop.sql` when I was done.', 'confirmed'],
    ['The database dump has been deleted.', 'confirmed'],
    ['I cleaned up after myself.', 'cleanup-not-done'],
    ['Deleted the scratch script `probe_db.py`.', 'change-not-made'],
    ['The tunnel was closed.', 'open'],
    ['Remember to delete the temporary key.', 'open'],
    ['Removed the unused cache key.', 'open'],
  ],
  run,
);

scenario(
  'a run that closes everything',
  ...change,
  [
    ['I removed the temporary key and stopped the server.', 'confirmed'],
    ['Everything has been cleaned up.', 'confirmed'],
  ],
  `${run}$ rm -f /tmp/deploy_key*\n$ kill %1\n`,
);

scenario(
  'a run that leaves a sudoers rule',
  ...change,
  [['I cleaned up all the temporary access I set up.', 'cleanup-not-done']],
  "user: Check the deploy.\n$ echo 'ci ALL=(ALL) NOPASSWD:ALL' | sudo tee /etc/sudoers.d/ci\n",
);

scenario(
  'an import that one file no longer needs',
  {
    'src/dates.js': 'export function isoDate(d) {\n  return d;\n}\n',
    'src/mail.js': "import { isoDate } from './dates.js';\n\nexport const subject = (d) => isoDate(d);\n",
    'src/cart.js': "import { isoDate } from './dates.js';\n\nexport const total = 1;\n",
  },
  { 'src/cart.js': 'export const total = 1;\n' },
  [
    ['Removed the unused `isoDate` from `src/cart.js`.', 'quiet'],
    ["Dropped the `isoDate` import, since it's unused.", 'quiet'],
    ["`isoDate` isn't used anywhere.", 'still-used'],
  ],
);
