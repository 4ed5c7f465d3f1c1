/** The config's `boundary` section has this shape. */
export interface SandboxSettings {
  env: Record<string, string>;
  passEnv: string[];
  setup?: string;
  network: boolean;
  dependencies: string[];
  sandbox: 'auto' | 'required' | 'off';
  /** In seconds, for `setup`. */
  timeout: number;
}

export interface Isolation {
  /** For the report. */
  description: string;
  /** The code cannot read this process's environment or memory, nor the user's home folder. */
  hidesSecrets: boolean;
}

export interface Execution {
  /** Null if a signal ended the command. */
  status: number | null;
  timedOut: boolean;
  /** Standard output and standard error together, without terminal codes. Untrusted. */
  output: string;
}
