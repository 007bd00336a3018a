// Requests to the server, and waiting for the jobs that they start.

/** A refusal or failure, with a message fit to show. `status` is 0 if nothing answered. */
export class RequestError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may succeed in a moment. */
  get passing() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

const token = document.querySelector("meta[name=csrf-token]");
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function send(method, url, body, options) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const headers = { Accept: "application/json", "X-CSRFToken": token.content };
  if (isJson) headers["Content-Type"] = "application/json";
  let response;
  try {
    response = await fetch(url, { method, headers, body: isJson ? JSON.stringify(body) : body, ...options });
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new RequestError("The server cannot be reached. Check your connection.", 0);
  }
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  throw new RequestError(reply?.message ?? "The server did not answer properly.", response.status);
}

const user = document.querySelector("meta[name=user]")?.content;

/** Sends JSON or FormData, and gives the JSON reply. Throws RequestError. */
export async function request(method, url, body, options = {}) {
  try {
    return await send(method, url, body, options);
  } catch (error) {
    if (error.status !== 401) throw error;
    // The user may have signed in again in another tab, which changes the token.
    const session = await send("GET", "/session");
    if (String(session.user) !== user) throw error;
    token.content = session.token;
    return send(method, url, body, options);
  }
}

/** Repeats a request that is safe to repeat, while the server is briefly away. */
export async function persist(method, url, body) {
  for (let tries = 1; ; tries++) {
    try {
      return await request(method, url, body);
    } catch (error) {
      if (!error.passing || tries > 4) throw error;
      await pause(300 * tries);
    }
  }
}

/** Follows a job from the reply that started it, and gives its last reply. */
export async function follow(reply, onWait = () => {}) {
  while (!reply.done) {
    onWait(reply);
    await pause(reply.pause);
    reply = await persist("GET", reply.url);
  }
  if (reply.failure) throw new RequestError(reply.failure, 500);
  return reply;
}

/** What to tell someone who waits for a job. */
export function describeWait({ position, step, progress }) {
  if (position > 1) return `Waiting: number ${position} in the queue…`;
  return step ? `${step} (${Math.round(progress * 100)}%)…` : "Working…";
}
