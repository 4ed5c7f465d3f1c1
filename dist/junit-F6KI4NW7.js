import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a,b}from"./chunk-32YFT6HQ.js";import"./chunk-O2NJIORK.js";import"./chunk-L5H23KGJ.js";import"./chunk-OOEDKO62.js";export{a as junitCases,b as readJUnit};
