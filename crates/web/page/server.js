// Requests to the server. A refusal is thrown as an error that holds its reason.

export class Unreachable extends Error {
  message = "cannot reach halfmove: is halfmove serve still running?";
}

const lost = (signal) => (error) => {
  throw signal?.aborted ? error : new Unreachable();
};

async function send(path, body, signal) {
  const request = { signal };
  if (body instanceof ArrayBuffer) Object.assign(request, { method: "POST", body });
  else if (body) {
    const headers = { "Content-Type": "application/json" };
    Object.assign(request, { method: "POST", headers, body: JSON.stringify(body) });
  }
  const response = await fetch(`api/${path}`, request).catch(lost(signal));
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function ask(path, body, signal) {
  return (await send(path, body, signal)).json();
}

/** The messages of a search, as they come. Aborting `signal` stops the search. */
export async function* follow(path, body, signal) {
  const reader = (await send(path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let partial = "";
  for (let chunk; !(chunk = await reader.read().catch(lost(signal))).done; ) {
    const lines = (partial + chunk.value).split("\n");
    partial = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (message.error) throw new Error(message.error);
      yield message;
    }
  }
}
