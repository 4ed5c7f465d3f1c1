import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b,c,d}from"./chunk-IFQECBJN.js";import"./chunk-DALZIXRT.js";import"./chunk-RUEGGKEZ.js";import"./chunk-U7VGQPIW.js";import"./chunk-OOEDKO62.js";export{a as Invariant,d as notesTouching,b as pathMatches,c as protectedPlace};
