/** The codes and messages of an error and its causes, on one line. */
export function describeCauses(error: unknown, depth = 0): string {
  if (typeof error !== 'object' || error === null || depth > 4) return '';
  const { message, code, cause } = error as { message?: string; code?: string; cause?: unknown };
  return [code, message, describeCauses(cause, depth + 1)].filter(Boolean).join(': ');
}

const TRUST_AUTHORITY = "Set NODE_EXTRA_CA_CERTS to a PEM file that holds the authority's certificate";

/**
 * The remedy for a connection that failed at a certificate or a proxy, where "check the address" would mislead.
 * `causes` is from `describeCauses`, and `trust` says how this kind of connection is told of a private authority.
 */
export function findConnectionRemedy(causes: string, trust = TRUST_AUTHORITY): string | undefined {
  if (/SELF_SIGNED_CERT|UNABLE_TO_VERIFY_LEAF|UNABLE_TO_GET_ISSUER/.test(causes))
    return `Its certificate is signed by an authority that is not trusted here. ${trust}.`;
  if (causes.includes('CERT_ALTNAME_INVALID'))
    return 'Its certificate is for another host name. Use the name that the certificate gives.';
  if (/CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/.test(causes))
    return "Its certificate has expired or is not yet valid. Renew it, or correct this machine's clock.";
  if (/Proxy (response|Authentication)/.test(causes))
    return 'The request did not get through the proxy. Check HTTP_PROXY and HTTPS_PROXY, with the user and password, or list the host in NO_PROXY.';
  return undefined;
}
