import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
var r=(t,n,o=`${n}s`)=>`${t.toLocaleString("en-US")} ${t===1?n:o}`;export{r as a};
