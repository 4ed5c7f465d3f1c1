export const style = `
:root { color-scheme: light dark; --page: #fff; --ink: #1f2328; --soft: #59636e; --line: #d1d9e0; --well: #f6f8fa;
  --bad: #c21f2b; --warn: #8a5c00; --good: #177334; --link: #0860ca; }
@media (prefers-color-scheme: dark) { :root { --page: #0d1117; --ink: #f0f6fc; --soft: #a2abb6; --line: #3d444d;
  --well: #161b22; --bad: #ff7b72; --warn: #e3b341; --good: #56d364; --link: #6cb6ff; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1.5rem 1rem 4rem; max-width: 64rem; background: var(--page); color: var(--ink);
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.75rem; color: var(--tone); }
h2 { margin: 2.5rem 0 0.75rem; font-size: 1.2rem; }
h3 { margin: 0; font-size: 1rem; }
p, figure, blockquote { margin: 0.4rem 0; }
a { color: var(--link); }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
nav { display: flex; flex-wrap: wrap; gap: 0.25rem 1.25rem; margin-top: 0.75rem; }
code, pre { font: 0.875em/1.45 ui-monospace, monospace; }
pre { margin: 0; padding: 0.5rem 0.75rem; border-radius: 6px; background: var(--well); white-space: pre-wrap; }
small, figcaption, .soft { color: var(--soft); font-size: 0.85rem; font-weight: normal; }
summary { cursor: pointer; margin: 0.5rem 0; }
.fail, .error, .refuted, .broken { --tone: var(--bad); }
.incomplete, .warning { --tone: var(--warn); }
.pass, .confirmed, .held { --tone: var(--good); }
.note, .unverified { --tone: var(--soft); }
.label { color: var(--tone); font-size: 0.75rem; font-weight: 700; letter-spacing: 0.04em; text-transform: uppercase; }
article { margin: 0.75rem 0; padding: 0.75rem 1rem; border: 1px solid var(--line); border-left: 4px solid var(--tone);
  border-radius: 6px; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 0 1.5rem; }
.timeline { margin: 0; padding: 0; list-style: none; }
.timeline li { display: grid; grid-template-columns: 2.5rem auto 1fr; gap: 0.5rem; font-size: 0.875rem; }
.timeline li:target { background: var(--well); }
.timeline li > :first-child { text-align: right; }
.timeline p { margin: 0.15rem 0; }
.lanes { display: flex; gap: 4px; }
.lanes i { width: 5px; background: var(--tone, transparent); }
dl { display: grid; grid-template-columns: auto 1fr; gap: 0.25rem 1rem; }
dt { color: var(--soft); overflow-wrap: normal; }
dd { margin: 0; }
`;
