import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a}from"./chunk-4YQZRROI.js";import"./chunk-4QVVV4VT.js";import"./chunk-H452HZHO.js";import"./chunk-MTDWC5DR.js";import"./chunk-7ZJ5A67Q.js";import"./chunk-XG34RLXJ.js";import"./chunk-UJHJRLPL.js";import"./chunk-RUEGGKEZ.js";import"./chunk-ZOR3H3R5.js";import"./chunk-OOEDKO62.js";export{a as traceActivity};
