import { Injectable } from '@nestjs/common';
import { loadNameModel } from '@tutorgauge/deid';
import type { NameModel } from '@tutorgauge/domain';
import { Worker } from '@tutorgauge/service';

/** Holds one copy of the operator's name model for all jobs. */
@Injectable()
export class NameModelService {
  private readonly loaded = new Map<string, Promise<NameModel>>();

  constructor(private readonly worker: Worker) {}

  async load(source: string | undefined): Promise<NameModel | undefined> {
    if (source === undefined) return undefined;
    const loading = this.loaded.get(source) ?? loadNameModel(source);
    this.loaded.set(source, loading);
    const model = await loading.catch((error: unknown) => {
      this.loaded.delete(source);
      throw error;
    });
    return {
      name: model.name,
      // One long lesson can take the model longer than the grace period.
      find: (text) => {
        this.worker.stopping.throwIfAborted();
        return model.find(text);
      },
    };
  }
}
