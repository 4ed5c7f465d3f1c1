import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function K(t,n=new Map){return e=>(n.has(e)||n.set(e,t(e)),n.get(e))}export{K as a};
