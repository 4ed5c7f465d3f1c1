import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{i as m}from"./chunk-5QRECQR7.js";import{a as u,b as d}from"./chunk-L5H23KGJ.js";import{lstatSync as A,mkdirSync as E,writeFileSync as W}from"node:fs";import{dirname as I,join as P}from"node:path";var h=({test:e,enforce:t})=>`# sayso reads this file from the base branch, so a pull request cannot change its own rules.
version: 1

# With false, sayso reports its verdict and blocks nothing.
enforce: ${t}

# Runs with the boundary tests, and outranks the agent's log on "tests pass".
# test: ${e??"make test"}

# Your own guards, by name or glob. Removing one blocks.
# guards:
#   own: [require_admin, verify_signature]

# A rule's severity: error, warning, note or off.
# rules:
#   tests-stale: error

# Who may comment \`/sayso accept ID reason\`. By default, anyone with write access but the author.
# github:
#   approvers: [a-login]
`;var r="OWNER/sayso@REF",w=`  pull_request: { types: [opened, synchronize, reopened, edited] }
  merge_group:`,y=({action:e,install:t})=>["{ uses: actions/checkout@v7, with: { persist-credentials: false } }",...t,`{ uses: ${e}, id: sayso, with: { mode: test } }`].map(o=>`      - ${o}`).join(`
`),c=e=>`      - uses: actions/upload-artifact@v7
        if: always()
        with: { name: ${e}, path: '\${{ runner.temp }}/sayso' }`,f="api-key: ${{ secrets.SAYSO_API_KEY }}",R=`${f} # zizmor: ignore[secrets-outside-env] Any branch can read it: see init --hardened.`,g=(e,t,o=f)=>[...e,...t?[`model: ${JSON.stringify(t)}`,o]:[]].map(s=>`          ${s}`).join(`
`),$="{ actions: read, contents: read, pull-requests: write, statuses: write }",b="!github.event.comment || contains(github.event.comment.body, '/sayso')",S=e=>`name: sayso
on:
${w}
  issue_comment:
permissions: { contents: read }
jobs:
  test: # Runs the pull request's code, and holds no secret.
    if: github.event_name != 'issue_comment'
    runs-on: ubuntu-24.04
    outputs: { results: '\${{ steps.sayso.outputs.results }}' }
    steps:
${y(e)}
  review: # Reviews and posts, and runs none of that code.
    needs: test
    if: always() && (${b})
    runs-on: ubuntu-24.04
    permissions: ${$}
    steps:
      - uses: ${e.action}
${e.model?`        with:
${g(["mode: review","tests: ${{ toJSON(needs.test) }}"],e.model,R)}`:"        with: { mode: review, tests: '${{ toJSON(needs.test) }}' }"}
${c("sayso-report")}
`,l="sayso-tests.yml",v=e=>`# Runs the pull request's code, and holds no secret. sayso.yml reviews when this ends.
name: sayso tests
on:
${w}
permissions: { contents: read }
jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
${y(e)}
${c("sayso-tests")}
`,k=({action:e,model:t})=>`# GitHub runs this file from the default branch, so a pull request cannot change it.
name: sayso
on: # zizmor: ignore[dangerous-triggers] The head is read as git objects, and never checked out or run.
  workflow_run: { workflows: [sayso tests], types: [completed] }
  issue_comment:
permissions: {}
jobs:
  review:
    if: \${{ ${b} }}
    runs-on: ubuntu-24.04
    environment: sayso # Holds the keys. Limit it to the default branch.
    permissions: ${$}
    steps:
      # With an App of your own, branch rules can refuse the statuses from anyone else.
      - uses: actions/create-github-app-token@v3
        id: app
        if: vars.SAYSO_APP_ID
        with:
          app-id: \${{ vars.SAYSO_APP_ID }}
          private-key: \${{ secrets.SAYSO_APP_KEY }}
          permission-actions: read
          permission-contents: read
          permission-pull-requests: write
          permission-statuses: write
      - uses: ${e}
        with:
${g(["mode: review",`test-workflow: ${l}`,"github-token: ${{ steps.app.outputs.token || github.token }}"],t)}
${c("sayso-report")}
`;var _=".github/workflows";function F({stacks:e,test:t},o){let{action:s=r,hardened:n,reportOnly:i,model:a}=o;if(!/^([\w.-]+\/[\w./-]+@[\w./-]+|\.\/[\w./-]*)$/.test(s))throw new u(`"${s}" does not name an Action.`,`Write it as ${r}.`);let p={action:s,model:a,install:e.flatMap(({install:O})=>O)};return{[`${_}/sayso.yml`]:(n?k:S)(p),...n&&{[`${_}/${l}`]:v(p)},[m]:h({test:t,enforce:!i})}}function K({dir:e},t,o){let s=P(e,t);try{return[s,s.replace(/yml$/,"yaml")].some(n=>A(n,{throwIfNoEntry:!1}))?!1:(E(I(s),{recursive:!0}),W(s,o,{flag:"wx"}),!0)}catch(n){throw new u(`${t} could not be written: ${d(n)}.`,"Clear the way, and run init again.")}}function L({action:e,hardened:t,model:o}){let s=t?"the environment":"Settings > Secrets and variables > Actions";return[!e&&`Replace ${r} in the workflow${t?"s":""} with your copy of sayso and a commit of it.`,t&&"In Settings > Environments, create `sayso` and limit it to the default branch.",o&&`Add the model's key to ${s} as the secret SAYSO_API_KEY.`,t&&`To post as your own App, add its variable SAYSO_APP_ID and its secret SAYSO_APP_KEY there.
   It needs to read actions and contents, and to write pull requests and commit statuses.`,"Commit the files to the default branch, and open any pull request so that GitHub sees the statuses.","In Settings > Rules > Rulesets, require the status checks sayso/security and sayso/boundary-tests"+(t?`,
   with your App as their source.`:"."),`Require a review from code owners there too, and add to .github/CODEOWNERS:
     /.sayso/   @your-team
     /.github/  @your-team`,"Run `sayso doctor` to check it all."].filter(Boolean).map((i,a)=>`${a+1}. ${i}`).join(`
`)}export{r as a,_ as b,F as c,K as d,L as e};
