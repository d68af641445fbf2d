import { Database } from '../database';

let database;

beforeAll(async () => {
  database = await Database.open({});
  await database.prepare();
});
afterAll(() => database.close());

test('every table has an entity with the same columns, types and nullability', async () => {
  const { driver, entityMetadatas } = database.source;
  const declared = entityMetadatas.flatMap(({ tableName, columns }) =>
    columns.map((column) => {
      const type = column.isArray ? 'ARRAY' : driver.normalizeType(column);
      return `${tableName}.${column.databaseName} ${type} ${column.isNullable ? 'YES' : 'NO'}`;
    }),
  );
  const migrated = await database.query(
    `SELECT table_name || '.' || column_name || ' ' || data_type || ' ' || is_nullable AS line
     FROM information_schema.columns WHERE table_schema = 'public' AND table_name <> 'migrations'`,
  );
  expect(declared).toContain('run.budget_usd double precision YES');
  expect(declared.sort()).toEqual(migrated.map(({ line }) => line).sort());
});

test('TypeORM finds no default, key or index in which entities and migrations differ', async () => {
  const { upQueries } = await database.source.driver.createSchemaBuilder().log();
  expect(upQueries.map(({ query }) => query)).toEqual([]);
});
