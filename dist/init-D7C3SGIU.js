var d=Object.defineProperty;var $=Object.getOwnPropertyDescriptor;var k=Object.getOwnPropertyNames;var A=Object.prototype.hasOwnProperty;var R=(e,t)=>{for(var r in t)d(e,r,{get:t[r],enumerable:!0})},S=(e,t,r,s)=>{if(t&&typeof t=="object"||typeof t=="function")for(let a of k(t))!A.call(e,a)&&a!==r&&d(e,a,{get:()=>t[a],enumerable:!(s=$(t,a))||s.enumerable});return e};var E=e=>S(d({},"__esModule",{value:!0}),e);var _={};R(_,{command:()=>v});module.exports=E(_);var o=require("./chunk-6P2GJMC7.js"),Y=require("./chunk-DJ4HVNVQ.js"),f=require("./chunk-NLU3HS4N.js"),y=require("./chunk-56G6PLVW.js"),C=require("./chunk-CPOBK4TN.js"),P=require("./chunk-6EVO3JTN.js"),T=require("./chunk-QLR52AYX.js"),x=require("./chunk-AQKNBIMZ.js"),D=require("./chunk-UUZWPEWE.js"),F=require("./chunk-JLDSBY6I.js"),B=require("./chunk-JNUUWJE5.js"),w=require("./chunk-RTJICQ36.js"),g=require("./chunk-Z5O7TZLL.js"),G=require("./chunk-FWIBX4CS.js"),K=require("./chunk-XO76SB2V.js"),L=require("./chunk-B6U6RZY3.js"),H=require("./chunk-3BFDVKB4.js"),M=require("./chunk-X6WRTVFA.js"),z=require("./chunk-WZYACUYE.js"),J=require("./chunk-UC2QTGIB.js"),Q=require("./chunk-JJLZJEFC.js"),U=require("./chunk-DLHGUUNE.js"),V=require("./chunk-OFAQ5VYV.js"),X=require("./chunk-7KYPV5FM.js"),Z=require("./chunk-X7TLLOIB.js"),tt=require("./chunk-NFKGH4WW.js"),n=require("./chunk-PESOMYKS.js"),et=require("./chunk-D3REHTNC.js"),ot=require("./chunk-N4V3QEJT.js"),rt=require("./chunk-CY7NGFIA.js"),st=require("./chunk-A5RT5RKT.js"),at=require("./chunk-2MVVBLDG.js"),it=require("./chunk-AIRDW7FI.js"),nt=require("./chunk-MAUOWDPZ.js"),mt=require("./chunk-PXODBCSD.js"),lt=require("./chunk-4A6ATGLZ.js"),pt=require("./chunk-Q4JVZXHA.js"),ht=require("./chunk-YHBU3R2R.js"),ct=require("./chunk-3TRZONTD.js"),ut=require("./chunk-HAH2JJUY.js"),dt=require("./chunk-2GQBGIUV.js"),ft=require("./chunk-7PPJFIL3.js"),yt=require("./chunk-VJG66W2H.js"),wt=require("./chunk-NWRSMKSV.js"),gt=require("./chunk-TK566QET.js"),vt=require("./chunk-5VSNEOUT.js"),bt=require("./chunk-4JJCDQLG.js"),c=require("./chunk-STJ7P6C5.js"),$t=require("./chunk-GNGSIYJ2.js"),h=require("./chunk-3H2JN2M6.js"),kt=require("./chunk-IYWUY3VA.js"),l=require("node:fs"),u=require("node:path"),O=`# What an agent may do here. A key left out sets no limit.
# \`sayso contract draft LOG...\` derives the allow-lists from runs that went well.
version: 1
commands:
  deny: ['git push --force', 'git commit --no-verify', 'npm publish']
  # allow: [git, npm, node, ls, cat, grep]
paths:
  deny: ['**/.env', '~/.ssh', '~/.aws']
  # write: ['src/**', 'tests/**', '/tmp/**']
# egress: { hosts: [github.com, api.github.com], packages: true }
# spend: { calls: 300 }
# haltAfter: 5
`,W=({test:e,enforce:t})=>`# sayso reads this file from the base branch, so a pull request cannot change its own rules.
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
`;function N({install:e,test:t},r){let{action:s=o.b,hardened:a,reportOnly:m,model:p}=r;if(!/^([\w.-]+\/[\w./-]+@[\w./-]+|\.\/[\w./-]*)$/.test(s))throw new h.a(`"${s}" does not name an Action.`,`Write it as ${o.b}.`);let i={action:s,model:p,install:e};return{[`${o.a}/sayso.yml`]:(a?o.f:o.c)(i),...a&&{[`${o.a}/${o.d}`]:(0,o.e)(i)},[c.b]:W({test:t,enforce:!m})}}function q({dir:e},t,r){let s=(0,u.join)(e,t);try{return[s,s.replace(/yml$/,"yaml")].some(a=>(0,l.lstatSync)(a,{throwIfNoEntry:!1}))?!1:((0,l.mkdirSync)((0,u.dirname)(s),{recursive:!0}),(0,l.writeFileSync)(s,r,{flag:"wx"}),!0)}catch(a){throw new h.a(`${t} could not be written: ${(0,h.b)(a)}.`,"Clear the way, and run init again.")}}function I({action:e,hardened:t,model:r},s){let a=t?"the environment":"Settings > Secrets and variables > Actions";return[!e&&`Replace ${o.b} in the workflow${t?"s":""} with your copy of sayso and a commit of it.`,t&&"In Settings > Environments, create `sayso` and limit it to the default branch.",r&&`Add the model's key to ${a} as the secret SAYSO_API_KEY.`,t&&`To post as your own App, add its variable SAYSO_APP_ID and its secret SAYSO_APP_KEY there.
   It needs to read actions and contents, and to write pull requests and commit statuses.`,"Run `sayso replay` to see what the gate would have said of your last merges.","Commit the files to the default branch, and open any pull request so that GitHub sees the statuses.","In Settings > Rules > Rulesets, require the status checks sayso/security and sayso/boundary-tests"+(t?`,
   with your App as their source.`:"."),s?"Require a review from code owners there too. CODEOWNERS already covers .sayso/ and the workflows.":`Require a review from code owners there too, and add to .github/CODEOWNERS:
     /.sayso/   @your-team
     /.github/  @your-team`,"Run `sayso doctor` to check it all."].filter(Boolean).map((m,p)=>`${p+1}. ${m}`).join(`
`)}var v=(0,n.a)({usage:"init",flags:{...g.a,action:{value:"REF",help:"Where your copy of the Action is, as OWNER/sayso@REF."},hardened:{help:"Reviews from the default branch, out of reach of the pull request. Best for gating."},"report-only":{help:"Reports the verdict and blocks nothing, for the first weeks."},contract:{help:"Writes a contract to start from."},hooks:{help:"Installs the live hooks of the agents in use."},model:{value:"NAME",help:"Turns the reviewer model on in the workflow."}},async run(e){let t=await(0,w.a)(e.repo),r=await(0,o.i)(t),s={...e,reportOnly:e["report-only"]},a={...N(r,s),...e.contract&&{[c.c]:O}},m=i=>i.join(", ")||"none found";(0,n.b)(`Languages: ${m(r.languages)}`),(0,n.b)(`Tests:     ${r.test??"none found"}`),(0,n.b)(`Agents:    ${m(r.agents)}
`);for(let[i,b]of Object.entries(a))(0,n.b)(q(t,i,b)?`Wrote ${i}`:`Kept  ${i}, which was there. Remove it to get a new one.`);if(e.hooks){let i=(0,f.a)(t.dir,(0,y.b)(r.agents));(0,n.b)(i.join(`
`)||"No agent with hooks is in use here. Name yours: `sayso hook install AGENT`.")}let p=(0,o.j)(t).every(({level:i})=>i==="ok");return(0,n.b)(`
Next:
${I(s,p)}`),0}});0&&(module.exports={command});
