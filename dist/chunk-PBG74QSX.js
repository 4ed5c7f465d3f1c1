import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
var r=n=>(e,o)=>({level:n,message:e,remedy:o}),[i,s,t,g]=[r("ok"),r("note"),r("warning"),r("error")];export{i as a,s as b,t as c,g as d};
