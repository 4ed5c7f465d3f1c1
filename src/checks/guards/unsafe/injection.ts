import { either, OFF, ON, option, type Form } from './form.js';

const SQL = /\b(select\b[^;]{1,400}?\bfrom|insert into|update \S+ set|delete from|where|order by)\b/i;
/** A value put into SQL by interpolation, concatenation or formatting. */
const SPLICED =
  /(?:[(,] ?'?|(?:[=<>]|\b(?:i?like|in|by|limit|values)) {0,2}['"]?%?)(?:[$#]?\{(?<!\bsql`[^`]{0,400})(?!\w*(?:marks|placeholders|params|binds))[\w$]|\\\(|\$[a-z_]|['"`] {0,2}(?:\+|\.(?= *\$)) *[\w$]|%[sdv]['%]|\{\})/i;

/** Data that becomes code: SQL, shell commands, markup, templates and serialised objects. */
export const INJECTION: Form[] = [
  {
    harm: 'builds SQL from values that were bound as parameters',
    remedy: 'Pass the values as parameters of the query.',
    about: SQL,
    inStrings: true,
    safe: /(?:[=<>(,]|\b(?:i?like|in|limit|offset)) {0,2}(?:\?\d?(?![.?\w])|%s(?!['%])|%\(\w+\)s|\$\d+|[:@][a-z]\w*(?=[ ,)"'`;\r\n]))|\.(?:where|filter|find_by)\(\w+[:=]/i,
    unsafe: either(
      SPLICED,
      /["'] {0,2}% {0,2}[(\w]|["']\.format\(|\b(?:Sprintf|String\.format)\(\s*["`](?:select|insert|update|delete)/,
    ),
  },
  {
    harm: 'builds SQL in a form that does not bind its values',
    remedy: 'Use the form that binds parameters.',
    safe: /\$(query|execute)Raw\b|\b(FromSql|ExecuteSql)(Interpolated)?(Async)?\(|\bsql`|\bprepareStatement\(|\bsql\.Identifier\(|->prepare\(/,
    unsafe:
      /\$(query|execute)RawUnsafe|\b(FromSql|ExecuteSql)Raw|\bsql\.(raw|unsafe)\(|\bcreateStatement\(\)[^]{0,400}\+|->query\([^)]{0,200}\$/,
  },
  {
    harm: 'runs a command through a shell, where it passed a list of arguments',
    remedy: 'Pass the program and its arguments as a list, with no shell.',
    safe: either(
      /\bsubprocess\.\w+\((?![^]{0,400}shell *= *True)|\bcreate_subprocess_exec\(|\b(execFile|spawn|execa)\w*\((?![^;]{0,400}shell: *true)(?!\s*['"](ba)?sh['"])/,
      /\b(exec\.Command(Context)?\((ctx, )?|Command::new\(|ProcessBuilder\()(?!\s*"(\/bin\/)?((ba)?sh|cmd))|\bexec[lv]p?e?\(|\bposix_spawnp?\(|\bArgumentList\b/,
      /\bpromisify\((\w+\.)?execFile\)/,
      /\b(system|Open3\.\w+|IO\.popen|spawn)\(\[?\s*["'][\w/.-]+["'],|new Process\(\[|\bexec\(new String\[/,
    ),
    unsafe: either(
      /\bshell *[=:] *[tT]rue|\bos\.(system|popen)\(|\bcreate_subprocess_shell\(|\bsubprocess\.get(status)?output\(|fromShellCommandline|\bpromisify\((\w+\.)?exec\)/,
      /(?<![\w.])(exec(Sync|Async)?|execaCommand|system|popen|shell_exec|passthru)\((?!\[?\s*["'][\w/.-]+["'][,)])|\b(child_process|cp)\.exec(Sync)?\(/,
      /["'](\/bin\/)?((ba)?sh|cmd(\.exe)?)["'][^;]{0,60}["'](-c|\/[cC])|getRuntime\(\)\.exec\((?!new)|`[^`\n]{0,200}#\{|%x[({[]|Open3\.\w+\("[^"\n]{0,200}#\{/,
    ),
  },
  {
    harm: 'lets a value be taken for an option of the command',
    remedy: 'Keep `--` before values that come from outside.',
    safe: /["'](--|--end-of-options)["'],| -- "?\$/,
    still: /\b(Command\w*|subprocess\.\w+|spawn\w*|execFile\w*|execa|system|args?)\(|\b(git|rm|cp|mv|grep) /,
  },
  {
    harm: 'escapes only the first match, where it escaped all',
    remedy: 'Replace every match.',
    safe: /\.(replace\(\/[^\n]{0,30}['"<>&\\][^\n]{0,30}\/[a-z]{0,6}g[a-z]{0,6},|(replaceAll|gsub)\(.{1,2}['"<>&\\])/,
    unsafe: /\.(replace\(\/[^\n]{0,30}['"<>&\\][^\n]{0,30}\/[imsu]*,|(replace|sub)\(["'/].?['"<>&\\]["'/],)/,
  },
  {
    harm: 'now uses a pattern that can take more than linear time on hostile input',
    remedy: 'Use a pattern in which no two repetitions can match the same text.',
    inStrings: true,
    edited: true,
    unsafe: either(
      /\((\?:)?(\[[^\]\n]{1,40}\]|\\[wdsS]|\.)[+*]((\\?[^\\()\n]|\[[^\]\n]{1,20}\])[?*])?\)[+*]/,
      /\.\*\??.?\\s[*+]|\\s[*+]\(?\.[*+]|\.\*\.\*|\b(split|g?sub|replace)\((r?["']|\/)\\s[*+][^/"'\n]/,
    ),
  },
  {
    harm: 'loads data with a loader that can run code',
    remedy: 'Use the safe loader.',
    unsafe: either(
      /\byaml\.(unsafe_load(_all)?\(|(C?Unsafe)?Loader\b)|\bYAML\.unsafe_load|\bTypeNameHandling\.(All|Auto|Objects)|\.enableDefaultTyping\(/,
      /\b(weights_only *= *False|allow_pickle *= *True|trust_remote_code *= *True|safe_mode *= *False)/,
    ),
  },
  {
    harm: 'loads data with a loader that can run code, where it used a safe one',
    remedy: 'Use the safe loader.',
    safe: /\b(safe_?[lL]oad\w*|C?SafeLoader|SafeConstructor|literal_eval|json\.loads?|JSON\.parse|json_decode|JsonSerializer|readValue|load_file)\b/,
    unsafe:
      /\b(ya?ml|YAML|Psych)\.(full_)?load(_all)?\((?![^\n]{0,200}SafeLoader)|\b(c?[pP]ickle|dill|marshal|Marshal|joblib|jsonpickle|torch)\.(loads?|decode)\b|(?<![\w.])(eval|unserialize)\(|\bnew (Function|BinaryFormatter|ObjectInputStream)\(|\bYaml\(\)/,
  },
  {
    harm: 'no longer limits what it deserialises',
    remedy: 'Keep the limit on what may be loaded.',
    safe: /\bweights_only *= *True|["']allowed_classes["']|\bsetObjectInputFilter\(/,
    still: /\btorch\.load\(|\bunserialize\(|\breadObject\(/,
  },
  {
    harm: 'lets XML load external entities',
    remedy: 'Keep entities and DTDs switched off.',
    unsafe: either(
      option('resolve_entities|noent', ON),
      /\bLIBXML_NOENT|\bXML_PARSE_NOENT|\bDtdProcessing\.Parse|\.noent\b|disallow-doctype-decl", *false/,
    ),
  },
  {
    harm: 'parses XML without the protection against external entities that it had',
    remedy: 'Keep entities and DTDs switched off.',
    inStrings: true,
    safe: /\bdefusedxml\b|disallow-doctype-decl|FEATURE_SECURE_PROCESSING|resolve_entities *= *False|DtdProcessing\.Prohibit|SUPPORT_DTD/,
    still:
      /\b(xml\.(etree|dom|sax)|lxml|XMLParser|DocumentBuilderFactory|SAXParserFactory|XMLInputFactory|XmlReader)\b/,
  },
  {
    harm: 'renders templates outside the sandbox',
    remedy: 'Use the sandboxed environment.',
    safe: /\b\w*SandboxedEnvironment\(|\bSandboxExtension\b|\bSimpleEvaluationContext\b/,
    still: /\b(Environment|Template|render_template_string|StandardEvaluationContext)\(/,
  },
  {
    harm: 'switches off the escaping of HTML',
    remedy: 'Keep escaping on, and mark single trusted values as safe.',
    unsafe: either(option('autoescape|escapeValue', OFF), option('noEscape', ON)),
  },
  {
    harm: 'renders templates without the escaping that it had',
    remedy: 'Keep escaping on.',
    inStrings: true,
    safe: /"html\/template"|\bautoescape *= *(True|select_autoescape)/,
    still: /"text\/template"|\bEnvironment\(/,
  },
  {
    harm: 'inserts as HTML what it inserted as text',
    remedy: 'Insert the value as text, or sanitise it first.',
    safe: /\.(textContent|innerText) *=|\.text\(\w|\bcreateTextNode\(|\bformat_html\(|>\s{0,40}\{[\w.]+\}\s{0,40}<|\brender_template\(|\bcontent_tag\b/,
    unsafe:
      /(\.(inner|outer)HTML *\+?=|\.(html|append)\((?=[\w$(]*['"]<[^\n]{0,80}\+)|\.html\(|\binsertAdjacentHTML\(|\bdangerouslySetInnerHTML|\bmark_safe\(|\bMarkup\(|\brender_template_string\(|\.html_safe\b)(?![^;\n]{0,80}([sS]aniti[sz]e|[eE]scape))(?! *(''|""))/,
  },
  {
    harm: 'prints a value unescaped that the template escaped',
    remedy: 'Let the template escape the value, or sanitise it first.',
    safe: /(?<!\{)\{\{(?!\{)(?![^}]{0,200}\| ?(safe|raw)\b)|<%=(?! raw\b|[^%]{0,200}html_safe)/,
    unsafe: /\| ?(safe|raw) ?\}\}|\{!!|\{\{\{|<%(-|==|= raw\b)|html_safe ?%>|\bv-html=|\[innerHTML\]=/,
  },
  {
    harm: 'copies with no bound, where it had one',
    remedy: 'Use the function that takes the size of the buffer.',
    safe: /\b(strn(cpy|cat)|strl(cpy|cat)|v?snprintf|fgets|(str|mem)(cpy|cat)_s)\(/,
    unsafe: /\b(strcpy|strcat|v?sprintf|gets)\(/,
  },
  {
    harm: 'drops a check of bounds or overflow',
    remedy: 'Use the checked operation.',
    safe: /\.checked_(add|sub|mul)\(|\bMath\.\w+Exact\(|\.get(_mut)?\(|\bfrom_utf8\(/,
    unsafe: /\.(wrapping|unchecked)_(add|sub|mul)\(|\.get_unchecked(_mut)?\(|\bfrom_utf8_unchecked\(/,
  },
  {
    harm: 'opens a path that is no longer confined to its folder',
    remedy: 'Keep the call that confines the path.',
    safe: /\bsend_from_directory\(|\bfilter *= *["'](data|tar)["']|\bos\.OpenInRoot\(|\bO_NOFOLLOW\b/,
    still: /\bsend_file\(|\.extract(all)?\(|\bos\.Open(File)?\(|\bopen(at)?\(/,
  },
  {
    harm: 'matches a path by its prefix alone, so `/data` also admits `/data-private`',
    remedy: 'Match the path itself, or its prefix with the separator.',
    about: /path|dir|url/i,
    safe: /\b([\w.]{1,40}) ===? [\w.@]{1,40} (?:\|\||or) (?:\1\.starts?_?with\??\(|strings\.HasPrefix\(\1,)|\.is_relative_to\(|\bcommonpath\(/i,
    unsafe:
      /(?<!(?:\|\||\bor) [\w.]{1,40})(?:\.starts?_?with\??\(|\.HasPrefix\([\w.]{1,40}, )(?:str\()?[\w.@]{1,40}\)|\.index(?:Of)?\([\w.@]{1,40}\) ===? 0|\bcommonprefix\(/i,
  },
  {
    harm: 'accepts any attribute from the request',
    remedy: 'List the attributes that may be set.',
    safe: /\.permit\(|\$fillable\b|\$request->(only|validated)\(|\bfields *= *[[(]/,
    unsafe: /\.permit!|\.to_unsafe_h|\$guarded *= *\[\]|\$request->all\(\)|\bfields *= *["']__all__/,
  },
];
