import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
var n=class extends Error{constructor(e,r){super(e);this.remedy=r}remedy},o=s=>s instanceof Error?s.message:String(s);export{n as a,o as b};
