import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function p(n,r){let t=new Map;for(let e of n){let o=r(e);t.get(o)?.push(e)||t.set(o,[e])}return t}export{p as a};
