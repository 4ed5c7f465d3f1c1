import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
var s=(r,n)=>r.length>n?`${r.slice(0,n).replace(/[\ud800-\udbff]$/,"")}\u2026`:r;export{s as a};
