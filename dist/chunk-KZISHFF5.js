import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
var T=(e,u)=>[...new Map(e.map(n=>[u(n),n])).values()];export{T as a};
