var s=Object.defineProperty;var u=Object.getOwnPropertyDescriptor;var h=Object.getOwnPropertyNames;var g=Object.prototype.hasOwnProperty;var C=(t,e)=>{for(var a in e)s(t,a,{get:e[a],enumerable:!0})},x=(t,e,a,r)=>{if(e&&typeof e=="object"||typeof e=="function")for(let o of h(e))!g.call(t,o)&&o!==a&&s(t,o,{get:()=>e[o],enumerable:!(r=u(e,o))||r.enumerable});return t};var w=t=>x(s({},"__esModule",{value:!0}),t);var j={};C(j,{a:()=>i,b:()=>n,c:()=>d,d:()=>p,e:()=>f,f:()=>c});module.exports=w(j);var l=require("./chunk-B6U6RZY3.js"),b=/@|\/\/|mailto:|www\.|#\d|GH-\d|\b(?=[a-f]{0,39}\d)[\da-f]{7,40}\b|:[\w+-]{1,40}:/i,m=t=>(t.match(/`+/g)??[]).reduce((e,a)=>Math.max(e,a.length),0);function i(t){let e=(0,l.b)(t)||'""',a="`".repeat(m(e)+1);return a.length>1?`${a} ${e} ${a}`:`${a}${e}${a}`}function n(t){let e=[];for(let[a,r]of(0,l.b)(t).matchAll(/`([^`]+)`|[^\s`]+|[\s`]/g)){let o=r!==void 0||b.test(a),$=e.at(-1);$?.isCode===o?$.text+=r??a:e.push({isCode:o,text:r??a})}return e.map(({isCode:a,text:r})=>a?i(r):v(r)).join("").replace(/^(\d*)([-+=.)])/,"$1\\$2")}var v=t=>t.replace(/[\\*_[\]<>&#|~$!]/g,"\\$&").replaceAll("`","&#96;");function d(t,e=""){let a="`".repeat(Math.max(3,m(t)+1));return`${a}${e}
${(0,l.a)(t).replace(/\n$/,"")}
${a}`}var p=(t,e)=>`<details><summary>${t}</summary>

${e}

</details>`,f=t=>t.filter(Boolean).join(`

`),c=t=>[...Buffer.from(t)].map(e=>String.fromCharCode(e)).map(e=>/[\w./-]/.test(e)?e:`%${e.charCodeAt(0).toString(16).padStart(2,"0").toUpperCase()}`).join("");0&&(module.exports={a,b,c,d,e,f});
