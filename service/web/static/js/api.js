// The REST API. The browser signs each call with a cookie that scripts cannot read.

export class Problem extends Error {
  /** A status of 0 means that no reply came. `errors` lists the fields at fault, as {loc, msg}. */
  constructor(status, detail, errors = []) {
    super(detail);
    this.status = status;
    this.errors = errors;
  }

  /** Whether the same call may well succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

const NO_NETWORK = "The server cannot be reached. Check your connection, and try again.";
const WAIT_MS = 20_000;

/** Options for a call that the device can do without for now, and for one that moves a whole bank. */
export const [SHORT_WAIT, LONG_WAIT] = [{ waitMs: 8000 }, { waitMs: 900_000 }];

/** path`/banks/${slug}` keeps each value within its own segment. */
export const path = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

/** The address of a call. Parameters that are null or empty are left out, and a list is repeated. */
export function address(to, query = {}) {
  const given = Object.entries(query)
    .flatMap(([name, values]) => [values].flat().map((value) => [name, value]))
    .filter(([, value]) => value != null && value !== "");
  return `api/v1${to}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** The reply, or a `Problem`. `body` is sent as JSON unless it is a file or a form. */
export async function send(method, to, { body, query, signal, waitMs = WAIT_MS } = {}) {
  if (!navigator.onLine) throw new Problem(0, NO_NETWORK);
  const asJson = body !== undefined && !(body instanceof Blob || body instanceof FormData);
  let reply;
  try {
    reply = await fetch(address(to, query), {
      method,
      body: asJson ? JSON.stringify(body) : body,
      headers: asJson ? { "Content-Type": "application/json" } : {},
      signal: AbortSignal.any([AbortSignal.timeout(waitMs), signal].filter(Boolean)),
    });
  } catch (error) {
    throw signal?.aborted ? error : new Problem(0, NO_NETWORK);
  }
  if (reply.ok) return reply;
  // A wrong password is a 401 too.
  if (reply.status === 401 && to !== "/tokens/cookie") {
    dispatchEvent(new Event("signinexpired"));
    throw new Problem(401, "Your sign-in had ended. Sign in, and try again.");
  }
  // A proxy's own errors come in any shape.
  const problem = await reply.json().catch(() => null);
  const detail = String(problem?.detail ?? `The server answered ${reply.status}. Try again soon.`);
  throw new Problem(reply.status, detail.replaceAll(/\b(body|query)(\.|: )/g, ""), problem?.errors);
}

async function call(method, to, options) {
  const reply = await send(method, to, options);
  if (reply.status === 204) return null;
  return reply.json().catch(() => Promise.reject(new Problem(0, NO_NETWORK)));
}

export const api = {
  get: (to, query, options) => call("GET", to, { query, ...options }),
  post: (to, body, options) => call("POST", to, { body, ...options }),
  put: (to, body, options) => call("PUT", to, { body, ...options }),
  patch: (to, body, options) => call("PATCH", to, { body, ...options }),
  delete: (to, body, options) => call("DELETE", to, { body, ...options }),

  /** Every item of a list. */
  async list(to, query) {
    const items = [];
    let cursor;
    do {
      const page = await api.get(to, { limit: 1000, ...query, cursor });
      items.push(...page.items);
      cursor = page.next_cursor;
    } while (cursor);
    return items;
  },
};

/**
 * Replies can come out of order. `ifLatest(request, use)` passes the request's result to `use`, or throws its error,
 * unless it has been given a newer one meanwhile. A value in place of a request overtakes those under way.
 */
export function latestWins() {
  let latest;
  return async function ifLatest(request, use) {
    latest = request;
    await Promise.allSettled([request]);
    if (request === latest) use(await request);
  };
}
