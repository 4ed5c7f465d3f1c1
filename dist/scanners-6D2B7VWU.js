import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b,c}from"./chunk-M64XOQ26.js";import"./chunk-KZISHFF5.js";import"./chunk-2WCLXSMZ.js";import"./chunk-TAUJUCNI.js";import"./chunk-OKV6FXZB.js";import"./chunk-DALZIXRT.js";import"./chunk-L5H23KGJ.js";import"./chunk-OOEDKO62.js";export{b as describe,c as noteOn,a as scan};
