import { parse, protocol, types, type messages, type PGlite, type Results } from '@electric-sql/pglite';
import { LRUCache } from 'lru-cache';

const { serialize } = protocol;

const MAX_STATEMENTS = 32;
/** A longer one lists its rows or ids, so it is seldom repeated, and its plan is large. */
const LONGEST_SQL = 5000;
/** A plan suits the size that its tables had when it was made, and PGlite does not notice that they grow. */
const LIFETIME_MS = 2000;

interface Statement {
  name: string;
  parameterTypes: number[];
}

/** Runs queries as prepared statements. PGlite's `query` parses and plans each anew, which nearly doubles a short one. */
export class Statements {
  private readonly prepared = new LRUCache<string, Statement>({
    max: MAX_STATEMENTS,
    ttl: LIFETIME_MS,
    // Otherwise the cache keeps time by a timer, and none fires during a transaction.
    ttlResolution: 0,
    dispose: ({ name }) => this.unused.push(name),
  });
  private readonly unused: string[] = [];
  private count = 0;

  constructor(private readonly database: PGlite) {}

  query(sql: string, parameters: unknown[] = []): Promise<Results<unknown>> {
    const { database } = this;
    // Only PGlite's own `query` refuses once the database is closed.
    if (parameters.length === 0 || sql.length > LONGEST_SQL || !database.ready) return database.query(sql, parameters);
    return database.runExclusive(async () => {
      const { name, parameterTypes } = this.prepared.get(sql) ?? (await this.prepare(sql));
      const values = parameters.map((value, at) => this.encode(value, parameterTypes[at]!));
      const replies = await this.send(
        serialize.bind({ statement: name, values }),
        serialize.describe({ type: 'P' }),
        serialize.execute({}),
      );
      return parse.parseResults(replies, database.parsers)[0]!;
    });
  }

  private encode(value: unknown, type: number): string | Uint8Array | null {
    if (value === null || value === undefined) return null;
    const text = (this.database.serializers[type] ?? String)(value);
    // Text is the same in the binary format, and PGlite would count a string's bytes one at a time.
    return type === types.TEXT ? Buffer.from(text) : text;
  }

  private async prepare(sql: string): Promise<Statement> {
    const name = `statement_${++this.count}`;
    const replies = await this.send(
      ...this.unused.splice(0).map((unused) => serialize.close({ type: 'S', name: unused })),
      serialize.parse({ name, text: sql }),
      serialize.describe({ type: 'S', name }),
    );
    const statement = { name, parameterTypes: parse.parseDescribeStatementResults(replies) };
    this.prepared.set(sql, statement);
    return statement;
  }

  /** The last message commits, or clears an error, so it is always sent. */
  private async send(...requests: Uint8Array[]): Promise<messages.BackendMessage[]> {
    const replies: messages.BackendMessage[][] = [];
    try {
      for (const request of requests)
        replies.push(await this.database.execProtocolStream(request, { syncToFs: false }));
    } finally {
      replies.push(await this.database.execProtocolStream(serialize.sync()));
    }
    return replies.flat();
  }
}
