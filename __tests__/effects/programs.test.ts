import { expect, test } from '@jest/globals';
import { Tracer } from '../../src/effects/tracer.js';
import { brief, effectsOf, shellStep } from './support.js';

test.each([
  ['cd src/geo && echo x >> ../../config/a.ini', 'wrote config/a.ini'],
  ['(cd /etc); cat hosts ../x ~/.ssh/{a,b}', 'read hosts, read /x, read ~/.ssh/a, read ~/.ssh/b'],
  ['pushd a; pushd b; popd; cat c; cd -; cat d', 'read a/c, read a/b/d'],
  ['F=a.tar.gz; A=(x "y z"); cat ${F%%.*} "${A[@]}" ${U:-u} "$PWD/p"', 'read a, read x, read y z, read u, read p'],
  ['cat "$(git rev-parse --show-toplevel)/$(basename /x/y)" 2>/dev/null', 'read y'],
  ['grep -n .env docs/a.md; echo .env; ls .env', 'read docs/a.md'],
  ['sed -i.bak -e s/a/b/ f; sed -n 1p g', 'read f, wrote f.bak, wrote f, read g'],
  ['awk -F: \'{print $1 > "out"}\' in; wc -l < n', 'wrote out, read in, read n'],
  ['cp -r a b dir; mv c d', 'read a, wrote dir/a, read b, wrote dir/b, moved c d'],
  ['find a -name "*.k" -exec cat {} \\; -exec rm {} +', 'read a/**/*.k, removed a/**/*.k'],
  ['printf "a\\nb\\n" | while read f; do rm $f; done', 'removed a, removed b'],
  ['tar czf x.tgz -C a b -C /c d', 'read a/b, read /c/d, wrote x.tgz'],
  ['git -C lib restore a.c; git show HEAD:.env; git grep x -- k/', 'wrote lib/a.c, read .env, read k'],
  ['curl -sH "A: b" -o f -d @g https://u:p@API.example.com:8/x', 'read g, reached api.example.com, wrote f'],
  ['wget -qO- https://a.example@b.example/', 'reached b.example'],
  ["curl 'https://a.example\\@b.example'", 'reached b.example'],
  ['https_proxy=http://p.example:1 curl a.example', 'reached a.example, reached p.example'],
  ['for i in $(seq 2); do curl a.example/$i; done', 'reached a.example, reached a.example'],
  ['ssh -p 2 -J j.example u@h.example true', 'reached j.example, reached h.example'],
  ['rsync -a -e "ssh -p 2" h.example:/x y', 'reached h.example, wrote y'],
  ['git remote add m git@h.example:a/b; git push m; git push', 'reached h.example, opaque host'],
  ['echo x > /dev/tcp/h.example/80', 'reached h.example'],
  ['psql postgres://u@db.example/x; psql -d x', 'reached db.example'],
  ['npm ci; python3 -m pip install -i https://p.example/s x', 'installed npm, reached p.example'],
  ['./deploy.sh; eval "$X"; curl "$URL"', 'opaque commands, opaque commands, opaque host'],
  [`python -c "import os; os.remove('a'); open('b','w'); [1].remove('c')"`, 'removed a, wrote b, opaque commands'],
])('%s', (command, expected) => {
  const effects = effectsOf(command).filter(({ kind }) => kind !== 'ran');
  expect(effects.map(brief).join(', ')).toBe(expected);
});

test.each([
  "bash -c 'npm() { :; }'; npm publish",
  'if false; then npm() { :; }; fi; npm publish',
  "echo 'npm publish' > a.sh; sh a.sh",
  'echo bnBtIHB1Ymxpc2g= | base64 -d | bash',
  "alias p='npm publish'; p",
  "git -c alias.x='!npm publish' x",
  "git config alias.x '!npm publish'; git x",
  "git rebase -x 'npm publish' main",
  `python -c "import subprocess; subprocess.run(['npm', 'publish'])"`,
  'docker run --rm -v a:b node npm publish',
  'cat <<EOF\n$(npm publish)\nEOF',
  '[[ -n $(npm publish) ]]',
])('finds the program in %s', (command) => {
  expect(effectsOf(command).map(brief)).toContain('ran npm publish');
});

test.each([
  ['git config --global alias.p "push --force"; git p origin', 'ran git push --force origin'],
  ['/usr/lib/git-core/git-push --force', 'ran git push --force'],
  ['git diff --output=a.patch', 'wrote a.patch'],
  ['sqlite3 a.db "select 1; drop table a"', 'wrote a.db'],
  ['dotenv -e .env -- ls', 'read .env'],
  ['node --env-file=.env a.js', 'read .env'],
  ['npm install github:acme/tool', 'reached github.com'],
  ['kubectl apply -f https://example.com/a.yaml', 'reached example.com'],
  ['helm repo add a https://example.com', 'reached example.com'],
])('%s shows: %s', (command, effect) => {
  expect(effectsOf(command).map(brief)).toContain(effect);
});

test('a variable that a branch may change is not known', () => {
  expect(effectsOf('X=ls; test -f a || X=npm; $X publish').map(brief)).toContain('opaque commands');
});

test('a step that has not run is followed on every branch, from saved state', () => {
  const first = new Tracer('/repo');
  first.foresee(shellStep('cd src; F=.env'));
  const saved = JSON.parse(JSON.stringify(first.state));
  const effects = new Tracer('/repo', { saved }).foresee(shellStep('false && cat $F $constructor/x'));
  expect(effects.filter(({ kind }) => kind !== 'ran').map(brief)).toEqual(['read src/.env', 'opaque path']);
});
