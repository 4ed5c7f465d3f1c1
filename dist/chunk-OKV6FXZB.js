import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function n(r,t){let i=Object.entries(t).map(([e,s])=>[e,{id:e,check:r,...s}]);return Object.fromEntries(i)}export{n as a};
