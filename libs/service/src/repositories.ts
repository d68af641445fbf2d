import { Module, type DynamicModule } from '@nestjs/common';
import { Database, Sealer } from '@tutorgauge/store';

type RepositoryClass = new (database: Database, sealer: Sealer) => object;

@Module({})
class RepositoryModule {}

const modules = new Map<RepositoryClass, DynamicModule>();

/**
 * The imports for a module that uses these repositories. Nest makes a module once however many others import it, so the
 * services of a process share one instance of each repository, with its batches and caches.
 */
export function repositories(...classes: RepositoryClass[]): DynamicModule[] {
  return classes.map((Repository) => {
    const useFactory = (database: Database, sealer: Sealer): object => new Repository(database, sealer);
    const providers = [{ provide: Repository, useFactory, inject: [Database, Sealer] }];
    if (!modules.has(Repository)) modules.set(Repository, { module: RepositoryModule, providers, exports: providers });
    return modules.get(Repository)!;
  });
}
