import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{createHash as r}from"node:crypto";var s=t=>r("sha256").update(t).digest("hex"),e=(...t)=>s(t.join("\0")).slice(0,10);export{s as a,e as b};
