import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface Received {
  url: string;
  headers: IncomingHttpHeaders;
  body: unknown;
}

export interface TutorServer {
  origin: string;
  requests: Received[];
  handle(request: Received, response: ServerResponse): unknown;
  close(): void;
}

/** A loopback server whose every byte a test decides. */
export async function startTutorServer(): Promise<TutorServer> {
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      const received = { url: request.url!, headers: request.headers, body };
      tutor.requests.push(received);
      return tutor.handle(received, response);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const tutor: TutorServer = {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [],
    handle: (_, response) => response.end('Why?'),
    close: () => server.close().closeAllConnections(),
  };
  return tutor;
}
