import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a as i}from"./chunk-L5H23KGJ.js";import{existsSync as s}from"node:fs";var e=r=>r&&s(r)?[r]:[];async function f(r,t){let o=e(r);try{return await t(o)}catch(n){if(n instanceof i&&o.length>0)return t([]);throw n}}export{f as a};
