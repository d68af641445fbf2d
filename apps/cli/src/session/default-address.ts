/** Where `tutorgauge serve` listens unless told otherwise. */
export const GATEWAY_PORT = 8420;
export const DEFAULT_URL = `http://127.0.0.1:${GATEWAY_PORT}`;
