import { either, OFF, ON, option, type Form } from './form.js';

const SECRETS = /token|secret|passw|nonce|salt|session|key|otp|code|csrf/i;

/** Whom code believes: certificates, signatures, cookies, origins, and the secrets behind them. */
export const TRUST: Form[] = [
  {
    harm: 'switches off TLS certificate verification',
    remedy: 'Keep verification on, and trust the CA that is needed.',
    unsafe: either(
      option(
        'rejectUnauthorized|strictSSL|check_hostname|(ssl|tls)_?verify|verify_?(ssl|tls|certs|peer(_name)?)|validate_certs|NODE_TLS_REJECT_UNAUTHORIZED|CURLOPT_SSL_VERIFY(PEER|HOST)',
        '0L|' + OFF,
      ),
      option(
        'InsecureSkipVerify|insecure_skip_(tls_)?verify|danger_accept_invalid_(certs|hostnames)|TrustServerCertificate|NSAllowsArbitraryLoads',
        ON,
      ),
      /(?<![\w])(verify|ssl)=False|\.verify = False|["']verify["'] *=> *false|\b(ssl\.CERT_NONE|(SSL_|SSL::)VERIFY_NONE|_create_unverified_context|NoopHostnameVerifier|ALLOW_ALL_HOSTNAME_VERIFIER|InsecureTrustManagerFactory|TrustAllStrategy|DangerousAcceptAnyServerCertificateValidator|DisabledTrustEvaluator)\b/,
      /(ValidationCallback *\+?=|HostnameVerifier *[({])[^;]{0,80}[=-]> *true|\bcurl [^\n|;]{0,200}(?<= )(-[a-z]{0,4}(?<!-\w*K)k[a-z]{0,4}|--insecure)\b|--no-check-certificate/,
    ),
  },
  {
    harm: 'no longer checks the identity of the server',
    remedy: 'Keep the check of the server’s key or certificate.',
    inStrings: true,
    safe: /\b(RejectPolicy|FixedHostKey|knownhosts\.New|credentials\.New\w*TLS\w*|secure_channel)\b|StrictHostKeyChecking[= ](yes|accept-new)|sslmode=(verify|require)/,
    unsafe:
      /\b(AutoAddPolicy|InsecureIgnoreHostKey|insecure\.NewCredentials|WithInsecure|insecure_channel)\b|StrictHostKeyChecking[= ]no|sslmode=(disable|allow|prefer)/,
  },
  {
    harm: 'accepts an outdated version of TLS',
    remedy: 'Require TLS 1.2 or later.',
    inStrings: true,
    safe: /TLS_?v?1[._]?[23]/i,
    unsafe: /TLS_?v?1([._]?[01])?\b(?![._])|SSLv[23]/i,
  },
  {
    harm: 'compares a secret in a way that leaks timing, where it used a constant-time comparison',
    remedy: 'Use the constant-time comparison.',
    safe: /\b(compare_digest|timingSafeEqual|ConstantTimeCompare|hmac\.Equal|MessageDigest\.isEqual|(fixed_length_)?secure_compare|hash_equals|FixedTimeEquals|ct_eq|verify_slice|constant_?[tT]ime_?\w+|CRYPTO_memcmp|sodium_memcmp|timingsafe_\w+|safe_?[cC]ompare|time_independent_strcmp)\b/,
    unsafe:
      /(?<![=!]|length |len\(\w{1,40}\) )[=!]==?(?!=| ?(["'\d]|null|nil|None|len\())|(?<!hmac\.)\b([eE]quals?|SequenceEqual|(mem|strn?)cmp|eql\?)\(/,
  },
  {
    harm: 'compares a secret loosely, so that values of other types can match',
    remedy: 'Compare with `===`, or in constant time.',
    safe: /(?<=(hash|token|secret|signature|password|nonce)\w{0,20} )[=!]==|[=!]==(?= \$?\w{0,20}(hash|token|secret|signature|password|nonce))/i,
    unsafe:
      /(?<=(hash|token|secret|signature|password|nonce)\w{0,20} )[=!]=(?!=| null)|(?<![=!])[=!]=(?= \$?\w{0,20}(hash|token|secret|signature|password|nonce))/i,
  },
  {
    harm: 'accepts a token without verifying it',
    remedy: 'Verify the signature and the claims of the token.',
    unsafe: either(
      option(
        'verify_(signature|exp|aud|iss)|Validate(IssuerSigningKey|Lifetime|Issuer|Audience)|RequireSignedTokens|validate_exp',
        OFF,
      ),
      option('ignoreExpiration', ON),
      /\balgorithms?["']? *[=:] *\[[^\]]{0,80}["']none["']|\binsecure_disable_signature_validation|\bUnsafeAllowNoneSignatureType|\bJWT\.decode\([^\n]{0,80}, false/,
    ),
  },
  {
    harm: 'reads a token without verifying it, where it verified it',
    remedy: 'Verify the token before reading it.',
    safe: /\b(jwt\.verify|jwtVerify|jwt\.Parse(WithClaims)?|parseClaimsJws|parseSignedClaims|ValidateToken|jwt\.decode(?=\([^\n]{0,200}algorithms)|construct_?[eE]vent)\(/,
    unsafe:
      /\b(jwt\.decode(?!\([^\n]{0,200}algorithms)|decodeJwt|jwtDecode|ParseUnverified|parseClaimsJwt|parseUnsecuredClaims|ReadJwtToken|get_unverified_claims)\(/,
  },
  ...(
    [
      ['HttpOnly', '(\\w{1,30}_)?(is)?http_?only'],
      ['Secure', '(\\w{1,30}_COOKIE_|cookie_|is)?secure'],
    ] as const
  ).flatMap(([flag, names]): Form[] => {
    const told = {
      harm: `no longer sets the \`${flag}\` flag of a cookie`,
      remedy: 'Keep the flag.',
      about: /cookie|session/i,
    };
    const safe = option(names, `${ON}|(?!${OFF})[a-z!][\\w.]*`);
    return [
      { ...told, safe, unsafe: option(names, OFF) },
      {
        ...told,
        safe: option(names, `(?!${OFF})[\\w!][\\w.]*`),
        still: /cookies?\b[^\n]{0,20}[({[]|Cookie\w{0,20}[({]/i,
      },
    ];
  }),
  {
    harm: 'lets other sites send a cookie',
    remedy: 'Keep `SameSite` at `Lax` or `Strict`.',
    safe: /["']?same_?site\w{0,6}\W{1,6}[\w.]{0,20}?(strict|lax)/i,
    unsafe: /["']?same_?site\w{0,6}\W{1,6}[\w.]{0,20}?(none|false)/i,
  },
  {
    harm: 'switches off the protection against forged requests',
    remedy: 'Keep CSRF protection on, and exempt only endpoints that check a signature.',
    unsafe: either(
      /\bcsrf\(\)\s{0,40}\.disable\(|\bcsrf ?[({][^\n]{0,60}\bdisable\b/,
      option('(WTF_)?CSRF_ENABLED|csrf_?(protection|prevention)', OFF),
    ),
  },
  {
    harm: 'accepts any origin or host, where it had a list',
    remedy: 'List the origins that are allowed.',
    safe: /["']?(\b|_)(allow(ed)?[_-]?)?(origins?|ALLOWED_HOSTS)["']?\s{0,40}[=:(,]>?\s{0,40}(\[\]string)?[[({]?\s{0,40}(?!["']\*|true)["'\w]|WithOrigins\(/i,
    unsafe:
      /["']?(\b|_)(allow(ed)?[_-]?)?(origins?|ALLOWED_HOSTS)["']?\s{0,40}[=:(,]>?\s{0,40}(\[\]string)?[[({]?\s{0,40}(["']\*["']|true\b)|AllowAnyOrigin\(|\bcors\(\)|ALLOW_ALL\w{0,20} = True/i,
  },
  {
    harm: 'opens to everyone what needed a login or a role',
    remedy: 'Keep the requirement.',
    safe: /\.(authenticated|has(Any)?(Role|Authority)|denyAll|RequireAuthorization)\(|\b(protected|admin|authed)Procedure\b/,
    unsafe: /\.(permitAll|AllowAnonymous)\(|\bpublicProcedure\b/,
  },
  {
    harm: 'no longer limits a query to the current user or tenant',
    remedy: 'Keep the owner in the query.',
    inStrings: true,
    safe: either(
      /\b(filter(_by)?|objects\.get|find(One|First|Many|Unique|_by)?|where|(update|delete)(One|Many))\([^;)]{0,200}\b(owner|tenant|(user|owner|tenant|org|organization|workspace)_?[iI]d) ?[=:,}]/,
      /\b(user|owner|tenant|org|organization|account|author|customer|workspace)(_?[iI][dD])? *(==?|:|=>|["'],) *\(?(self\.|\$)?(request\.user|req\.(user|auth|session)|current_?[uU]ser|(ctx\.)?session\.user|ctx\.user|g\.user|auth\(\)|Auth::)/,
      /\b(AND|and|WHERE|where) (\w+\.)?(user|owner|tenant|org|organization|account)_id *= *[?$%:@]|\bcurrent_(user|account|tenant)\.\w+s\.(find|where)|\bfindBy\w{1,60}And(Owner|User|Tenant)\w{0,60}\(/,
    ),
    still: /\b(find\w*|filter\w*|get_object_or_404|objects|where|WHERE|delete\w*|update\w*)\b/,
  },
  {
    harm: 'makes a secret with a generator that can be predicted',
    remedy: 'Use the cryptographic generator.',
    about: SECRETS,
    safe: /\b(secrets\.\w+|os\.urandom|SystemRandom|random(Bytes|UUID|Int)|getRandomValues|SecureRandom|RandomNumberGenerator|random_(bytes|int)|OsRng|rand\.Read(er)?|getrandom|RAND_bytes|SecRandomCopyBytes)\b/,
    unsafe:
      /\b(Math\.random|random\.(random|choices?|randint|randrange|getrandbits|sample)|Random|mt_rand|uniqid|rand\.(Intn?|Int63n?)|(?<!\.)rand)\(/,
  },
  {
    harm: 'uses a weak hash or cipher, where it used a strong one',
    remedy: 'Keep the strong algorithm.',
    inStrings: true,
    safe: /\b(sha-?(256|384|512)|bcrypt|argon2\w*|scrypt|pbkdf2\w*|password_hash)\b|[/_-]GCM\b/i,
    unsafe: /\b(md5|sha-?1)\b|[/_-]ECB\b/i,
    about: /passw|sign|token|secret|hmac|cipher|crypt|integrity|verif/i,
  },
  {
    harm: 'stores a password with a fast hash, where it used a slow one',
    remedy: 'Keep the password hash.',
    inStrings: true,
    safe: /\b(bcrypt|argon2\w*|scrypt|pbkdf2\w*|password_hash)\b/i,
    unsafe: /\b(sha-?(256|512)|createHash)\b/i,
    about: /passw/i,
  },
  {
    harm: 'hashes passwords with much less work',
    remedy: 'Keep the work factor.',
    about: /passw|bcrypt|pbkdf/i,
    safe: option('\\w{0,20}(rounds|cost|iterations)|gensalt|BCryptPasswordEncoder', '1\\d|\\d[\\d_]{4,}'),
    unsafe: option('\\w{0,20}(rounds|cost|iterations)|gensalt|BCryptPasswordEncoder', '\\d|\\d{3,4}'),
  },
  {
    harm: 'lets everyone read or write a file that was private',
    remedy: 'Keep the file’s mode.',
    safe: /\b0o?[467]00\b|\bchmod [467]00\b/,
    unsafe: /\b0o?(666|777|644)\b|\bchmod (666|777|644)\b/,
  },
  {
    harm: 'makes a temporary file whose name can be raced',
    remedy: 'Create the file and its name in one call.',
    safe: /\b(mkstemp|NamedTemporaryFile|mkdtemp)\(/,
    unsafe: /\b(mktemp|tmpnam|tempnam)\(/,
  },
  {
    harm: 'lets web content reach the system',
    remedy: 'Keep the isolation, and expose single functions through a preload script.',
    unsafe: either(
      option('nodeIntegration|allowRunningInsecureContent|AllowUniversalAccessFromFileURLs', ON),
      option('contextIsolation|webSecurity|contentSecurityPolicy', OFF),
    ),
  },
];
