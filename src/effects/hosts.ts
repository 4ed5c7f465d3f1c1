const SCHEME = /^[a-z][a-z\d+.-]{0,30}:\/\//i;

export const isUrl = (text: string): boolean => SCHEME.test(text) && !/^(?:file|unix|sqlite\d?):/i.test(text);

/** The host of a URL, of `user@host:path` or of a bare `host:port`: in lower case, with no port. */
export function hostOf(address: string): string {
  // A substitution in the user's part may hold any character.
  const plain = address.replace(SCHEME, '').replace(/\$\([^()]{0,500}\)/g, '$_');
  const authority = plain.split(/[/?#\\]/, 1)[0]!;
  const place = authority.slice(authority.lastIndexOf('@') + 1);
  const host = place.startsWith('[') ? place.slice(1, place.indexOf(']')) : place.replace(/(?<!:):(?!:).*/s, '');
  return host.includes('$') ? host : host.toLowerCase().replace(/\.$/, '');
}

/** The host in an operand of scp, rsync or git, unless it is a local path. */
export function remoteHostOf(operand: string): string | undefined {
  if (isUrl(operand)) return hostOf(operand);
  const place = /^(?:[^/:\s@]+@)?(\[[^\]/]+\]|[^/:\s@]{2,}):(?!\/\/)/.exec(operand)?.[1];
  return place && hostOf(place);
}

export const isLoopback = (host: string): boolean =>
  /^(?:localhost|.*\.localhost|127(?:\.\d+){1,3}|0\.0\.0\.0|::1?)$/.test(host);
