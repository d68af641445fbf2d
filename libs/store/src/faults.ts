type Coded = { code?: string; message?: string };

export function isDiskFull(error: unknown): boolean {
  const { code, message = '' } = Object(error) as Coded;
  // A spent quota comes as an I/O error.
  return code === '53100' || (code === '58030' && /quota exceeded/i.test(message));
}

/**
 * A lost or silent connection, a server that is starting, stopping, full or read-only, a deadlock, or a wait for a lock
 * that ran out. Unless the server itself gave the error, the statement may have taken effect.
 */
export function isTransient(error: unknown): boolean {
  const { code = '', message = '' } = Object(error) as Coded;
  return (
    isDiskFull(error) ||
    /^(08|57P0|53300|40P01|55P03|25P03|25006|ECONN|EPIPE|ETIMEDOUT|EAI_AGAIN|ENOTFOUND|EHOSTUNREACH)/.test(code) ||
    /Connection terminated|not queryable|timeout exceeded when trying to connect|runner already released/i.test(message)
  );
}
