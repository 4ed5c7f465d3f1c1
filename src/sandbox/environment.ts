import { keepSecret } from '../report/secrets.js';
import type { SandboxSettings } from './types.js';

/** Where the toolchains are, and the locale. None of these carries a credential. */
const ALLOWED = new Set(
  `PATH HOME USER LOGNAME LANG LANGUAGE LC_ALL LC_CTYPE TZ LD_LIBRARY_PATH PKG_CONFIG_PATH CC CXX SDKROOT
  SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE
  VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYENV_VERSION PYTHONPATH PYTHONUSERBASE NODE_PATH NVM_DIR VOLTA_HOME PNPM_HOME
  GOROOT GOPATH GOMODCACHE GOFLAGS GOTOOLCHAIN GO111MODULE GOEXPERIMENT CGO_ENABLED CARGO_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN
  JAVA_HOME MAVEN_HOME M2_HOME GRADLE_HOME GRADLE_USER_HOME DOTNET_ROOT GEM_HOME GEM_PATH RBENV_ROOT RBENV_VERSION
  ASDF_DIR ASDF_DATA_DIR`.split(/\s+/),
);

/** Nothing waits for a person, prints in colour or writes beside the installed dependencies. */
const UNATTENDED = { CI: 'true', NO_COLOR: '1', TERM: 'dumb', PYTHONDONTWRITEBYTECODE: '1', PYTHONUNBUFFERED: '1' };

/** Package managers use what is installed, instead of waiting for a network that is not there. */
export const OFFLINE = { CARGO_NET_OFFLINE: 'true', GOPROXY: 'off', npm_config_offline: 'true', UV_OFFLINE: '1' };

export function allowedEnvironment({ env, passEnv }: SandboxSettings): Record<string, string> {
  const inherited = Object.entries(process.env).filter(([name]) => ALLOWED.has(name) || passEnv.includes(name));
  for (const name of passEnv.filter((name) => /KEY|TOKEN|SECRET|PASS/i.test(name))) keepSecret(process.env[name]);
  return { ...UNATTENDED, UV_NO_SYNC: '1', ...(Object.fromEntries(inherited) as Record<string, string>), ...env };
}
