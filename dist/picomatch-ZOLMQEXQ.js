import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a}from"./chunk-U7VGQPIW.js";import"./chunk-OOEDKO62.js";export default a();
