// Prisma, its driver adapter, Postgres, the socket and the file system each have their own way to say these things.
const DATABASE_AWAY_CODE =
  /^(P100[128]|P1017|P202[48]|P2037|08\w{3}|53300|57P0[123]|E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN))$/;
const DATABASE_AWAY_MESSAGE =
  /Connection terminated|is not queryable|timeout exceeded when trying to connect|Query read timeout|DatabaseNotReachable|ConnectionClosed|reach database server|Server has closed the connection|terminating connection|the database system is|embedded database has stopped/;
const DISK_FULL_CODE = /^(53100|ENOSPC|EDQUOT)$/;
const DISK_FULL_MESSAGE = /no space left on device|quota exceeded|Code: `53100`/i;

export function meansDatabaseAway(error: unknown): boolean {
  return matches(error, DATABASE_AWAY_CODE, DATABASE_AWAY_MESSAGE);
}

export function meansDiskFull(error: unknown): boolean {
  return matches(error, DISK_FULL_CODE, DISK_FULL_MESSAGE);
}

function matches(error: unknown, codes: RegExp, messages: RegExp): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { code, message, cause } = error as { code?: unknown; message?: unknown; cause?: unknown };
  return codes.test(String(code)) || messages.test(String(message)) || matches(cause, codes, messages);
}
