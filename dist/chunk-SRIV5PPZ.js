import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
function a(t){if(t.kind!=="tool")return t.text;let e=(t.files??[]).flatMap(({path:n,to:o,removed:r,added:i})=>[n,o,r,i]);return[t.tool,t.command,...e,...t.urls??[],JSON.stringify(t.input),t.output].filter(Boolean).join(`
`)}var g=(t,e)=>({source:"log",path:t.log,step:t.index,quote:e});export{a,g as b};
