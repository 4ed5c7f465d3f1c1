import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
var e=t=>/^[\w@%+=:,./-]+$/.test(t)?t:`'${t.replaceAll("'","'\\''")}'`;export{e as a};
