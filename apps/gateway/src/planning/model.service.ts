import { Injectable } from '@nestjs/common';
import { Bus } from '@tutorgauge/bus';
import { Config } from '@tutorgauge/config';
import {
  builtinName,
  InputError,
  isBuiltinName,
  UnavailableError,
  type Benchmark,
  type Mode,
  type Model,
  type ModelCheck,
  type ModeRequest,
  type VarValues,
  type WorkStage,
} from '@tutorgauge/domain';
import { bindVars, findAddress, resolveModel } from '@tutorgauge/models';
import { builtinNames, type Catalog } from '@tutorgauge/planning';
import { requirePrice } from '@tutorgauge/runtime';
import { VERSION } from '@tutorgauge/service';
import type { Principal } from '../access/auth.service';

/** Models, by the service that would call them. */
export type ModelsByService = Partial<Record<'replay' | 'student' | 'judge' | 'ingestion', Model[]>>;

export function listHosts(models: Model[]): string[] {
  const sessions = models.flatMap((model) => (model.session ? { ...model, url: model.session.url } : []));
  const addresses = [...models, ...sessions].flatMap((model) => findAddress(model) ?? []);
  return [...new Set(addresses.map((address) => new URL(address).host))].sort();
}

/** A prompt that another editor or checkout has saved is the same prompt, and must not be paid for again. */
function tidied({ name, prompt }: Mode): Mode {
  return { name, prompt: prompt.replace(/\r\n?/g, '\n').normalize().trim() };
}

/** Turns the names in a request into what the operator has allowed them to mean. */
@Injectable()
export class ModelService {
  constructor(
    private readonly config: Config,
    private readonly bus: Bus,
  ) {}

  /** What names mean for this principal, as planning asks for it. */
  catalog(principal: Principal, vars?: VarValues): Catalog {
    return {
      productVersion: VERSION,
      defaults: { student: this.config.student, judge: this.config.judge },
      player: (name, benchmark, role) => bindVars(this.player(principal, name, benchmark, role), vars),
      mode: (benchmark, asked) => this.mode(benchmark, asked),
      current: (model) => this.current(principal, model),
      hosts: listHosts,
    };
  }

  /** A stored run's values must still match the operator's patterns. */
  private current(principal: Principal, stored: Model): Model {
    if (!Object.hasOwn(this.config.models, stored.name) && this.allowsAny(principal)) return stored;
    const model = this.resolve(principal, stored.name);
    const { var_values = {} } = stored;
    return Object.keys(model.vars ?? {}).every((name) => name in var_values) ? bindVars(model, var_values) : stored;
  }

  configuredFor({ project, operator }: Principal): string[] {
    return Object.entries(this.config.models).flatMap(([name, { projects }]) =>
      operator || (projects?.includes(project.name) ?? true) ? name : [],
    );
  }

  allowsAny({ operator }: Principal): boolean {
    return operator || Object.keys(this.config.models).length === 0;
  }

  resolve(principal: Principal, name: string): Model {
    const offered = this.configuredFor(principal);
    const isBuiltIn = isBuiltinName(name) && !Object.hasOwn(this.config.models, name);
    if (isBuiltIn || offered.includes(name) || this.allowsAny(principal)) return resolveModel(name, this.config.models);
    throw new InputError(
      `This server offers your project no model "${name}". It offers ${[...offered, 'the built-in parts'].join(', ')}.`,
    );
  }

  /** A model that can play this part in this benchmark. */
  player(principal: Principal, name: string, benchmark: Benchmark, role: WorkStage): Model {
    const model = this.resolve(principal, name);
    const builtIn = builtinNames(benchmark, role);
    if (model.provider === 'builtin' && !builtIn.includes(builtinName(model.id))) {
      throw new InputError(
        `${name} cannot be the ${role} of the ${benchmark.name} benchmark. Use a model, or one of: ${builtIn.join(', ')}.`,
      );
    }
    if (model.provider === 'url' && role !== 'tutor')
      throw new InputError(`${name} is a tutor at a url, and cannot be the ${role}.`);
    return model;
  }

  languageModel(principal: Principal, name: string, task: string): Model {
    const model = this.resolve(principal, name);
    if (model.provider !== 'builtin' && model.provider !== 'url') return model;
    throw new InputError(`--${task} needs a language model, such as openai/gpt-5.5, and ${name} is not one.`);
  }

  listModes({ task }: Benchmark): Record<string, string> {
    return { ...task.protocol?.modes, ...this.config.modes };
  }

  mode(benchmark: Benchmark, asked?: ModeRequest): Mode {
    if (typeof asked === 'object') return tidied(asked);
    const modes = new Map(Object.entries(this.listModes(benchmark)));
    const name = asked ?? [...modes.keys()][0]!;
    const prompt = modes.get(name);
    if (prompt !== undefined)
      return Object.hasOwn(this.config.modes, name) ? tidied({ name, prompt }) : { name, prompt };
    throw new InputError(
      `There is no mode "${name}". Choose from ${[...modes.keys()].join(', ')}, or give your own as NAME=prompt.md.`,
    );
  }

  /** Has the first service that holds the model's key make one call to it. */
  async check({ project }: Principal, model: Model): Promise<ModelCheck> {
    const services = model.url ? (['replay'] as const) : (['replay', 'judge', 'student', 'ingestion'] as const);
    let refusal: Error | undefined;
    for (const service of services) {
      const keys = await this.bus.ask(`${service}.keys`, { models: [model] }).catch((error: unknown) => {
        if (!(error instanceof UnavailableError)) throw error;
        refusal ??= error;
      });
      if (keys?.problems.length === 0) {
        const capped = project.monthly_cap_usd !== null;
        return this.bus.ask(`${service}.check`, { project_id: project.id, model, capped });
      }
      if (keys) refusal = new InputError(keys.problems.join('\n'));
    }
    throw refusal!;
  }

  /** Refuses, before any call, what would stop at the first one. */
  async requireCallable(needs: ModelsByService, bounded: boolean): Promise<void> {
    const asked = Object.entries(needs).map(async ([service, all]) => {
      const models = all.filter(({ provider }) => provider !== 'builtin');
      if (bounded) models.forEach(requirePrice);
      if (models.length === 0) return [];
      try {
        return (await this.bus.ask(`${service as keyof ModelsByService}.keys`, { models })).problems;
      } catch (error) {
        // A service may be scaled to nothing until it has work. It then pauses the run if a key is missing.
        if (error instanceof UnavailableError) return [];
        throw error;
      }
    });
    const problems = new Set((await Promise.all(asked)).flat());
    if (problems.size > 0) throw new InputError([...problems].join('\n'));
  }
}
