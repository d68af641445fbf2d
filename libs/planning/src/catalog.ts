import {
  BUILTIN_JUDGE,
  builtinName,
  type Benchmark,
  type Mode,
  type Model,
  type ModeRequest,
  type WorkStage,
} from '@tutorgauge/domain';

/** What the names in a request may mean, for whoever is asking. Its methods throw an InputError on any other. */
export interface Catalog {
  productVersion: string;
  /** The student and judge that the operator has chosen. */
  defaults: { student?: string; judge?: string };
  player(name: string, benchmark: Benchmark, role: WorkStage): Model;
  mode(benchmark: Benchmark, asked?: ModeRequest): Mode;
  /** What a stored model's name means today. */
  current(model: Model): Model;
  /** The hosts that these models' text goes to. */
  hosts(models: Model[]): string[];
}

export function builtinNames({ task }: Benchmark, role: WorkStage): string[] {
  return role === 'judge' ? [BUILTIN_JUDGE] : (task.protocol?.builtins[role].map(builtinName) ?? []);
}
