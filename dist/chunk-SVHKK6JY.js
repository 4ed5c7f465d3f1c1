var x=Object.defineProperty;var B=Object.getOwnPropertyDescriptor;var I=Object.getOwnPropertyNames;var L=Object.prototype.hasOwnProperty;var P=(e,a)=>{for(var r in a)x(e,r,{get:a[r],enumerable:!0})},M=(e,a,r,t)=>{if(a&&typeof a=="object"||typeof a=="function")for(let i of I(a))!L.call(e,i)&&i!==r&&x(e,i,{get:()=>a[i],enumerable:!(t=B(a,i))||t.enumerable});return e};var W=e=>M(x({},"__esModule",{value:!0}),e);var K={};P(K,{a:()=>O});module.exports=W(K);var S=require("./chunk-NCNY6DWK.js"),y=require("./chunk-TIGKRT2H.js"),h=require("./chunk-PCOQMCJI.js"),k=require("./chunk-B6U6RZY3.js"),F=`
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
`,j=class{constructor(e){this.markup=e}markup};function n(e,...a){return new j(e.reduce((r,t,i)=>r+z(a[i-1])+t))}function z(e){return e instanceof j?e.markup:Array.isArray(e)?e.map(z).join(""):e===!1||e===void 0?"":(0,k.a)(String(e)).replace(/[&<>"']/g,a=>`&#${a.charCodeAt(0)};`)}var $=e=>n`${e.split(/`([^`]+)`/).map((a,r)=>r%2?n`<code>${a}</code>`:a)}`,H=8,R=(e,a,r)=>{let t=e.findIndex(i=>i.log===a&&i.step===r);return t<0?void 0:`step-${t}`};function E(e){let a=e.flatMap(({opened:s},p)=>s.map(m=>{let c=e.findIndex(({closed:f},l)=>l>=p&&f.includes(m));return{label:m,from:p,to:c<0?1/0:c}})),r=({to:s})=>s===1/0?"error":"pass",t=a.toSorted((s,p)=>+(p.to===1/0)-+(s.to===1/0)).slice(0,H),i=e.map(({step:s,kind:p,summary:m,failed:c,closed:f},l)=>{let v=t.map(d=>n`<i class="${d.from<=l&&l<=d.to&&r(d)}"></i>`),o=a.filter(({from:d})=>d===l).map(d=>q(r(d),d.to===1/0?"opened, never closed":"opened",d.label)),g=["user","prose","reasoning"].includes(p);return n`<li id="step-${l}">
      <p class="soft">${s}</p>
      <span class="lanes" aria-hidden="true">${v}</span>
      <div>
        <p><small>${p}${c&&", failed"}</small> ${g?$(m):n`<code>${m}</code>`}</p>
        ${o}${f.map(d=>q("pass","closed",d))}
      </div>
    </li>`});return n`<ol class="timeline">${i}</ol>`}var q=(e,a,r)=>n`<p class="${e}"><span class="label">${a}</span> ${$(r)}</p>`;function O(e){let{findings:a,gaps:r,repairs:t,claims:i,boundary:s,timeline:p,symbols:m}=e,c=["refuted","confirmed","unverified"],f=i.toSorted((o,g)=>c.indexOf(o.verdict)-c.indexOf(g.verdict)),l=Object.entries({Findings:[...a.map(o=>N(o,e)),...r.map(U),...t.map(V)],Claims:f.map(o=>G(o,e)),"Boundary tests":s.map(D),"The run":p.length>0?[E(p)]:[],"Changed code":m.map(({file:o,name:g,change:d,startLine:T})=>n`<p><code>${g}</code> <small>${d} · ${o}:${T}</small></p>`),Provenance:[J(e)]}).filter(([,o])=>o.length>0),v=o=>o.toLowerCase().replace(" ","-");return n`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>sayso · ${(0,y.b)(e)}</title>
        ${new j(`<style>${F}</style>`)}
      </head>
      <body>
        <header class="${e.verdict}">
          <p class="soft">sayso</p>
          <h1>${(0,y.b)(e)}</h1>
          <p>${(0,y.c)(e).join(" \xB7 ")}</p>
          ${e.notices.map(o=>n`<p class="soft">${$(o)}</p>`)}
          <nav aria-label="Sections">${l.map(([o])=>n`<a href="#${v(o)}">${o}</a>`)}</nav>
        </header>
        <main>${l.map(([o,g])=>n`<section id="${v(o)}"><h2>${o}</h2>${g}</section>`)}</main>
      </body>
    </html>`.markup}function A(e,{timeline:a}){let r=e.source==="log"&&R(a,e.path,e.step),t=r?n`<a href="#${r}">${(0,h.a)(e)}</a>`:(0,h.a)(e);return n`<figure><figcaption>${t}</figcaption>${b((0,k.c)(e.quote,20).join(`
`))}</figure>`}var b=e=>e!==void 0&&n`<pre>${e}</pre>`,u=(e,a)=>!!a&&n`<p><b>${e}:</b> ${$(a)}</p>`,C=e=>e&&u(`Accepted by ${e.by}`,e.reason),w=(e,a,r,t,...i)=>n`<article class="${e}"><h3><span class="label">${a}</span> ${$(r)} <small>${t}</small></h3>${i}</article>`,N=(e,a)=>w(e.accepted?"note":e.severity,e.severity,(0,S.f)(e.rule),e.id,u("The agent said",e.said),u("The evidence shows",e.message),(0,h.b)(e.evidence).map(r=>A(r,a)),u("Unguarded path",e.route?.map(({name:r})=>`\`${r}\``).join(" \u2192 ")),u("What to do",e.remedy),b(e.snippet),C(e.accepted)),U=({id:e,cause:a,remedy:r,accepted:t})=>w("incomplete","not checked",a,e,u("What to do",r),C(t)),V=({finding:e,outcome:a,detail:r,patch:t,protect:i})=>w(a==="none"?"note":"pass",`repair: ${a}`,r,e,b(t),b(i)),D=({id:e,status:a,invariant:r,reason:t,detail:i,output:s})=>w(a,a,r,e,u("Reason",t),u("This run",i),s!==""&&n`<details><summary>Output</summary>${b(s)}</details>`),G=(e,a)=>n`<article class="sides ${e.verdict}">
    <div>
      <span class="label">${e.verdict}</span>
      <small>${e.kind} · ${e.origin?(0,h.a)(e.origin):"assumed in silence"} · by the ${e.by}</small>
      <blockquote>${$(e.text)}</blockquote>
    </div>
    <div>
      <p>${$(e.reason)}</p>
      ${(0,h.b)(e.evidence).map(r=>A(r,a))}
    </div>
  </article>`;function J({provenance:{sayso:e,base:a,head:r,model:t,policy:i,logs:s},agents:p,isolation:m}){let c=[...Object.entries({Version:e,Base:a,Head:r,Agents:p.join(", "),Model:t,Isolation:m,Policy:i}),...s.map(({path:f,format:l,sha256:v})=>["Log",`${f} (${l}) ${v}`])];return n`<dl>${c.map(([f,l])=>!!l&&n`<dt>${f}</dt><dd><code>${l}</code></dd>`)}</dl>`}0&&(module.exports={a});
