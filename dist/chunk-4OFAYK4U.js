import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function o(n,r){let e=n.length>r?` and ${n.length-r} more`:"";return n.slice(0,r).join(", ")+e}export{o as a};
