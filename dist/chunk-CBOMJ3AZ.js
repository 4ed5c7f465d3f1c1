var E=Object.defineProperty;var Ce=Object.getOwnPropertyDescriptor;var Ae=Object.getOwnPropertyNames;var Le=Object.prototype.hasOwnProperty;var Fe=(e,t)=>{for(var a in t)E(e,a,{get:t[a],enumerable:!0})},Se=(e,t,a,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let i of Ae(t))!Le.call(e,i)&&i!==a&&E(e,i,{get:()=>t[i],enumerable:!(r=Ce(t,i))||r.enumerable});return e};var Te=e=>Se(E({},"__esModule",{value:!0}),e);var mt={};Fe(mt,{a:()=>k,b:()=>B,c:()=>C,d:()=>ce,e:()=>z,f:()=>pe,g:()=>me,h:()=>ue,i:()=>fe});module.exports=Te(mt);var j=require("./chunk-2DLX3HZU.js"),b=require("./chunk-G2LJWBTH.js"),m=require("./chunk-OJZR6QID.js"),le=require("./chunk-WR4HDSIO.js"),de=require("./chunk-N4V3QEJT.js"),w=require("./chunk-CY7NGFIA.js"),U=require("./chunk-TXTGPZRU.js"),ze=/@|\/\/|mailto:|www\.|#\d|GH-\d|\b(?=[a-f]{0,39}\d)[\da-f]{7,40}\b|:[\w+-]{1,40}:/i,X=e=>(e.match(/`+/g)??[]).reduce((t,a)=>Math.max(t,a.length),0);function v(e){let t=(0,m.b)(e)||'""',a="`".repeat(X(t)+1);return a.length>1?`${a} ${t} ${a}`:`${a}${t}${a}`}function k(e){let t=[];for(let[a,r]of(0,m.b)(e).matchAll(/`([^`]+)`|[^\s`]+|[\s`]/g)){let i=r!==void 0||ze.test(a),s=t.at(-1);s?.isCode===i?s.text+=r??a:t.push({isCode:i,text:r??a})}return t.map(({isCode:a,text:r})=>a?v(r):Oe(r)).join("").replace(/^(\d*)([-+=.)])/,"$1\\$2")}var Oe=e=>e.replace(/[\\*_[\]<>&#|~$!]/g,"\\$&").replaceAll("`","&#96;");function B(e,t=""){let a="`".repeat(Math.max(3,X(e)+1));return`${a}${t}
${(0,m.a)(e).replace(/\n$/,"")}
${a}`}var Y=(e,t)=>`<details><summary>${e}</summary>

${t}

</details>`,C=e=>e.filter(Boolean).join(`

`),Z=e=>[...Buffer.from(e)].map(t=>String.fromCharCode(t)).map(t=>/[\w./-]/.test(t)?t:`%${t.charCodeAt(0).toString(16).padStart(2,"0").toUpperCase()}`).join(""),H={error:"\u274C",warning:"\u26A0\uFE0F",note:"\u{1F4AC}"},Ie=3,Ne=1500;function We({provenance:e},t){return a=>{let{source:r,path:i="",line:s=1}=a,n=i.startsWith(".sayso/")?e.base:e.mergeBase,o=r==="code"?e.head:r==="base"?n:void 0;if(!t||!o||i.startsWith("/"))return qe(a);let d=`[${v(`${i}:${s}`)}](${t}/${o}/${Z(i)}#L${s})`;return r==="base"?`${d}, before the change`:d}}var qe=e=>e.source==="body"?(0,b.a)(e):v((0,b.a)(e)),x=e=>k((0,w.a)(e,Ne));function Me(e,t,a=!1){let{id:r,severity:i,rule:s,said:n,message:o,evidence:d,route:u=[],remedy:l,snippet:f}=e,c=(0,b.b)(d.filter(({quote:$})=>$!==n)).slice(0,Ie);return C([`#### ${H[i]} ${z(s)} \xB7 ${v(r)}${a?" \xB7 new":""}`,n&&`**The agent said:** \u201C${x(n)}\u201D`,`**The evidence shows:** ${x(o)}`,c.map($=>Ue($,t)).join(`
`),u.length>1&&Ee(u),`**What to do:** ${x(l)}`,f&&B(f)])}function Ue(e,t){let a=(0,m.c)(e.quote);return a.length===1?`- ${t(e)} \u2014 ${v(a[0])}`:`- ${t(e)}
${ee(B(a.join(`
`),De(e)))}`}var ee=e=>e.replace(/^/gm,"  ");function ce({id:e,severity:t,rule:a,said:r,message:i,remedy:s,snippet:n}){return C([`${H[t]} **${z(a)}** <sub>${v(e)}</sub>`,r&&`> ${x(r)}`,x(i),`**What to do:** ${x(s)}`,n&&B(n)])}function P({id:e,severity:t,message:a,evidence:r,snippet:i,accepted:s},n){let o=`- ${H[t]} ${x(a)} <sub>${r[0]?n(r[0]):""} \xB7 ${v(e)}</sub>`;return s?`${o}<br>Accepted by ${v(s.by)}: ${x(s.reason)}`:i&&t==="note"?`${o}
${ee(B(i))}`:o}function te({id:e,check:t,cause:a,remedy:r,accepted:i}){return i?`- \u23F3 ${x(a)} <sub>${v(e)}</sub><br>Accepted by ${v(i.by)}: ${x(i.reason)}`:C([`#### \u23F3 The ${t} check could not finish \xB7 ${v(e)}`,`${x(a)} This is not a fault found in the change.`,`**What to do:** ${x(r)}`])}var z=e=>e.replace(/[^a-z\d]+/gi," ").replace(/^./,t=>t.toUpperCase()),De=({source:e,path:t=""})=>e==="code"||e==="base"?/\.([a-z]{1,5})$/.exec(t)?.[1]?.replace(/^(mmd|math|stl)$/,"")??"":"";function Ee(e){let t=r=>(0,w.a)((0,m.b)(r),60).replace(/[^\p{L}\p{N} ./_…-]/gu,i=>`#${i.codePointAt(0)};`),a=e.slice(0,12).map(({name:r,file:i,line:s},n)=>`n${n}["${t(r)}<br>${t(i.split("/").at(-1))}:${s}"]`);return B(`flowchart LR
  ${a.join(" -->|no guard| ")}`,"mermaid")}var He=1500,W={error:20,warning:5,gap:5},Pe={pass:"\u2705",fail:"\u274C",incomplete:"\u23F3"};function pe(e,t={}){let{findings:a,gaps:r,claims:i,boundary:s,symbols:n,notices:o}=e,{previous:d,runUrl:u}=t,l=We(e,t.blobUrl),f=new Re((t.limit??1/0)-He),[c,$]=[a.filter(de.c),a.filter(j.a)],h=({id:p})=>d?.every(y=>y.id!==p)??!1,O=(p,y)=>{let I=p.slice(0,y).map(N=>Me(N,l,h(N))),Be=p.map(N=>P(N,l)),Q=f.takeFirst(I);return C([...Q,f.take(Be.slice(Q.length)).join(`
`)])},A=(p,y)=>{let I=f.take(y);return I.length>0&&`**${p}**

${I.join(`
`)}`},D=d?.filter(({id:p})=>a.every(y=>y.id!==p))??[],G=[...c,...$].filter(h).length,J=r.filter(({accepted:p})=>!p).map(te),$e=f.take(J.slice(0,W.gap)),[ge]=c.length>0?f.take([Y("A brief for the agent, ready to paste",B((0,b.c)(e)))]):[],he=O(c,W.error),ve=[...$e,...f.take(J.slice(W.gap))],be=f.take(e.repairs.map(Ke)),ye=O($,W.warning),xe=A("Accepted",[...a.filter(p=>p.accepted).map(p=>P(p,l)),...r.filter(p=>p.accepted).map(te)]),we=a.filter(({severity:p,accepted:y})=>p==="note"&&!y),K=p=>i.filter(y=>y.verdict===p).map(y=>_e(y,l)),ke=C([A("Fixed since the last push",D.map(({message:p})=>`- ${k((0,w.a)(p,300))}`)),A("Not checked",o.map(p=>`- ${k((0,w.a)(p,1e3))}`)),A("Notes",we.map(p=>P(p,l))),A("Boundary tests",[...s.map(Ge),...e.isolation?[`- Isolation: ${k((0,w.a)(e.isolation,300))}`]:[]]),A("Confirmed claims",K("confirmed")),A("Unverified claims",K("unverified")),A("Changed code",n.map(p=>Je(p,l))),`<sub>${Ve(e,u)}</sub>`]),V=[G>0&&`${G} new`,D.length>0&&`${D.length} fixed`].filter(Boolean),je=[...(0,j.c)(e),...V.length>0?[`since the last push: ${V.join(", ")}`]:[]];return C([`### ${Pe[e.verdict]} sayso \xB7 ${(0,j.b)(e)}`,je.join(" \xB7 "),he,...ve,...be,ye,xe,f.leftOut>0&&`${(0,U.a)(f.leftOut,"item")} did not fit here. The whole report is ${u?`with [the run](${u})`:"in the JSON output"}.`,t.acceptHint&&e.verdict!=="pass"&&"<sub>To merge in spite of an item, a maintainer comments `/sayso accept ID reason`.</sub>",Y("Details",ke),ge])}var Re=class{constructor(e){this.bytes=e}bytes;leftOut=0;takeFirst(e){let t=e.findIndex(a=>{let r=Buffer.byteLength(a)+2;return r>this.bytes?!0:(this.bytes-=r,!1)});return t<0?e:e.slice(0,t)}take(e){let t=this.takeFirst(e);return this.leftOut+=e.length-t.length,t}};function _e({text:e,reason:t,evidence:[a],by:r},i){let s=[k((0,w.a)(t,400)),a&&i(a),r!=="rules"&&`by the ${r}`].filter(Boolean);return`- ${k((0,w.a)(e,300))}<br><sub>${s.join(" \xB7 ")}</sub>`}function Ge({id:e,status:t,invariant:a,proposed:r}){return`- ${{held:"\u2705",broken:"\u274C",error:"\u23F3"}[t]} ${v(e)} ${t}${r?", and binds once merged":""}: ${k((0,w.a)(a,300))}`}function Je({file:e,name:t,kind:a,change:r,was:i,startLine:s,callers:n},o){let d=o({source:r==="removed"?"base":"code",path:e,line:s});if(a==="hunk")return`- Lines ${r} \xB7 ${d}`;let u=[`${r}${i?` from ${v(i)}`:""}`,d,n.length>0&&(0,U.a)(n.length,"caller")];return`- ${v(t)} ${u.filter(Boolean).join(" \xB7 ")}`}function Ke({finding:e,outcome:t,detail:a,patch:r,protect:i}){return C([`#### \u{1F527} ${{repaired:"A repair that passed the gate",fallback:"Fallback: the base branch's version",none:"No repair passed the gate"}[t]} \xB7 ${v(e)}`,k((0,w.a)(a,1500)),r&&B(r,"diff"),i&&`To keep it fixed:
${B(i)}`])}function Ve({provenance:{sayso:e,head:t,mergeBase:a,model:r},agents:i},s){return[`sayso ${e}`,t&&a&&v(`${a.slice(0,7)}..${t.slice(0,7)}`),i.length>0&&`written with ${k(i.join(", "))}`,r?`reviewer ${v(r)}`:"no model",s&&`[run](${s})`].filter(Boolean).join(" \xB7 ")}var Qe=`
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
`,R=class{constructor(e){this.markup=e}markup};function g(e,...t){return new R(e.reduce((a,r,i)=>a+ae(t[i-1])+r))}function ae(e){return e instanceof R?e.markup:Array.isArray(e)?e.map(ae).join(""):e===!1||e===void 0?"":(0,m.a)(String(e)).replace(/[&<>"']/g,t=>`&#${t.charCodeAt(0)};`)}var F=e=>g`${e.split(/`([^`]+)`/).map((t,a)=>a%2?g`<code>${t}</code>`:t)}`,Xe=8,Ye=(e,t,a)=>{let r=e.findIndex(i=>i.log===t&&i.step===a);return r<0?void 0:`step-${r}`};function Ze(e){let t=e.flatMap(({opened:s},n)=>s.map(o=>{let d=e.findIndex(({closed:u},l)=>l>=n&&u.includes(o));return{label:o,from:n,to:d<0?1/0:d}})),a=({to:s})=>s===1/0?"error":"pass",r=t.toSorted((s,n)=>+(n.to===1/0)-+(s.to===1/0)).slice(0,Xe),i=e.map(({step:s,kind:n,summary:o,failed:d,closed:u},l)=>{let f=r.map(h=>g`<i class="${h.from<=l&&l<=h.to&&a(h)}"></i>`),c=t.filter(({from:h})=>h===l).map(h=>re(a(h),h.to===1/0?"opened, never closed":"opened",h.label)),$=["user","prose","reasoning"].includes(n);return g`<li id="step-${l}">
      <p class="soft">${s}</p>
      <span class="lanes" aria-hidden="true">${f}</span>
      <div>
        <p><small>${n}${d&&", failed"}</small> ${$?F(o):g`<code>${o}</code>`}</p>
        ${c}${u.map(h=>re("pass","closed",h))}
      </div>
    </li>`});return g`<ol class="timeline">${i}</ol>`}var re=(e,t,a)=>g`<p class="${e}"><span class="label">${t}</span> ${F(a)}</p>`;function me(e){let{findings:t,gaps:a,repairs:r,claims:i,boundary:s,timeline:n,symbols:o}=e,d=["refuted","confirmed","unverified"],u=i.toSorted((c,$)=>d.indexOf(c.verdict)-d.indexOf($.verdict)),l=Object.entries({Findings:[...t.map(c=>et(c,e)),...a.map(tt),...r.map(at)],Claims:u.map(c=>it(c,e)),"Boundary tests":s.map(rt),"The run":n.length>0?[Ze(n)]:[],"Changed code":o.map(({file:c,name:$,change:h,startLine:O})=>g`<p><code>${$}</code> <small>${h} · ${c}:${O}</small></p>`),Provenance:[nt(e)]}).filter(([,c])=>c.length>0),f=c=>c.toLowerCase().replace(" ","-");return g`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>sayso · ${(0,j.b)(e)}</title>
        ${new R(`<style>${Qe}</style>`)}
      </head>
      <body>
        <header class="${e.verdict}">
          <p class="soft">sayso</p>
          <h1>${(0,j.b)(e)}</h1>
          <p>${(0,j.c)(e).join(" \xB7 ")}</p>
          ${e.notices.map(c=>g`<p class="soft">${F(c)}</p>`)}
          <nav aria-label="Sections">${l.map(([c])=>g`<a href="#${f(c)}">${c}</a>`)}</nav>
        </header>
        <main>${l.map(([c,$])=>g`<section id="${f(c)}"><h2>${c}</h2>${$}</section>`)}</main>
      </body>
    </html>`.markup}function ie(e,{timeline:t}){let a=e.source==="log"&&Ye(t,e.path,e.step),r=a?g`<a href="#${a}">${(0,b.a)(e)}</a>`:(0,b.a)(e);return g`<figure><figcaption>${r}</figcaption>${T((0,m.c)(e.quote,20).join(`
`))}</figure>`}var T=e=>e!==void 0&&g`<pre>${e}</pre>`,L=(e,t)=>!!t&&g`<p><b>${e}:</b> ${F(t)}</p>`,ne=e=>e&&L(`Accepted by ${e.by}`,e.reason),q=(e,t,a,r,...i)=>g`<article class="${e}"><h3><span class="label">${t}</span> ${F(a)} <small>${r}</small></h3>${i}</article>`,et=(e,t)=>q(e.accepted?"note":e.severity,e.severity,z(e.rule),e.id,L("The agent said",e.said),L("The evidence shows",e.message),(0,b.b)(e.evidence).map(a=>ie(a,t)),L("Unguarded path",e.route?.map(({name:a})=>`\`${a}\``).join(" \u2192 ")),L("What to do",e.remedy),T(e.snippet),ne(e.accepted)),tt=({id:e,cause:t,remedy:a,accepted:r})=>q("incomplete","not checked",t,e,L("What to do",a),ne(r)),at=({finding:e,outcome:t,detail:a,patch:r,protect:i})=>q(t==="none"?"note":"pass",`repair: ${t}`,a,e,T(r),T(i)),rt=({id:e,status:t,invariant:a,reason:r,detail:i,output:s})=>q(t,t,a,e,L("Reason",r),L("This run",i),s!==""&&g`<details><summary>Output</summary>${T(s)}</details>`),it=(e,t)=>g`<article class="sides ${e.verdict}">
    <div>
      <span class="label">${e.verdict}</span>
      <small>${e.kind} · ${e.origin?(0,b.a)(e.origin):"assumed in silence"} · by the ${e.by}</small>
      <blockquote>${F(e.text)}</blockquote>
    </div>
    <div>
      <p>${F(e.reason)}</p>
      ${(0,b.b)(e.evidence).map(a=>ie(a,t))}
    </div>
  </article>`;function nt({provenance:{sayso:e,base:t,head:a,model:r,policy:i,logs:s},agents:n,isolation:o}){let d=[...Object.entries({Version:e,Base:t,Head:a,Agents:n.join(", "),Model:r,Isolation:o,Policy:i}),...s.map(({path:u,format:l,sha256:f})=>["Log",`${u} (${l}) ${f}`])];return g`<dl>${d.map(([u,l])=>!!l&&g`<dt>${u}</dt><dd><code>${l}</code></dd>`)}</dl>`}var se=e=>({text:(0,m.b)(e).replace(/[\\[\]]/g,"\\$&").replace(/[{}]/g,"$&$&")});function ue(e){let t=le.a.filter(({id:r})=>e.findings.some(({rule:i})=>i===r)).map(({id:r,check:i,severity:s,summary:n,remedy:o})=>({id:r,shortDescription:{text:n},help:{text:o},defaultConfiguration:{level:s},properties:{tags:[i]}})),a={$schema:"https://json.schemastore.org/sarif-2.1.0.json",version:"2.1.0",runs:[{tool:{driver:{name:"sayso",version:e.provenance.sayso,rules:t}},automationDetails:{id:"sayso/"},invocations:[{executionSuccessful:e.gaps.length===0,toolExecutionNotifications:e.gaps.map(({cause:r,remedy:i})=>({level:"error",message:se(`${r} ${i}`)}))}],results:e.findings.map(r=>st(r,e))}]};return(0,m.d)(a)}function st(e,{symbols:t}){let{id:a,rule:r,severity:i,said:s,remedy:n,evidence:o,accepted:d}=e,u=o.find(({source:$})=>$==="code"),l=t.find(({file:$,name:h})=>`${$}::${h}`===e.symbol),f=u??(l&&{path:l.file,line:l.startLine})??o.find(({source:$})=>$==="base")??{path:".sayso/config.yml"},c=[e.message,s&&`The agent said: "${s}"`,!u&&o[0]&&`See ${(0,b.a)(o[0])}.`,n];return{ruleId:r,level:i,message:se(c.filter(Boolean).join(" ")),locations:[oe(f)],relatedLocations:o.filter($=>$!==u&&$.source==="code").map(($,h)=>({id:h,...oe($)})),partialFingerprints:{primaryLocationLineHash:a},suppressions:d&&[{kind:"external",status:"accepted",justification:`${d.by}: ${d.reason}`}]}}var oe=({path:e="",line:t=1})=>({physicalLocation:{artifactLocation:{uri:Z(e)},region:{startLine:t}}}),ot={error:"1;31",warning:"1;33",note:"1;36",pass:"1;32",strong:"1",frame:"34",faint:"2"},_=10;function fe(e,{colour:t=!1}={}){let a=(n,o)=>t?`\x1B[${ot[n]}m${o}\x1B[0m`:o,r=e.findings.filter(({severity:n})=>n==="note"),i={pass:"pass",fail:"error",incomplete:"warning"}[e.verdict],s=[...e.claims.filter(({verdict:n})=>n==="confirmed").map(({text:n})=>`${a("pass","confirmed")}: ${(0,w.a)((0,m.b)(n),160)}`),...e.boundary.filter(({status:n})=>n==="held").map(({id:n,invariant:o})=>`${a("pass","held")}[${(0,m.b)(n)}]: ${(0,m.b)(o)}`),...r.slice(0,_).flatMap(({rule:n,message:o,snippet:d})=>[`${a("note",`note[${n}]`)}: ${(0,m.b)(o)}`,...M(d?(0,m.a)(d).split(`
`):[],a)]),...r.length>_?[`${(0,U.a)(r.length-_,"more note")}: see --format json.`]:[],...[...e.notices,...e.isolation?[`Isolation of the tests: ${e.isolation}`]:[]].map(n=>a("faint",`info: ${(0,m.b)(n)}`))];return[...e.findings.filter(({severity:n})=>n!=="note").map(n=>lt(n,a)),...e.gaps.map(n=>dt(n,a)),...e.repairs.map(n=>ct(n,a)),s,[a(i,(0,j.b)(e)),...[(0,j.c)(e).join(" \xB7 ")].filter(Boolean)]].filter(n=>n.length>0).map(n=>n.join(`
`)).join(`

`)}function lt(e,t){let{severity:a,rule:r,message:i,evidence:s,said:n,route:o,remedy:d,snippet:u,accepted:l}=e;return[`${t(a,`${a}[${r}]`)}${t("strong",`: ${(0,m.b)(i)}`)}`,...(0,b.b)(s).slice(0,4).flatMap(f=>pt(f,t)),...S("the agent said",n&&`"${(0,w.a)(n,400)}"`,t),...S("unguarded path",o&&o.length>1?o.map(({name:f})=>f).join(" \u2192 "):void 0,t),...S("accepted",l&&`by ${l.by}: ${l.reason}`,t),...S("help",d,t),...M(u?(0,m.a)(u).split(`
`):[],t)]}var dt=({check:e,cause:t,remedy:a},r)=>[`${r("warning",`incomplete[${e}]`)}${r("strong",`: ${(0,m.b)(t)}`)}`,...S("help",a,r)],ct=({outcome:e,detail:t,patch:a,protect:r},i)=>[`${i(e==="none"?"warning":"pass",`repair[${e}]`)}: ${(0,m.b)(t)}`,...M(a?(0,m.a)(a).trimEnd().split(`
`):[],i),...S("keep it fixed",r,i)],pt=(e,t)=>[`${t("frame","    -->")} ${(0,m.b)((0,b.a)(e))}`,...M((0,m.c)(e.quote),t,e.line)],M=(e,t,a)=>e.map((r,i)=>`${t("frame",`${String(a?a+i:"").padStart(4)} |`)} ${r}`),S=(e,t,a)=>t?[`${a("frame","     =")} ${a("strong",e)}: ${(0,m.b)(t)}`]:[];0&&(module.exports={a,b,c,d,e,f,g,h,i});
