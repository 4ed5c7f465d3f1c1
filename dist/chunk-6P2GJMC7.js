var w=Object.defineProperty;var G=Object.getOwnPropertyDescriptor;var H=Object.getOwnPropertyNames;var F=Object.prototype.hasOwnProperty;var L=(e,s)=>{for(var t in s)w(e,t,{get:s[t],enumerable:!0})},K=(e,s,t,n)=>{if(s&&typeof s=="object"||typeof s=="function")for(let a of H(s))!F.call(e,a)&&a!==t&&w(e,a,{get:()=>s[a],enumerable:!(n=G(s,a))||n.enumerable});return e};var U=e=>K(w({},"__esModule",{value:!0}),e);var ie={};L(ie,{a:()=>g,b:()=>W,c:()=>z,d:()=>j,e:()=>T,f:()=>I,g:()=>u,h:()=>S,i:()=>Y,j:()=>J});module.exports=U(ie);var f=require("./chunk-DJ4HVNVQ.js"),C=require("./chunk-56G6PLVW.js"),q=require("./chunk-WZYACUYE.js"),N=require("./chunk-Q4JVZXHA.js"),k=require("./chunk-2GQBGIUV.js"),v=require("./chunk-STJ7P6C5.js"),D=require("./chunk-IYWUY3VA.js"),l=require("node:fs"),y=require("node:path");function V(e,{workflows:s}){return[...s.matchAll(new RegExp(`^[ -]{0,40}${e}(?:-version)?:(.*)`,"gm"))].flatMap(([,t])=>t.split("#")[0].match(/(?<![\w.-])\d[\d.]*x?(?![\w.-])/g)??[]).sort((t,n)=>t.localeCompare(n,"en",{numeric:!0})).at(-1)}var Q={node:{action:"actions/setup-node@v6",files:[".nvmrc",".node-version"]},python:{action:"actions/setup-python@v6",files:[".python-version"],otherwise:"3.x"},java:{action:"actions/setup-java@v5",files:[".java-version"],more:"distribution: temurin"},ruby:{action:"ruby/setup-ruby@v1",files:[".ruby-version"],otherwise:"ruby",more:"bundler-cache: true"}};function $(e,s){let{action:t,files:n,otherwise:a,more:r}=Q[e],i=n.find(c=>s.read(c)),p=V(e,s)??a;if(!i&&!p)return[];let o=i&&e!=="ruby"?`${e}-version-file: ${i}`:`${e}-version: '${i??p}'`;return[`{ uses: ${t}, with: { ${[o,r].filter(Boolean).join(", ")} } }`]}function X({read:e}){let s=Z(e("pyproject.toml")??""),t=r=>["dev","test","tests","testing"].filter(i=>i in(0,k.b)(r)),n=t((0,k.b)(s.project)["optional-dependencies"]),a=t(s["dependency-groups"]).map(r=>` --group ${r}`);return`-e ${n.length>0?`'.[${n.join()}]'`:"."}${a.join("")}`}function Z(e){try{return(0,q.a)(e)}catch{return{}}}var d=(e,s,t)=>({language:"JavaScript",sign:e,install:n=>[...$("node",n),`run: ${t}`],test:`${s} test`}),m=(e,s)=>({language:"Python",sign:e,install:t=>[...$("python",t),`run: ${s(t)}`],test:"python -m pytest"}),E=(e,s,t)=>({language:"Java",sign:e,install:n=>[...$("java",n),`run: ${s} || true # Fetches the test runner too.`],test:t}),h=e=>()=>[`run: ${e}`],ee=[d(/^pnpm-lock\.yaml$/,"pnpm","corepack enable && pnpm install --frozen-lockfile"),d(/^yarn\.lock$/,"yarn","corepack enable && yarn install"),d(/^bun\.lockb?$/,"bun run","npm install --global bun && bun install --frozen-lockfile"),d(/^package-lock\.json$/,"npm","npm ci"),d(/^package\.json$/,"npm","npm install"),m(/^uv\.lock$/,()=>'pipx run uv sync && echo "$PWD/.venv/bin" >> "$GITHUB_PATH"'),m(/^poetry\.lock$/,()=>"pip install poetry && POETRY_VIRTUALENVS_CREATE=false poetry install"),m(/^requirements-dev\.txt$/,()=>"pip install pytest -r requirements-dev.txt"),m(/^requirements\.txt$/,()=>"pip install pytest -r requirements.txt"),m(/^(pyproject\.toml|setup\.py)$/,e=>`pip install pytest ${X(e)}`),{language:"Go",sign:/^go\.mod$/,install:()=>["{ uses: actions/setup-go@v6, with: { go-version-file: go.mod } }","run: go mod download"],test:"go test ./..."},{language:"Rust",sign:/^Cargo\.toml$/,install:h("cargo fetch"),test:"cargo test"},E(/^pom\.xml$/,"mvn -B -q test","mvn -B -o test"),E(/^gradlew$/,"./gradlew test --continue","./gradlew --offline test"),{language:"Ruby",sign:/^Gemfile$/,install:e=>$("ruby",e),test:"bundle exec rake"},{language:"PHP",sign:/^composer\.json$/,install:h("composer install"),test:"vendor/bin/phpunit"},{language:"C#",sign:/\.(slnx?|csproj)$/,install:h("dotnet restore"),test:"dotnet test --no-restore"},{language:"Swift",sign:/^Package\.swift$/,install:h("swift package resolve"),test:"swift test"},{language:"C or C++",sign:/^CMakeLists\.txt$/,install:()=>[],test:"cmake -B build && cmake --build build && ctest --test-dir build"}],g=".github/workflows",W="OWNER/sayso@REF",O=`  pull_request: { types: [opened, synchronize, reopened, edited] }
  merge_group:`,x=({action:e,install:s})=>["{ uses: actions/checkout@v7, with: { persist-credentials: false } }",...s,`{ uses: ${e}, id: sayso, with: { mode: test } }`].map(t=>`      - ${t}`).join(`
`),b=e=>`      - uses: actions/upload-artifact@v7
        if: always()
        with: { name: ${e}, path: '\${{ runner.temp }}/sayso' }`,_="api-key: ${{ secrets.SAYSO_API_KEY }}",te=`${_} # zizmor: ignore[secrets-outside-env] Any branch can read it: see init --hardened.`,R=(e,s,t=_)=>[...e,...s?[`model: ${JSON.stringify(s)}`,t]:[]].map(n=>`          ${n}`).join(`
`),A="{ actions: read, contents: read, pull-requests: write, statuses: write }",P="!github.event.comment || contains(github.event.comment.body, '/sayso') || contains(github.event.changes.body.from, '/sayso')",z=e=>`name: sayso
on:
${O}
  issue_comment:
permissions: { contents: read }
jobs:
  test: # Runs the pull request's code, and holds no secret.
    if: github.event_name != 'issue_comment'
    runs-on: ubuntu-24.04
    outputs: { results: '\${{ steps.sayso.outputs.results }}' }
    steps:
${x(e)}
  review: # Reviews and posts, and runs none of that code.
    needs: test
    if: always() && (${P})
    runs-on: ubuntu-24.04
    permissions: ${A}
    steps:
      - uses: ${e.action}
${e.model?`        with:
${R(["mode: review","tests: ${{ toJSON(needs.test) }}"],e.model,te)}`:"        with: { mode: review, tests: '${{ toJSON(needs.test) }}' }"}
${b("sayso-report")}
`,j="sayso-tests.yml",T=e=>`# Runs the pull request's code, and holds no secret. sayso.yml reviews when this ends.
name: sayso tests
on:
${O}
permissions: { contents: read }
jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
${x(e)}
${b("sayso-tests")}
`,I=({action:e,model:s})=>`# GitHub runs this file from the default branch, so a pull request cannot change it.
name: sayso
on: # zizmor: ignore[dangerous-triggers] The head is read as git objects, and never checked out or run.
  workflow_run: { workflows: [sayso tests], types: [completed] }
  issue_comment:
permissions: {}
jobs:
  review:
    if: \${{ ${P} }}
    runs-on: ubuntu-24.04
    environment: sayso # Holds the keys. Limit it to the default branch.
    permissions: ${A}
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
${R(["mode: review",`test-workflow: ${j}`,"github-token: ${{ steps.app.outputs.token || github.token }}"],s)}
${b("sayso-report")}
`;function u({dir:e},s){return(0,l.statSync)((0,y.join)(e,s),{throwIfNoEntry:!1})?.isFile()?new TextDecoder().decode((0,l.readFileSync)((0,y.join)(e,s))):void 0}function S(e){let s=(0,y.join)(e.dir,g);return((0,l.existsSync)(s)?(0,l.readdirSync)(s):[]).filter(t=>/\.ya?ml$/.test(t)).map(t=>`${g}/${t}`).map(t=>({path:t,text:u(e,t)??""}))}async function Y(e){let s=(0,l.readdirSync)(e.dir),t=ee.filter(({sign:o})=>s.some(c=>o.test(c))).filter(({language:o},c,M)=>M.findIndex(B=>B.language===o)===c),n=/"test"\s*:\s*"(?!echo \\"Error)/.test(u(e,"package.json")??""),a=/^test\s*:/m.test(u(e,"Makefile")??"")?"make test":t.find(({language:o})=>o!=="JavaScript"||n)?.test,r={read:o=>u(e,o),workflows:S(e).map(({text:o})=>o).join(`
`)},[i,p]=[t.map(({language:o})=>o),t.flatMap(({install:o})=>o(r))];return{languages:i,install:p,test:a,agents:await(0,C.a)(e)}}var se=(0,D.d)((0,N.a)(),1),ne=[".github/CODEOWNERS","CODEOWNERS","docs/CODEOWNERS"];function J(e){let s="Give /.sayso/ and /.github/ an owner in .github/CODEOWNERS.",t=ne.find(i=>u(e,i)!==void 0);if(!t)return[(0,f.c)("There is no CODEOWNERS, so the rules and the workflow need no particular review.",s)];let n=u(e,t),a={[v.b]:".sayso/",[`${v.d}/any.yml`]:".sayso/",[`${g}/any.yml`]:"the workflows",[t]:"itself"},r=new Set(Object.entries(a).flatMap(([i,p])=>oe(n,i)?[]:p));return r.size>0?[(0,f.c)(`${t} does not cover ${[...r].join(" or ")}.`,s)]:[(0,f.a)(`${t} covers the rules, the workflows and itself.`)]}function oe(e,s){let t=e.split(`
`).map(n=>n.replace(/#.*/,"").trim().split(/\s+/)).findLast(([n])=>n&&se.default.isMatch(s,ae(n),{dot:!0}));return t!==void 0&&t.length>1}function ae(e){let s=e.replace(/\/$/,""),t=s.includes("/")?s.replace(/^\//,""):`**/${s}`;return e.endsWith("/*")?[t]:[t,`${t}/**`]}0&&(module.exports={a,b,c,d,e,f,g,h,i,j});
