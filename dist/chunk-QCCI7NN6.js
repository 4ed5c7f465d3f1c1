import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a as o}from"./chunk-OJAC27HB.js";var i=/[^\P{Cc}\n\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,l=n=>n.replaceAll(`\r
`,`
`).replace(i,t=>`\\u{${t.codePointAt(0).toString(16)}}`).replaceAll("##[","##\u200B[").replace(/^([^\S\n]*):(?=:)/gm,"$1:\u200B"),p=n=>l(n).replace(/\s+/g," ").trim();function u(n,t=8){let r=l(n).split(`
`),e=r.slice(0,t).map(s=>o(s,240));return r.length>t?[...e,"\u2026"]:e}var g=n=>JSON.stringify(n,null,2).replaceAll("##[","##\\u005b");export{l as a,p as b,u as c,g as d};
