import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

/**
 * A server's port lies idle before it starts and while it restarts. From 32768 up, the system could meanwhile give it to
 * any outgoing connection. So ports come from below that, and each of Jest's workers has a block of its own.
 */
const [FIRST, BLOCKS, BLOCK_SIZE] = [12_000, 8, 2500];
const block = FIRST + (Number(process.env['JEST_WORKER_ID'] ?? 0) % BLOCKS) * BLOCK_SIZE;
let next = randomInt(BLOCK_SIZE);

/** A loopback port on which nothing listens, for a server that cannot be given port 0. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = block + (next++ % BLOCK_SIZE);
    const server = createServer().listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
      await once(server.close(), 'close');
      return port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
}
