import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a as se,b as S,c as T}from"./chunk-7YVYN3ZU.js";import{a as k,b as I,c as ie}from"./chunk-YKL6LWIS.js";import{a as A,b,c as P,d as oe}from"./chunk-QCCI7NN6.js";import{d as re}from"./chunk-IRXU2YU6.js";import{c as ne}from"./chunk-JI7IZ6UJ.js";import{a as E}from"./chunk-HIC2FKJF.js";import{a as y}from"./chunk-OJAC27HB.js";var Se=/@|\/\/|mailto:|www\.|#\d|GH-\d|\b(?=[a-f]{0,39}\d)[\da-f]{7,40}\b|:[\w+-]{1,40}:/i,ae=e=>(e.match(/`+/g)??[]).reduce((t,n)=>Math.max(t,n.length),0);function h(e){let t=b(e)||'""',n="`".repeat(ae(t)+1);return n.length>1?`${n} ${t} ${n}`:`${n}${t}${n}`}function w(e){let t=[];for(let[n,r]of b(e).matchAll(/`([^`]+)`|[^\s`]+|[\s`]/g)){let o=r!==void 0||Se.test(n),s=t.at(-1);s?.isCode===o?s.text+=r??n:t.push({isCode:o,text:r??n})}return t.map(({isCode:n,text:r})=>n?h(r):Pe(r)).join("").replace(/^(\d*)([-+=.)])/,"$1\\$2")}var Pe=e=>e.replace(/[\\*_[\]<>&#|~$!]/g,"\\$&").replaceAll("`","&#96;");function L(e,t=""){let n="`".repeat(Math.max(3,ae(e)+1));return`${n}${t}
${A(e).replace(/\n$/,"")}
${n}`}var D=(e,t)=>`<details><summary>${e}</summary>

${t}

</details>`,R=e=>e.filter(Boolean).join(`

`),z=e=>[...Buffer.from(e)].map(t=>String.fromCharCode(t)).map(t=>/[\w./-]/.test(t)?t:`%${t.charCodeAt(0).toString(16).padStart(2,"0").toUpperCase()}`).join("");var J={error:"\u274C",warning:"\u26A0\uFE0F",note:"\u{1F4AC}"},Te=3,Oe=1500;function le({provenance:e},t){return n=>{let{source:r,path:o="",line:s=1}=n,i=o.startsWith(".sayso/")?e.base:e.mergeBase,a=r==="code"?e.head:r==="base"?i:void 0;if(!t||!a||o.startsWith("/"))return Be(n);let c=`[${h(`${o}:${s}`)}](${t}/${a}/${z(o)}#L${s})`;return r==="base"?`${c}, before the change`:c}}var Be=e=>e.source==="body"?k(e):h(k(e)),x=e=>w(y(e,Oe));function ce(e,t,n=!1){let{id:r,severity:o,rule:s,said:i,message:a,evidence:c,route:p=[],remedy:l,snippet:g}=e,m=I(c.filter(({quote:f})=>f!==i)).slice(0,Te);return R([`#### ${J[o]} ${U(s)} \xB7 ${h(r)}${n?" \xB7 new":""}`,i&&`**The agent said:** \u201C${x(i)}\u201D`,`**The evidence shows:** ${x(a)}`,m.map(f=>Ee(f,t)).join(`
`),p.length>1&&He(p),`**What to do:** ${x(l)}`,g&&L(g)])}function Ee(e,t){let n=P(e.quote);return n.length===1?`- ${t(e)} \u2014 ${h(n[0])}`:`- ${t(e)}
${me(L(n.join(`
`),Me(e)))}`}var me=e=>e.replace(/^/gm,"  ");function dt({id:e,severity:t,rule:n,said:r,message:o,remedy:s,snippet:i}){return R([`${J[t]} **${U(n)}** <sub>${h(e)}</sub>`,r&&`> ${x(r)}`,x(o),`**What to do:** ${x(s)}`,i&&L(i)])}function G({id:e,severity:t,message:n,evidence:r,snippet:o,accepted:s},i){let a=`- ${J[t]} ${x(n)} <sub>${r[0]?i(r[0]):""} \xB7 ${h(e)}</sub>`;return s?`${a}<br>Accepted by ${h(s.by)}: ${x(s.reason)}`:o&&t==="note"?`${a}
${me(L(o))}`:a}function K({id:e,check:t,cause:n,remedy:r,accepted:o}){return o?`- \u23F3 ${x(n)} <sub>${h(e)}</sub><br>Accepted by ${h(o.by)}: ${x(o.reason)}`:R([`#### \u23F3 The ${t} check could not finish \xB7 ${h(e)}`,`${x(n)} This is not a fault found in the change.`,`**What to do:** ${x(r)}`])}var U=e=>e.replace(/[^a-z\d]+/gi," ").replace(/^./,t=>t.toUpperCase()),Me=({source:e,path:t=""})=>e==="code"||e==="base"?/\.([a-z]{1,5})$/.exec(t)?.[1]?.replace(/^(mmd|math|stl)$/,"")??"":"";function He(e){let t=r=>y(b(r),60).replace(/[^\p{L}\p{N} ./_…-]/gu,o=>`#${o.codePointAt(0)};`),n=e.slice(0,12).map(({name:r,file:o,line:s},i)=>`n${i}["${t(r)}<br>${t(o.split("/").at(-1))}:${s}"]`);return L(`flowchart LR
  ${n.join(" -->|no guard| ")}`,"mermaid")}var Ne=1500,de={error:20,warning:5},qe={pass:"\u2705",fail:"\u274C",incomplete:"\u23F3"};function vt(e,t={}){let{findings:n,gaps:r,claims:o,boundary:s,symbols:i,notices:a}=e,{previous:c,runUrl:p}=t,l=le(e,t.blobUrl),g=new V((t.limit??1/0)-Ne),[m,f]=[n.filter(ne),n.filter(se)],$=({id:d})=>c?.every(v=>v.id!==d)??!1,H=(d,v)=>{let N=d.slice(0,v).map(q=>ce(q,l,$(q))),Ie=d.map(q=>G(q,l)),te=g.takeFirst(N);return R([...te,g.take(Ie.slice(te.length)).join(`
`)])},C=(d,v)=>{let N=g.take(v);return N.length>0&&`**${d}**

${N.join(`
`)}`},X=c?.filter(({id:d})=>n.every(v=>v.id!==d))??[],Y=[...m,...f].filter($).length,xe=g.take(r.filter(({accepted:d})=>!d).map(K)),ke=H(m,de.error),we=g.take(e.repairs.map(_e)),[Le]=m.length>0?g.take([D("A brief for the agent, ready to paste",L(ie(e)))]):[],Re=H(f,de.warning),je=C("Accepted",[...n.filter(d=>d.accepted).map(d=>G(d,l)),...r.filter(d=>d.accepted).map(K)]),Ce=n.filter(({severity:d,accepted:v})=>d==="note"&&!v),Z=d=>o.filter(v=>v.verdict===d).map(v=>ze(v,l)),Ae=R([C("Fixed since the last push",X.map(({message:d})=>`- ${w(y(d,300))}`)),C("Not checked",a.map(d=>`- ${w(y(d,1e3))}`)),C("Notes",Ce.map(d=>G(d,l))),C("Boundary tests",[...s.map(Ge),...e.isolation?[`- Isolation: ${w(y(e.isolation,300))}`]:[]]),C("Confirmed claims",Z("confirmed")),C("Unverified claims",Z("unverified")),C("Changed code",i.map(d=>Ue(d,l))),`<sub>${We(e,p)}</sub>`]),ee=[Y>0&&`${Y} new`,X.length>0&&`${X.length} fixed`].filter(Boolean),Fe=[...T(e),...ee.length>0?[`since the last push: ${ee.join(", ")}`]:[]];return R([`### ${qe[e.verdict]} sayso \xB7 ${S(e)}`,Fe.join(" \xB7 "),ke,...xe,...we,Re,je,g.leftOut>0&&`${E(g.leftOut,"item")} did not fit here. The whole report is ${p?`with [the run](${p})`:"in the JSON output"}.`,t.acceptHint&&e.verdict!=="pass"&&"<sub>To merge in spite of an item, a maintainer comments `/sayso accept ID reason`.</sub>",D("Details",Ae),Le])}var V=class{constructor(t){this.bytes=t}bytes;leftOut=0;takeFirst(t){let n=t.findIndex(r=>{let o=Buffer.byteLength(r)+2;return o>this.bytes?!0:(this.bytes-=o,!1)});return n<0?t:t.slice(0,n)}take(t){let n=this.takeFirst(t);return this.leftOut+=t.length-n.length,n}};function ze({text:e,reason:t,evidence:[n],by:r},o){let s=[w(y(t,400)),n&&o(n),r!=="rules"&&`by the ${r}`].filter(Boolean);return`- ${w(y(e,300))}<br><sub>${s.join(" \xB7 ")}</sub>`}function Ge({id:e,status:t,invariant:n,proposed:r}){return`- ${{held:"\u2705",broken:"\u274C",error:"\u23F3"}[t]} ${h(e)} ${t}${r?", and binds once merged":""}: ${w(y(n,300))}`}function Ue({file:e,name:t,kind:n,change:r,was:o,startLine:s,callers:i},a){let c=a({source:r==="removed"?"base":"code",path:e,line:s});if(n==="hunk")return`- Lines ${r} \xB7 ${c}`;let p=[`${r}${o?` from ${h(o)}`:""}`,c,i.length>0&&E(i.length,"caller")];return`- ${h(t)} ${p.filter(Boolean).join(" \xB7 ")}`}function _e({finding:e,outcome:t,detail:n,patch:r,protect:o}){return R([`#### \u{1F527} ${{repaired:"A repair that passed the gate",fallback:"Fallback: the base branch's version",none:"No repair passed the gate"}[t]} \xB7 ${h(e)}`,w(y(n,1500)),r&&L(r,"diff"),o&&`To keep it fixed:
${L(o)}`])}function We({provenance:{sayso:e,head:t,mergeBase:n,model:r},agents:o},s){return[`sayso ${e}`,t&&n&&h(`${n.slice(0,7)}..${t.slice(0,7)}`),o.length>0&&`written with ${w(o.join(", "))}`,r?`reviewer ${h(r)}`:"no model",s&&`[run](${s})`].filter(Boolean).join(" \xB7 ")}var pe=`
:root { color-scheme: light dark; --page: #fff; --ink: #1f2328; --soft: #59636e; --line: #d1d9e0; --well: #f6f8fa;
  --bad: #c21f2b; --warn: #8a5c00; --good: #177334; --link: #0860ca; }
@media (prefers-color-scheme: dark) { :root { --page: #0d1117; --ink: #f0f6fc; --soft: #a2abb6; --line: #3d444d;
  --well: #161b22; --bad: #ff7b72; --warn: #e3b341; --good: #56d364; --link: #6cb6ff; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1.5rem 1rem 4rem; max-width: 64rem; background: var(--page); color: var(--ink);
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.75rem; color: var(--tone); }
h2 { margin: 2.5rem 0 0.75rem; font-size: 1.2rem; }
h3 { margin: 0; font-size: 1rem; }
p, figure, blockquote { margin: 0.4rem 0; }
a { color: var(--link); }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
nav { display: flex; flex-wrap: wrap; gap: 0.25rem 1.25rem; margin-top: 0.75rem; }
code, pre { font: 0.875em/1.45 ui-monospace, monospace; }
pre { margin: 0; padding: 0.5rem 0.75rem; border-radius: 6px; background: var(--well); white-space: pre-wrap; }
small, figcaption, .soft { color: var(--soft); font-size: 0.85rem; font-weight: normal; }
summary { cursor: pointer; margin: 0.5rem 0; }
.fail, .error, .refuted, .broken { --tone: var(--bad); }
.incomplete, .warning { --tone: var(--warn); }
.pass, .confirmed, .held { --tone: var(--good); }
.note, .unverified { --tone: var(--soft); }
.label { color: var(--tone); font-size: 0.75rem; font-weight: 700; letter-spacing: 0.04em; text-transform: uppercase; }
article { margin: 0.75rem 0; padding: 0.75rem 1rem; border: 1px solid var(--line); border-left: 4px solid var(--tone);
  border-radius: 6px; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 0 1.5rem; }
.timeline { margin: 0; padding: 0; list-style: none; }
.timeline li { display: grid; grid-template-columns: 2.5rem auto 1fr; gap: 0.5rem; font-size: 0.875rem; }
.timeline li:target { background: var(--well); }
.timeline li > :first-child { text-align: right; }
.timeline p { margin: 0.15rem 0; }
.lanes { display: flex; gap: 4px; }
.lanes i { width: 5px; background: var(--tone, transparent); }
dl { display: grid; grid-template-columns: auto 1fr; gap: 0.25rem 1rem; }
dt { color: var(--soft); overflow-wrap: normal; }
dd { margin: 0; }
`;var O=class{constructor(t){this.markup=t}markup};function u(e,...t){return new O(e.reduce((n,r,o)=>n+fe(t[o-1])+r))}function fe(e){return e instanceof O?e.markup:Array.isArray(e)?e.map(fe).join(""):e===!1||e===void 0?"":A(String(e)).replace(/[&<>"']/g,t=>`&#${t.charCodeAt(0)};`)}var j=e=>u`${e.split(/`([^`]+)`/).map((t,n)=>n%2?u`<code>${t}</code>`:t)}`;var Xe=8,ue=(e,t,n)=>{let r=e.findIndex(o=>o.log===t&&o.step===n);return r<0?void 0:`step-${r}`};function $e(e){let t=e.flatMap(({opened:s},i)=>s.map(a=>{let c=e.findIndex(({closed:p},l)=>l>=i&&p.includes(a));return{label:a,from:i,to:c<0?1/0:c}})),n=({to:s})=>s===1/0?"error":"pass",r=t.toSorted((s,i)=>+(i.to===1/0)-+(s.to===1/0)).slice(0,Xe),o=e.map(({step:s,kind:i,summary:a,failed:c,closed:p},l)=>{let g=r.map($=>u`<i class="${$.from<=l&&l<=$.to&&n($)}"></i>`),m=t.filter(({from:$})=>$===l).map($=>ge(n($),$.to===1/0?"opened, never closed":"opened",$.label)),f=["user","prose","reasoning"].includes(i);return u`<li id="step-${l}">
      <p class="soft">${s}</p>
      <span class="lanes" aria-hidden="true">${g}</span>
      <div>
        <p><small>${i}${c&&", failed"}</small> ${f?j(a):u`<code>${a}</code>`}</p>
        ${m}${p.map($=>ge("pass","closed",$))}
      </div>
    </li>`});return u`<ol class="timeline">${o}</ol>`}var ge=(e,t,n)=>u`<p class="${e}"><span class="label">${t}</span> ${j(n)}</p>`;function Ot(e){let{findings:t,gaps:n,repairs:r,claims:o,boundary:s,timeline:i,symbols:a}=e,c=["refuted","confirmed","unverified"],p=o.toSorted((m,f)=>c.indexOf(m.verdict)-c.indexOf(f.verdict)),l=Object.entries({Findings:[...t.map(m=>De(m,e)),...n.map(Je),...r.map(Ke)],Claims:p.map(m=>Qe(m,e)),"Boundary tests":s.map(Ve),"The run":i.length>0?[$e(i)]:[],"Changed code":a.map(({file:m,name:f,change:$,startLine:H})=>u`<p><code>${f}</code> <small>${$} · ${m}:${H}</small></p>`),Provenance:[Ye(e)]}).filter(([,m])=>m.length>0),g=m=>m.toLowerCase().replace(" ","-");return u`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>sayso · ${S(e)}</title>
        ${new O(`<style>${pe}</style>`)}
      </head>
      <body>
        <header class="${e.verdict}">
          <p class="soft">sayso</p>
          <h1>${S(e)}</h1>
          <p>${T(e).join(" \xB7 ")}</p>
          ${e.notices.map(m=>u`<p class="soft">${j(m)}</p>`)}
          <nav aria-label="Sections">${l.map(([m])=>u`<a href="#${g(m)}">${m}</a>`)}</nav>
        </header>
        <main>${l.map(([m,f])=>u`<section id="${g(m)}"><h2>${m}</h2>${f}</section>`)}</main>
      </body>
    </html>`.markup}function he(e,{timeline:t}){let n=e.source==="log"&&ue(t,e.path,e.step),r=n?u`<a href="#${n}">${k(e)}</a>`:k(e);return u`<figure><figcaption>${r}</figcaption>${M(P(e.quote,20).join(`
`))}</figure>`}var M=e=>e!==void 0&&u`<pre>${e}</pre>`,F=(e,t)=>!!t&&u`<p><b>${e}:</b> ${j(t)}</p>`,be=e=>e&&F(`Accepted by ${e.by}`,e.reason),_=(e,t,n,r,...o)=>u`<article class="${e}"><h3><span class="label">${t}</span> ${j(n)} <small>${r}</small></h3>${o}</article>`,De=(e,t)=>_(e.accepted?"note":e.severity,e.severity,U(e.rule),e.id,F("The agent said",e.said),F("The evidence shows",e.message),I(e.evidence).map(n=>he(n,t)),F("Unguarded path",e.route?.map(({name:n})=>`\`${n}\``).join(" \u2192 ")),F("What to do",e.remedy),M(e.snippet),be(e.accepted)),Je=({id:e,cause:t,remedy:n,accepted:r})=>_("incomplete","not checked",t,e,F("What to do",n),be(r)),Ke=({finding:e,outcome:t,detail:n,patch:r,protect:o})=>_(t==="none"?"note":"pass",`repair: ${t}`,n,e,M(r),M(o)),Ve=({id:e,status:t,invariant:n,reason:r,detail:o,output:s})=>_(t,t,n,e,F("Reason",r),F("This run",o),s!==""&&u`<details><summary>Output</summary>${M(s)}</details>`),Qe=(e,t)=>u`<article class="sides ${e.verdict}">
    <div>
      <span class="label">${e.verdict}</span>
      <small>${e.kind} · ${e.origin?k(e.origin):"assumed in silence"} · by the ${e.by}</small>
      <blockquote>${j(e.text)}</blockquote>
    </div>
    <div>
      <p>${j(e.reason)}</p>
      ${I(e.evidence).map(n=>he(n,t))}
    </div>
  </article>`;function Ye({provenance:{sayso:e,base:t,head:n,model:r,policy:o,logs:s},agents:i,isolation:a}){let c=[...Object.entries({Version:e,Base:t,Head:n,Agents:i.join(", "),Model:r,Isolation:a,Policy:o}),...s.map(({path:p,format:l,sha256:g})=>["Log",`${p} (${l}) ${g}`])];return u`<dl>${c.map(([p,l])=>!!l&&u`<dt>${p}</dt><dd><code>${l}</code></dd>`)}</dl>`}var ve=e=>({text:b(e).replace(/[\\[\]]/g,"\\$&").replace(/[{}]/g,"$&$&")});function qt(e){let t=re.filter(({id:r})=>e.findings.some(({rule:o})=>o===r)).map(({id:r,check:o,severity:s,summary:i,remedy:a})=>({id:r,shortDescription:{text:i},help:{text:a},defaultConfiguration:{level:s},properties:{tags:[o]}})),n={$schema:"https://json.schemastore.org/sarif-2.1.0.json",version:"2.1.0",runs:[{tool:{driver:{name:"sayso",version:e.provenance.sayso,rules:t}},automationDetails:{id:"sayso/"},invocations:[{executionSuccessful:e.gaps.length===0,toolExecutionNotifications:e.gaps.map(({cause:r,remedy:o})=>({level:"error",message:ve(`${r} ${o}`)}))}],results:e.findings.map(r=>Ze(r,e))}]};return oe(n)}function Ze(e,{symbols:t}){let{id:n,rule:r,severity:o,said:s,remedy:i,evidence:a,accepted:c}=e,p=a.find(({source:f})=>f==="code"),l=t.find(({file:f,name:$})=>`${f}::${$}`===e.symbol),g=p??(l&&{path:l.file,line:l.startLine})??a.find(({source:f})=>f==="base")??{path:".sayso/config.yml"},m=[e.message,s&&`The agent said: "${s}"`,!p&&a[0]&&`See ${k(a[0])}.`,i];return{ruleId:r,level:o,message:ve(m.filter(Boolean).join(" ")),locations:[ye(g)],relatedLocations:a.filter(f=>f!==p&&f.source==="code").map((f,$)=>({id:$,...ye(f)})),partialFingerprints:{primaryLocationLineHash:n},suppressions:c&&[{kind:"external",status:"accepted",justification:`${c.by}: ${c.reason}`}]}}var ye=({path:e="",line:t=1})=>({physicalLocation:{artifactLocation:{uri:z(e)},region:{startLine:t}}});var et={error:"1;31",warning:"1;33",note:"1;36",pass:"1;32",strong:"1",frame:"34",faint:"2"},Q=10;function Dt(e,{colour:t=!1}={}){let n=(i,a)=>t?`\x1B[${et[i]}m${a}\x1B[0m`:a,r=e.findings.filter(({severity:i})=>i==="note"),o={pass:"pass",fail:"error",incomplete:"warning"}[e.verdict],s=[...e.claims.filter(({verdict:i})=>i==="confirmed").map(({text:i})=>`${n("pass","confirmed")}: ${y(b(i),160)}`),...e.boundary.filter(({status:i})=>i==="held").map(({id:i,invariant:a})=>`${n("pass","held")}[${b(i)}]: ${b(a)}`),...r.slice(0,Q).flatMap(({rule:i,message:a,snippet:c})=>[`${n("note",`note[${i}]`)}: ${b(a)}`,...W(c?A(c).split(`
`):[],n)]),...r.length>Q?[`${E(r.length-Q,"more note")}: see --format json.`]:[],...[...e.notices,...e.isolation?[`Isolation of the tests: ${e.isolation}`]:[]].map(i=>n("faint",`info: ${b(i)}`))];return[...e.findings.filter(({severity:i})=>i!=="note").map(i=>tt(i,n)),...e.gaps.map(i=>nt(i,n)),...e.repairs.map(i=>rt(i,n)),s,[n(o,S(e)),...[T(e).join(" \xB7 ")].filter(Boolean)]].filter(i=>i.length>0).map(i=>i.join(`
`)).join(`

`)}function tt(e,t){let{severity:n,rule:r,message:o,evidence:s,said:i,route:a,remedy:c,snippet:p,accepted:l}=e;return[`${t(n,`${n}[${r}]`)}${t("strong",`: ${b(o)}`)}`,...I(s).slice(0,4).flatMap(g=>ot(g,t)),...B("the agent said",i&&`"${y(i,400)}"`,t),...B("unguarded path",a&&a.length>1?a.map(({name:g})=>g).join(" \u2192 "):void 0,t),...B("accepted",l&&`by ${l.by}: ${l.reason}`,t),...B("help",c,t),...W(p?A(p).split(`
`):[],t)]}var nt=({check:e,cause:t,remedy:n},r)=>[`${r("warning",`incomplete[${e}]`)}${r("strong",`: ${b(t)}`)}`,...B("help",n,r)],rt=({outcome:e,detail:t,patch:n,protect:r},o)=>[`${o(e==="none"?"warning":"pass",`repair[${e}]`)}: ${b(t)}`,...W(n?A(n).trimEnd().split(`
`):[],o),...B("keep it fixed",r,o)],ot=(e,t)=>[`${t("frame","    -->")} ${b(k(e))}`,...W(P(e.quote),t,e.line)],W=(e,t,n)=>e.map((r,o)=>`${t("frame",`${String(n?n+o:"").padStart(4)} |`)} ${r}`),B=(e,t,n)=>t?[`${n("frame","     =")} ${n("strong",e)}: ${b(t)}`]:[];export{w as a,L as b,R as c,dt as d,U as e,vt as f,Ot as g,qt as h,Dt as i};
