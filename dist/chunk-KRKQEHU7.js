var T=Object.defineProperty;var V=Object.getOwnPropertyDescriptor;var Q=Object.getOwnPropertyNames;var X=Object.prototype.hasOwnProperty;var Z=(e,t)=>{for(var n in t)T(e,n,{get:t[n],enumerable:!0})},ee=(e,t,n,r)=>{if(t&&typeof t=="object"||typeof t=="function")for(let s of Q(t))!X.call(e,s)&&s!==n&&T(e,s,{get:()=>t[s],enumerable:!(r=V(t,s))||r.enumerable});return e};var te=e=>ee(T({},"__esModule",{value:!0}),e);var xe={};Z(xe,{a:()=>A,b:()=>K,c:()=>q,d:()=>G,e:()=>H});module.exports=te(xe);var R=require("./chunk-CF2KFVC6.js"),N=require("./chunk-2MVVBLDG.js"),$=require("./chunk-MAUOWDPZ.js"),j=require("./chunk-4A6ATGLZ.js"),U=require("./chunk-PNSXODJK.js"),g=require("./chunk-25DVURJW.js"),B=require("./chunk-TXTGPZRU.js"),W=require("./chunk-NWRSMKSV.js"),l=require("./chunk-EN52DXH4.js"),J=require("node:child_process"),p=require("node:fs"),h=require("node:path"),b=6e3,se=/^(\[ERROR\])?\s+at \S/,re=8,w=(0,j.a)(/\b(ImportError|ModuleNotFoundError|NameError|SyntaxError|IndentationError|ReferenceError|LoadError|NoMethodError)\b|No module named /,/\b(NoClassDefFoundError|NoSuchMethodError|ClassNotFoundException|ERR_MODULE_NOT_FOUND|SkipTest)\b/,/AttributeError: (?!'(NoneType|int|float|bool|str|bytes|list|tuple|dict)')|unexpected keyword argument|positional arguments? but|required positional argument/,/Cannot find (module|package)|does not provide an export|is not a (function|constructor)|Failed to (load url|resolve import)/,/\[(build|setup) failed\]|could not compile|COMPILATION ERROR|Could not resolve dependencies|go\.mod file not found|\berror TS\d|(:\d+|\.java):\d+: (fatal )?error: /,/: (line )?\d+: \S+: (command )?not found$|Missing script|No rule to make target|ERROR: (file or directory )?not found|can't open file/,/^(\/bin\/)?(ba|da)?sh: .*(No such file|cannot open|Permission denied)|^bwrap: |^Could not find '|^error: no test target/),_=(0,j.a)(/[Cc]onnection ?[Rr]efused|ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|[Nn]etwork is unreachable|ConnectException/,/[Cc](ould not|an't|annot) connect|connection to server .{0,200}failed|name resolution|no such host|fetch failed/),y=/^[\w.]{0,80}Assertion(Error|Failed\w*)\b|^(assert |Failed: |Error: expect\(|Minitest::Assertion|RSpec::Expectations)/,D=/^[\w.]{1,200}(Error|Exception)\b/;function A(e){let t=e.slice(-100*b).split(`
`),n=0,r=t.filter(a=>(n=se.test(a)?n+1:0)<=re),s=(0,W.c)(r.join(`
`).slice(-4*b)).trimEnd();return s.length>b?`\u2026${s.slice(-b)}`:s}function oe(e,{failure:t,success:n,tallies:r}){return e.at(-1)?.text==="FAIL"?!0:r.some(({failed:s})=>s>0)&&e.indexOf(t)>e.indexOf(n)}function K(e,t,n=()=>!0){let r=(0,N.a)(e.output,""),s=(0,$.b)(r),a=e.cases.filter(({name:o,outcome:d,witness:O})=>O||d==="unrun"||n(o)),i=(o,d,O)=>({status:o,detail:d,cases:a,output:A(e.output),...O}),f=o=>a.filter(({outcome:d})=>d===o),c=o=>r.find(({text:d})=>o.test(d))?.raw,m=({message:o},d)=>o===void 0?c(d):!y.test(o)&&d.test(o.slice(0,1e3))?o:void 0,S=f("failed"),u=S.find(o=>!m(o,w)&&!m(o,_));if(u){let o=D.test(u.message??"")&&!y.test(u.message);return i("broken",`${(0,g.a)(u)} failed${(0,g.b)(u.message)}.`,{crashed:o})}if(e.timedOut)return i("error",`The test did not end within ${e.timeout} seconds.`);let E=S[0]??f("unrun")[0];if(E){let o=E.message??c(w)??c(_),d=S.some(O=>!m(O,w));return i("error",`${(0,g.a)(E)} ${d?"failed":"could not run"}${(0,g.b)(o)}.`,{suspect:d,crashed:!0})}let x=e.cases.some(({outcome:o})=>o==="failed"),v=s.failure&&!s.success&&a.every(({witness:o})=>o);if(!x&&(e.status!==0||v||!e.reported&&oe(r,s))){let o=c(w)??s.empty?.raw;if(o||e.status===126||e.status===127)return i("error",`The test could not run${(0,g.b)(o??r.at(-1)?.raw)}.`);let d=c(_),O=d?void 0:s.failures[0]??s.failure?.raw??c(y);if(O)return i("broken",`The test failed${(0,g.b)(O)}.`);let z=e.status===null?"was killed":`exited with status ${e.status}`,C=d??c(D);return i("error",`The test ${z}${(0,g.b)(C??r.at(-1)?.raw)}.`,{suspect:!0,crashed:!!C})}let k=f("passed"),F=t.find(o=>f("skipped").some(d=>(0,R.b)(d.name,o)));if(F)return i("error",`${(0,g.a)({name:F})} was skipped.`);let P=t.find(o=>!k.some(d=>(0,R.b)(d.name,o)));if(P&&e.cases.some(({outcome:o})=>o==="passed")){let o=e.cases.some(({witness:d})=>!d);return i("error",`The command ended, but its case ${(0,g.a)({name:P})} did not run.`,{lacksCase:o})}if(a.length===0)return i("error","The command succeeded, but nothing shows that a test case ran.",{silent:!0});if(k.length===0)return i("error","Every test case was skipped.");let I=k.find(o=>o.retried);if(I)return i("error",`${(0,g.a)(I)} is flaky: it passed only when it was tried again.`,{flaky:!0});let{length:M}=k.filter(({witness:o})=>!o);return i("held",M===0?"The test ran to its end.":`${(0,B.a)(M,"test case")} passed.`)}function q(e,t){let n=e.crashed&&e.cases.length===0&&t.cases.some(({witness:r})=>!r);return e.suspect&&!n?{...e,status:"broken"}:e}var ne={...Object.fromEntries(["ok","PASS","pass","OK","\u2714","\u2713"].map(e=>[e,"passed"])),...Object.fromEntries(["not ok","FAIL","fail","FAILED","\u2716","\u2715"].map(e=>[e,"failed"])),...Object.fromEntries(["SKIP","skip","SKIPPED","ignored","\uFE63","\u25CB"].map(e=>[e,"skipped"]))},Y=[/^(?<mark>ok|not ok)(?= \d| - )(?: (?<number>\d+))?(?: -)? ?(?<name>.*)$/,/^--- (?<mark>PASS|FAIL|SKIP): (?<name>\S+) \(/,/^test (?<name>.+) \.\.\. (?<mark>ok|FAILED|ignored)\b/,/^\[ +(?<mark>OK|FAILED|SKIPPED) +\] (?<name>\S+) \(/],ae=/^(?<mark>[✔✓✖✕﹣○]) (?<name>.+)$/;function ie(e){let t=e.split(`
`).map(s=>de(s.slice(0,1e3)).trim()),n=/^(ℹ tests|Tests:) +\d/m.test(e)?[...Y,ae]:Y,r=new Set(t.flatMap((s,a)=>le(s,t[a+1])??[]));return t.flatMap((s,a)=>{let{mark:i="",number:f,name:c=""}=n.map(v=>v.exec(s)).find(Boolean)?.groups??{},m=c.replace(/ ?(?<!\\)# (skip|todo).*/i,"").replace(/ \([\d.]+ ?m?s\)$/,"").replace(/\\([#\\])/g,"$1");if(!i||r.has(m)||m==="failing tests:")return[];let S=t.slice(a+1,a+30),u=S[0]==="---"?S.slice(0,S.indexOf("...")):[],E=/(?<!\\)# (skip|todo)/i.test(c)?"skipped":ne[i];if(u.includes("type: 'suite'"))return[];if(/^\S+\.[cm]?[jt]sx?$|^\/.*\.[cm]?[jt]sx?$/.test(m))return[{name:m,outcome:"unrun",message:E==="passed"?"it ended before any test ran":void 0}];let x=E==="failed"?ue(u):void 0;return[{name:m||`test ${f}`,outcome:E,message:x}]})}var de=e=>/^\{"Time":.*"Output":"\s*(--- .*)\\n"/.exec(e)?.[1]??e;function le(e,t=""){return e.startsWith("\u25B6 ")?e.slice(2).replace(/ \([\d.]+ms\)$/,""):e.startsWith("# Subtest: ")&&t.startsWith("# Subtest: ")?e.slice(11):void 0}function ue(e){let t=e.findIndex(s=>s.startsWith("error: "));if(t<0)return;let n=e.find(s=>s.startsWith("name: "))?.slice(7,-1),r=/^error: [|>]/.test(e[t])?e[t+1]:e[t].slice(8,-1);return[n,r].filter(Boolean).join(": ")}var me=/\b(ok|pass(ed)?|succe(ss|eded))\b/i,ce=/(?<!\b0 )\bskip|\b(no tests|0 (tests|passed))\b/i;function G(e,t,n=[]){let r=t.length>0?t:ie(e);if(r.length>0)return r.some(({outcome:m})=>m==="passed")?[...r,...n]:r;let s=(0,N.a)(e,""),{success:a,empty:i}=(0,$.b)(s),f=s.at(-1)?.text??"";if(i||!a&&ce.test(f))return[];if(n.some(({name:m})=>!/\.[cm]?[jt]s /.test(m)))return n;let c=(a?.text??(me.test(f)?f:""))?.replace(/\d[\d.]*/g,"N");return c?[...n,{name:`prints "${c}"`,outcome:"passed",witness:!0}]:n}var pe=`
import os, sys

# pytest expands this in the name of its report, so that a second run does not overwrite the first.
os.environ["SAYSO_PROCESS"] = os.urandom(4).hex()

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
`,fe=`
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
`,he=`
record = lambda do |name, outcome, error = nil|
  require "json"
  line = { name: name, outcome: outcome }
  line[:message] = "#{error.class}: #{error.message}".scrub if error
  File.write("#{ENV["SAYSO_REPORTS"]}/#{Process.pid}.jsonl", JSON.generate(line) + "\\n", mode: "a")
end
minitest = Module.new do
  define_method(:record) do |result|
    # A spec's number changes when one is added above it.
    name = "#{result.klass}##{result.name.sub(/^test_\\d{4}_/, "")}"
    outcome = result.skipped? ? "skipped" : result.passed? ? "passed" : "failed"
    record.call(name, outcome, result.failure&.error)
    super(result)
  end
end
rspec = Module.new do
  { example_passed: "passed", example_failed: "failed", example_pending: "skipped" }.each do |event, outcome|
    define_method(event) do |example|
      record.call(example.full_description, outcome, example.exception)
      super(example)
    end
  end
end
listeners = { "Minitest::CompositeReporter" => minitest, "RSpec::Core::Reporter" => rspec }
name_of = Module.instance_method(:name)
TracePoint.new(:end) do |point|
  listener = listeners.delete(name_of.bind(point.self).call)
  point.self.prepend(listener) if listener
end.enable
`,Se=64*1024*1024;async function H(e,t,n){let[r,s]=[(0,p.mkdtempSync)((0,h.join)(e.temp,"hooks-")),(0,p.mkdtempSync)((0,h.join)(e.temp,"reports-"))];(0,p.writeFileSync)((0,h.join)(r,"hook.py"),pe),(0,p.writeFileSync)((0,h.join)(r,"hook.cjs"),fe),(0,p.writeFileSync)((0,h.join)(r,"hook.rb"),he);let a=(u,E)=>({[u]:`${e.environment[u]??""} ${E}`.trim()}),i=await L(e),f=await e.run(t,n,{SAYSO_REPORTS:s,SAYSO_PYTHON_STARTUP:(0,h.join)(r,"hook.py"),...a("NODE_OPTIONS",`--require "${(0,h.join)(r,"hook.cjs")}"`),...a("PYTEST_ADDOPTS",`--junitxml="${(0,h.join)(s,"pytest-$SAYSO_PROCESS.xml")}"`),GTEST_OUTPUT:`xml:${s}/`,...a("RUBYOPT",`-r${(0,h.join)(r,"hook.rb")}`),...a("GOFLAGS","-v -count=1")}),c=[...await L(e)].filter(([u,E])=>i.get(u)!==E),m=(0,p.lstatSync)(s,{throwIfNoEntry:!1})?.isDirectory()?(0,p.readdirSync)(s):[],S=new Set([...m.map(u=>(0,h.join)(s,u)),...c.map(([u])=>u)]);return{...f,cases:[...S].sort().flatMap(Ee)}}function L({dir:e,temp:t}){return new Promise(n=>{(0,J.execFile)("find",[e,t,"-type","f","-name","*.xml","-print0"],{maxBuffer:1/0},(r,s)=>{let a=s.split("\0").slice(0,-1);n(new Map(a.map(i=>[i,(0,p.lstatSync)(i,{throwIfNoEntry:!1})?.ctimeMs])))})})}var ge={".xml":U.a,".json":ke,".jsonl":we};function Ee(e){try{let t=(0,p.lstatSync)(e);return t.isFile()&&t.size<=Se?ge[(0,h.extname)(e)]?.((0,p.readFileSync)(e,"utf8"))??[]:[]}catch{return[]}}var Oe=(0,l.t)({testResults:(0,l.s)((0,l.t)({name:(0,l.j)(),status:(0,l.j)(),message:(0,l.j)().optional(),assertionResults:(0,l.s)((0,l.t)({fullName:(0,l.j)(),status:(0,l.j)(),failureMessages:(0,l.s)((0,l.j)()).nullish(),invocations:(0,l.l)().optional()}))}))});function ke(e){return Oe.parse(JSON.parse(e)).testResults.flatMap(t=>{let n=t.assertionResults.map(({fullName:a,status:i,failureMessages:f,invocations:c=1})=>{let m=i==="passed"||i==="failed"?i:"skipped",S=f?.[0],u=m==="passed"&&(c>1||S!==void 0);return{name:`${t.name} > ${a.trim()}`,outcome:m,message:S,retried:u}}),r=t.status==="failed"&&!n.some(({outcome:a})=>a==="failed"),s=t.message?.replace(/^\s*● Test suite failed to run/,"");return r?[...n,{name:t.name,outcome:"unrun",message:s}]:n})}var be=(0,l.t)({name:(0,l.j)(),outcome:(0,l.y)(["started","passed","failed","skipped","unrun"]),message:(0,l.j)().optional()});function we(e){let t=e.split(`
`).flatMap(r=>r?be.parse(JSON.parse(r)):[]),n=new Set(t.filter(({outcome:r})=>r!=="started").map(({name:r})=>r));return t.flatMap(({name:r,outcome:s,message:a})=>s!=="started"?[{name:r,outcome:s,message:a}]:n.has(r)?[]:[{name:r,outcome:"unrun",message:"the run stopped inside it"}])}0&&(module.exports={a,b,c,d,e});
