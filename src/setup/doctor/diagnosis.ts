export interface Diagnosis {
  /** `error`: the gate does not work. `warning`: it works, and is weaker than it could be. */
  level: 'ok' | 'note' | 'warning' | 'error';
  message: string;
  remedy?: string;
}

const at =
  (level: Diagnosis['level']) =>
  (message: string, remedy?: string): Diagnosis => ({ level, message, remedy });

export const [ok, note, warning, error] = [at('ok'), at('note'), at('warning'), at('error')];
