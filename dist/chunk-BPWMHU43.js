import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import{b as R}from"./chunk-4JGPQQUR.js";import{a as U}from"./chunk-HIC2FKJF.js";import{a as k,b,c as x}from"./chunk-UJHJRLPL.js";import{j as g,l as M,s as N,t as T,y as H}from"./chunk-DALZIXRT.js";import{c as _}from"./chunk-ZOR3H3R5.js";import{a as Y}from"./chunk-32YFT6HQ.js";var j=6e3,C=k(/\b(ImportError|ModuleNotFoundError|NameError|SyntaxError|IndentationError|ReferenceError|LoadError)\b|No module named /,/\b(NoClassDefFoundError|NoSuchMethodError|ClassNotFoundException|ERR_MODULE_NOT_FOUND|SkipTest)\b/,/AttributeError: (?!'(NoneType|int|float|bool|str|bytes|list|tuple|dict)')|unexpected keyword argument|positional arguments? but|required positional argument/,/Cannot find (module|package)|does not provide an export|is not a (function|constructor)|Failed to (load url|resolve import)/,/\[(build|setup) failed\]|could not compile|COMPILATION ERROR|Could not resolve dependencies|go\.mod file not found|\berror TS\d|(:\d+|\.java):\d+: (fatal )?error: /,/: (line )?\d+: \S+: (command )?not found$|Missing script|No rule to make target|ERROR: (file or directory )?not found|can't open file/,/^(\/bin\/)?(ba|da)?sh: .*(No such file|cannot open|Permission denied)|^bwrap: |^Could not find '|^error: no test target/),w=k(/[Cc]onnection ?[Rr]efused|ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|[Nn]etwork is unreachable|ConnectException/,/[Cc](ould not|an't|annot) connect|connection to server .{0,200}failed|name resolution|no such host|fetch failed/),I=/^[\w.]{0,80}Assertion(Error|Failed\w*)\b|^(assert |Failed: |Error: expect\()/,K=/^[\w.]{1,200}(Error|Exception)\b/;function Z(e){let t=_(e.slice(-4*j)).trimEnd();return t.length>j?`\u2026${t.slice(-j)}`:t}var A=(e="")=>_(e.trim().slice(0,1e3)).split(`
`)[0].slice(0,200).replaceAll("`","'"),S=({name:e})=>`\`${A(e)}\``,y=e=>A(e)?`: \`${A(e)}\``:"";function xe(e,t,i=()=>!0){let s=b(e.output,""),n=x(s),a=e.cases.filter(({name:r,outcome:c,witness:E})=>E||c==="unrun"||i(r)),o=(r,c,E)=>({status:r,detail:c,cases:a,output:Z(e.output),...E}),m=r=>a.filter(({outcome:c})=>c===r),p=r=>s.find(({text:c})=>r.test(c))?.raw,u=({message:r},c)=>r===void 0?p(c):!I.test(r)&&c.test(r.slice(0,1e3))?r:void 0,l=m("failed"),d=l.find(r=>!u(r,C)&&!u(r,w));if(d){let r=K.test(d.message??"")&&!I.test(d.message);return o("broken",`${S(d)} failed${y(d.message)}.`,{crashed:r})}if(e.timedOut)return o("error",`The test did not end within ${e.timeout} seconds.`);let f=l[0]??m("unrun")[0];if(f){let r=f.message??p(C)??p(w),c=l.some(E=>!u(E,C));return o("error",`${S(f)} ${c?"failed":"could not run"}${y(r)}.`,{suspect:c,crashed:!0})}if(!e.cases.some(({outcome:r})=>r==="failed")&&(e.status!==0||n.failure&&!n.success&&a.every(({witness:r})=>r))){let r=p(C)??n.empty?.raw;if(r||e.status===126||e.status===127)return o("error",`The test could not run${y(r??s.at(-1)?.raw)}.`);let c=p(w),E=c?void 0:n.failures[0]??n.failure?.raw??p(I);if(E)return o("broken",`The test failed${y(E)}.`);let Q=e.status===null?"was killed":`exited with status ${e.status}`,z=c??p(K);return o("error",`The test ${Q}${y(z??s.at(-1)?.raw)}.`,{suspect:!0,crashed:!!z})}let O=m("passed"),v=t.find(r=>m("skipped").some(c=>R(c.name,r)));if(v)return o("error",`${S({name:v})} was skipped.`);if(a.length===0)return o("error","The command succeeded, but nothing shows that a test case ran.",{silent:!0});if(O.length===0)return o("error","Every test case was skipped.");let F=t.find(r=>!O.some(c=>R(c.name,r)));if(F)return o("error",`The command succeeded, but its case ${S({name:F})} did not run.`);let L=O.find(r=>r.retried);if(L)return o("error",`${S(L)} is flaky: it passed only when it was tried again.`,{flaky:!0});let{length:D}=O.filter(({witness:r})=>!r);return o("held",D===0?"The test ran to its end.":`${U(D,"test case")} passed.`)}function Ce(e,t){let i=e.crashed&&e.cases.length===0&&t.cases.some(({witness:s})=>!s);return e.suspect&&!i?{...e,status:"broken"}:e}var ee={...Object.fromEntries(["ok","PASS","pass","OK","\u2714","\u2713"].map(e=>[e,"passed"])),...Object.fromEntries(["not ok","FAIL","fail","FAILED","\u2716","\u2715"].map(e=>[e,"failed"])),...Object.fromEntries(["SKIP","skip","SKIPPED","ignored","\uFE63","\u25CB"].map(e=>[e,"skipped"]))},W=[/^(?<mark>ok|not ok)(?= \d| - ) ?(?<number>\d*)(?: -)? ?(?<name>.*)$/,/^--- (?<mark>PASS|FAIL|SKIP): (?<name>\S+) \(/,/^test (?<name>.+) \.\.\. (?<mark>ok|FAILED|ignored)\b/,/^\[ +(?<mark>OK|FAILED|SKIPPED) +\] (?<name>\S+) \(/],te=/^(?<mark>[✔✓✖✕﹣○]) (?<name>.+)$/;function B(e){let t=e.split(`
`).map(n=>se(n.slice(0,1e3)).trim()),i=/^(ℹ tests|Tests:) +\d/m.test(e)?[...W,te]:W,s=new Set(t.flatMap((n,a)=>re(n,t[a+1])??[]));return t.flatMap((n,a)=>{let{mark:o="",number:m,name:p=""}=i.map(O=>O.exec(n)).find(Boolean)?.groups??{},u=p.replace(/ ?(?<!\\)# (skip|todo).*/i,"").replace(/ \([\d.]+ ?m?s\)$/,"").replace(/\\([#\\])/g,"$1");if(!o||s.has(u)||u==="failing tests:")return[];let l=t.slice(a+1,a+30),d=l[0]==="---"?l.slice(0,l.indexOf("...")):[],f=/(?<!\\)# (skip|todo)/i.test(p)?"skipped":ee[o];if(d.includes("type: 'suite'"))return[];if(/^\S+\.[cm]?[jt]sx?$|^\/.*\.[cm]?[jt]sx?$/.test(u))return[{name:u,outcome:"unrun",message:f==="passed"?"it ended before any test ran":void 0}];let P=f==="failed"?ne(d):void 0;return[{name:u||`test ${m}`,outcome:f,message:P}]})}var se=e=>/^\{"Time":.*"Output":"\s*(--- .*)\\n"/.exec(e)?.[1]??e;function re(e,t=""){return e.startsWith("\u25B6 ")?e.slice(2).replace(/ \([\d.]+ms\)$/,""):e.startsWith("# Subtest: ")&&t.startsWith("# Subtest: ")?e.slice(11):void 0}function ne(e){let t=e.findIndex(n=>n.startsWith("error: "));if(t<0)return;let i=e.find(n=>n.startsWith("name: "))?.slice(7,-1),s=/^error: [|>]/.test(e[t])?e[t+1]:e[t].slice(8,-1);return[i,s].filter(Boolean).join(": ")}var oe=/\b(ok|pass(ed)?|succe(ss|eded))\b/i,ie=/(?<!\b0 )\bskip|\b(no tests|0 (tests|passed))\b/i;function Ie(e,t,i=[]){let s=t.length>0?t:B(e);if(s.length>0)return s.some(({outcome:u})=>u==="passed")?[...s,...i]:s;let n=b(e,""),{success:a,empty:o}=x(n),m=n.at(-1)?.text??"";if(o||!a&&ie.test(m))return[];if(i.some(({name:u})=>!/\.[cm]?[jt]s /.test(u)))return i;let p=(a?.text??(oe.test(m)?m:""))?.replace(/\d[\d.]*/g,"N");return p?[...i,{name:`prints "${p}"`,outcome:"passed",witness:!0}]:i}import{execFile as ae}from"node:child_process";import{lstatSync as $,mkdtempSync as J,readdirSync as ce,readFileSync as de,writeFileSync as X}from"node:fs";import{extname as ue,join as h}from"node:path";var G=`
import os, sys

def watch(result):
    import json
    path = os.path.join(os.environ["SAYSO_REPORTS"], "%d.jsonl" % os.getpid())
    descriptor, write = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), os.write

    def record(method, outcome):
        original = getattr(result.TestResult, method)
        def recording(self, test, *details):
            error = details[-1] if details and isinstance(details[-1], tuple) else None
            if method != "addSubTest" or error:
                unloaded = type(test).__name__ in ("_FailedTest", "_ErrorHolder")
                case = {"name": getattr(test, "test_case", test).id(), "outcome": "unrun" if unloaded else outcome}
                if error:
                    text = str(error[1]).strip()
                    case["message"] = text.splitlines()[-1] if unloaded and text else error[0].__name__ + ": " + text
                write(descriptor, (json.dumps(case) + "\\n").encode())
            return original(self, test, *details)
        setattr(result.TestResult, method, recording)

    for method, outcome in dict(
        startTest="started", addSuccess="passed", addFailure="failed", addError="failed", addSubTest="failed",
        addSkip="skipped", addExpectedFailure="skipped", addUnexpectedSuccess="failed",
    ).items():
        record(method, outcome)

class OnImport:
    def find_spec(self, name, path=None, target=None):
        if name == "unittest.case" and "SAYSO_REPORTS" in os.environ:
            sys.meta_path.remove(self)
            watch(sys.modules["unittest.result"])

sys.meta_path.insert(0, OnImport())
`,q=`
const { appendFileSync } = require('node:fs');
const [, program = '', ...args] = process.argv;
const report = process.env.SAYSO_REPORTS + '/' + process.pid;
const runner = process.env.SAYSO_REPORTS && /\\/_?(jest|vitest|mocha)(\\.[cm]?js)?$/.exec(program)?.[1];
const has = (flag) => args.some((arg) => arg.startsWith(flag));
const add = (...flags) => process.argv.splice(args.includes('--') ? args.indexOf('--') + 2 : Infinity, 0, ...flags);

if (runner === 'jest' && !has('--outputFile')) add('--json', '--outputFile=' + report + '.json');
if (runner === 'vitest' && !has('--outputFile')) {
  add(...(has('--reporter') ? [] : ['--reporter=default']), '--reporter=json', '--outputFile.json=' + report + '.json');
}
if (runner === 'mocha') {
  const outcomes = { test: 'started', pass: 'passed', fail: 'failed', pending: 'skipped' };
  const events = require('node:events').prototype;
  const emit = events.emit;
  events.emit = function (event, test, error) {
    if (Object.hasOwn(outcomes, event) && typeof test?.fullTitle === 'function') {
      const outcome = test.type === 'hook' ? 'unrun' : outcomes[event];
      appendFileSync(report + '.jsonl', JSON.stringify({ name: test.fullTitle(), outcome, message: error && String(error) }) + '\\n');
    }
    return emit.apply(this, arguments);
  };
}
`;var pe=64*1024*1024;async function Me(e,t,i){let[s,n]=[J(h(e.temp,"hooks-")),J(h(e.temp,"reports-"))];X(h(s,"hook.py"),G),X(h(s,"hook.cjs"),q);let a=(d,f)=>({[d]:`${e.environment[d]??""} ${f}`.trim()}),o=await V(e),m=await e.run(t,i,{SAYSO_REPORTS:n,SAYSO_PYTHON_STARTUP:h(s,"hook.py"),...a("NODE_OPTIONS",`--require "${h(s,"hook.cjs")}"`),...a("PYTEST_ADDOPTS",`--junitxml="${h(n,"pytest.xml")}"`),...a("GOFLAGS","-v -count=1")}),p=[...await V(e)].filter(([d,f])=>o.get(d)!==f),u=$(n,{throwIfNoEntry:!1})?.isDirectory()?ce(n):[],l=new Set([...u.map(d=>h(n,d)),...p.map(([d])=>d)]);return{...m,cases:[...l].sort().flatMap(le)}}function V({dir:e,temp:t}){return new Promise(i=>{ae("find",[e,t,"-type","f","-name","*.xml","-print0"],{maxBuffer:1/0},(s,n)=>{let a=n.split("\0").slice(0,-1);i(new Map(a.map(o=>[o,$(o,{throwIfNoEntry:!1})?.ctimeMs])))})})}var me={".xml":Y,".json":ge,".jsonl":he};function le(e){try{let t=$(e);return t.isFile()&&t.size<=pe?me[ue(e)]?.(de(e,"utf8"))??[]:[]}catch{return[]}}var fe=T({testResults:N(T({name:g(),status:g(),message:g().optional(),assertionResults:N(T({fullName:g(),status:g(),failureMessages:N(g()).nullish(),invocations:M().optional()}))}))});function ge(e){return fe.parse(JSON.parse(e)).testResults.flatMap(t=>{let i=t.assertionResults.map(({fullName:a,status:o,failureMessages:m,invocations:p=1})=>{let u=o==="passed"||o==="failed"?o:"skipped",l=m?.[0],d=u==="passed"&&(p>1||l!==void 0);return{name:`${t.name} > ${a.trim()}`,outcome:u,message:l,retried:d}}),s=t.status==="failed"&&!i.some(({outcome:a})=>a==="failed"),n=t.message?.replace(/^\s*● Test suite failed to run/,"");return s?[...i,{name:t.name,outcome:"unrun",message:n}]:i})}var Ee=T({name:g(),outcome:H(["started","passed","failed","skipped","unrun"]),message:g().optional()});function he(e){let t=e.split(`
`).flatMap(s=>s?Ee.parse(JSON.parse(s)):[]),i=new Set(t.filter(({outcome:s})=>s!=="started").map(({name:s})=>s));return t.flatMap(({name:s,outcome:n,message:a})=>n!=="started"?[{name:s,outcome:n,message:a}]:i.has(s)?[]:[{name:s,outcome:"unrun",message:"the run stopped inside it"}])}export{Z as a,xe as b,Ce as c,Ie as d,Me as e};
