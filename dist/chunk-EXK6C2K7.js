import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{readFileSync as n}from"node:fs";function t(r){try{return new TextDecoder().decode(n(r))}catch(e){if(e.code==="ENOENT")return;throw e}}export{t as a};
