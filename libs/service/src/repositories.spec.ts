import { NestFactory } from '@nestjs/core';
import { Database, ItemRepository, RunRepository, Sealer } from '@tutorgauge/store';
import { repositories } from './repositories';

/** A service's module, which hands the repository that it is given to `use`. */
const service = (listed, wanted, use) => ({
  module: class ServiceModule {},
  imports: repositories(...listed),
  providers: [{ provide: 'user', useFactory: use, inject: [wanted] }],
});

function start(...imports) {
  const providers = [Database, Sealer].map((provide) => ({ provide, useValue: {} }));
  const root = { module: class Root {}, global: true, imports, providers, exports: providers };
  return NestFactory.createApplicationContext(root, { logger: false, abortOnError: false });
}

test('the services of a process share one instance of a repository', async () => {
  const given = [];
  const use = (items) => given.push(items);
  await start(
    service([ItemRepository], ItemRepository, use),
    service([RunRepository, ItemRepository], ItemRepository, use),
  );
  expect(given[0]).toBeInstanceOf(ItemRepository);
  expect(given[1]).toBe(given[0]);
});

test('a service cannot use a repository that only another one lists', async () => {
  const services = [RunRepository, ItemRepository].map((listed) => service([listed], RunRepository, () => null));
  await expect(start(...services)).rejects.toThrow(/can't resolve dependencies.*RunRepository/s);
});
