// The transport to a server: the Dash callback for finished changes, and plain routes for the rest.
/** @import { RenderRequest, Ticketed } from "#wire" */
/** @import { Answer, Body } from "#edit/state/python.js" */
import { fetchWhileItFlows } from "#edit/app/fetching.js";
import { sleep } from "#show/values.js";

const PAUSES_BEFORE_PROBES_MS = [500, 1000, 1500, 2000];

/**
 * @param {string} root The address that the routes are under.
 * @param {(request: Ticketed) => void} setOffCallback Its reply is to be given to `receive`.
 */
export function createServer(root, setOffCallback) {
  let tickets = 0;
  /** @type {{ ticket: number, resolve: (answer: Answer) => void } | null} */
  let awaited = null;

  /**
   * @param {string} path
   * @param {Body} body
   * @param {Record<string, string>} [options]
   */
  function call(path, body, options) {
    const query = options ? `?${new URLSearchParams(options)}` : "";
    return fetchWhileItFlows(`${root}api/${path}${query}`, body);
  }

  /**
   * Dash tells nobody when a callback's request fails. So while a reply is late, ask whether the
   * server is there. If it always is, the request may have been lost: repeat it by the route.
   * @param {RenderRequest} request
   * @param {number} ticket
   * @param {Promise<Answer>} reply
   */
  async function standBy(request, ticket, reply) {
    for (const pause of PAUSES_BEFORE_PROBES_MS) {
      await sleep(pause);
      if (awaited?.ticket !== ticket) return reply;
      await fetchWhileItFlows(`${root}health`, null);
    }
    return awaited?.ticket === ticket ? call("render", request) : reply;
  }

  /** @param {RenderRequest} request */
  function commit(request) {
    const ticket = ++tickets;
    // The first only opens the page, and would wait while Dash finishes its own start.
    if (ticket === 1) return call("render", request, { refusal: "reply" });
    /** @type {Promise<Answer>} */
    const reply = new Promise((resolve) => (awaited = { ticket, resolve }));
    setOffCallback({ ticket, body: JSON.stringify(request) });
    return Promise.race([reply, standBy(request, ticket, reply)]);
  }

  /** @param {Ticketed | undefined} reply */
  function receive(reply) {
    if (!reply || reply.ticket !== awaited?.ticket) return;
    awaited.resolve({ refused: false, chunks: [new TextEncoder().encode(reply.body)] });
    awaited = null;
  }

  return { name: "The server", call, commit, receive };
}
