import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b,c,d}from"./chunk-ZOR3H3R5.js";import"./chunk-OOEDKO62.js";export{b as findSecrets,a as keepSecret,c as mask,d as maskAll};
