import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** A network that misbehaves, between a test's processes and one of its servers. */
export interface FaultyProxy {
  /** The server's address, with the proxy's port. */
  url: string;
  /** The next request that holds this text reaches the server, and its connection breaks in place of the reply. */
  loseReply(text: string): Promise<void>;
  /** The same, but the connection stays open and carries nothing more. */
  silenceAfter(text: string): Promise<void>;
  /** No connection carries anything more, nor does a new one. */
  silenceAll(): void;
  close(): Promise<void>;
}

interface Trap {
  text: string;
  breaks: boolean;
  sprung(): void;
}

export async function startProxy(serverUrl: string): Promise<FaultyProxy> {
  const address = new URL(serverUrl);
  const target = { host: address.hostname, port: Number(address.port) };
  const traps = new Set<Trap>();
  const sockets = new Set<Socket>();
  let isSilent = false;

  const proxy = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const server = connect({ ...target, noDelay: true });
    let trap: Trap | undefined;
    client.on('data', (request: Buffer) => {
      if (isSilent || trap) return;
      trap = [...traps].find(({ text }) => request.includes(text));
      if (trap) traps.delete(trap);
      server.write(request);
    });
    server.on('data', (reply: Buffer) => {
      if (!isSilent && !trap) client.write(reply);
      if (trap?.breaks) for (const socket of [client, server]) socket.destroy();
      trap?.sprung();
    });
    const link = (socket: Socket, other: Socket): void => {
      sockets.add(socket);
      const passEnd = (): void => void (isSilent || (trap && !trap.breaks) || other.end());
      socket.on('error', passEnd).on('end', passEnd);
      socket.on('close', () => sockets.delete(socket));
    };
    link(client, server);
    link(server, client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  address.port = String((proxy.address() as AddressInfo).port);
  const set = (text: string, breaks: boolean): Promise<void> =>
    new Promise((sprung) => traps.add({ text, breaks, sprung }));
  return {
    url: address.href,
    loseReply: (text) => set(text, true),
    silenceAfter: (text) => set(text, false),
    silenceAll: () => void (isSilent = true),
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(proxy.close(), 'close');
    },
  };
}
