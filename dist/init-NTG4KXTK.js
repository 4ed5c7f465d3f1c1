import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{c as u,d,e as g}from"./chunk-AG767MAW.js";import{a as m,b as f}from"./chunk-OK6FHAOA.js";import{b as p,d as c}from"./chunk-N5BJHPQG.js";import"./chunk-IWIGSPJX.js";import"./chunk-WM3RB3Q2.js";import"./chunk-PBJHXPTP.js";import"./chunk-EXK6C2K7.js";import"./chunk-MTOEOSYM.js";import"./chunk-X7QVW72L.js";import"./chunk-PKEYRCWG.js";import{a as l}from"./chunk-D2CWDCVO.js";import"./chunk-4QVVV4VT.js";import{a,b as t}from"./chunk-7IBBDTFO.js";import"./chunk-N5O4JHHI.js";import"./chunk-7YVYN3ZU.js";import"./chunk-YKL6LWIS.js";import"./chunk-QCCI7NN6.js";import"./chunk-AOQLMFCH.js";import"./chunk-EVRBSY6U.js";import"./chunk-EPFCCDI5.js";import"./chunk-OWZ24HDJ.js";import{j as h}from"./chunk-5QRECQR7.js";import"./chunk-IRXU2YU6.js";import"./chunk-JI7IZ6UJ.js";import"./chunk-7653JCER.js";import"./chunk-IGK2GWNY.js";import"./chunk-HIC2FKJF.js";import"./chunk-GUSPN35U.js";import"./chunk-OJAC27HB.js";import"./chunk-4OFAYK4U.js";import"./chunk-3FFADX56.js";import"./chunk-UF5QHPNH.js";import"./chunk-6EK22CV3.js";import"./chunk-ZZBRIU4J.js";import"./chunk-2WCLXSMZ.js";import"./chunk-AMATTUCD.js";import"./chunk-OKV6FXZB.js";import"./chunk-MTDWC5DR.js";import"./chunk-7ZJ5A67Q.js";import"./chunk-XG34RLXJ.js";import"./chunk-UJHJRLPL.js";import"./chunk-IFQECBJN.js";import"./chunk-DALZIXRT.js";import"./chunk-RUEGGKEZ.js";import"./chunk-U7VGQPIW.js";import"./chunk-ZOR3H3R5.js";import"./chunk-L5H23KGJ.js";import"./chunk-OOEDKO62.js";var w=`# What an agent may do here. A key left out sets no limit.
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
`;var W=a({usage:"init",flags:{...l,action:{value:"REF",help:"Where your copy of the Action is, as OWNER/sayso@REF."},hardened:{help:"Reviews from the default branch, out of reach of the pull request. Best for gating."},"report-only":{help:"Reports the verdict and blocks nothing, for the first weeks."},contract:{help:"Writes a contract to start from."},hooks:{help:"Installs the live hooks of the agents in use."},model:{value:"NAME",help:"Turns the reviewer model on in the workflow."}},async run(o){let s=await p(o.repo),n=await c(s),r={...o,reportOnly:o["report-only"]},y={...u(n,r),...o.contract&&{[h]:w}},i=e=>e.join(", ")||"none found";t(`Languages: ${i(n.stacks.map(({language:e})=>e))}`),t(`Tests:     ${n.test??"none found"}`),t(`Agents:    ${i(n.agents)}
`);for(let[e,T]of Object.entries(y))t(d(s,e,T)?`Wrote ${e}`:`Kept  ${e}, which was there. Remove it to get a new one.`);if(o.hooks){let e=f(s.dir,m(n.agents));t(e.join(`
`)||"No agent with hooks is in use here. Name yours: `sayso hook install AGENT`.")}return t(`
Next:
${g(r)}`),0}});export{W as command};
