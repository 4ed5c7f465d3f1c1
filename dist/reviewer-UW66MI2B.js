import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{a}from"./chunk-Z365G4BH.js";import"./chunk-ILFYEJIP.js";import"./chunk-ZILWR5EB.js";import"./chunk-6EK22CV3.js";import"./chunk-DALZIXRT.js";import"./chunk-ZOR3H3R5.js";import"./chunk-L5H23KGJ.js";import"./chunk-OOEDKO62.js";export{a as createReviewer};
