// The ways to the server: the Dash callback for committed changes, and plain routes for the rest.
"use strict";
{
  const TIMEOUT_MS = 15000;
  let [tickets, pending] = [0, null];

  // Dash tells nobody when a callback's request fails, but the browser's own record of it does.
  new PerformanceObserver((list) => {
    for (const { name, responseStatus, startTime } of list.getEntries()) {
      const failed = responseStatus === 0 || responseStatus >= 400;
      if (failed && name.includes("_dash-update-component") && startTime >= pending?.sent) pending.fail();
    }
  }).observe({ type: "resource" });

  LD.server = {
    // Resolves to the response, even a 4xx, whose JSON gives the reason as `error`.
    async post(route, body, type = "application/json") {
      const options = { method: "POST", body, headers: { "Content-Type": type } };
      const response = await fetch(LD.config.root + route, {
        ...options,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (response.status >= 500) throw new Error(`The server answered ${response.status}.`);
      return response;
    },

    // Each resolves to null once the user has been told why not.
    async checked(request) {
      try {
        const response = await request;
        if (response.ok) return response;
        LD.messages.notice((await response.json()).error);
      } catch {
        LD.messages.notice("The server failed or is not answering. Your points are kept; try again.");
      }
      return null;
    },
    json: async (request) => (await LD.server.checked(request))?.json() ?? null,

    route: async (request) => (await LD.server.post("api/render", JSON.stringify(request))).json(),

    callback(request) {
      return new Promise((resolve, reject) => {
        const fail = () => reject(new Error("The server did not answer."));
        pending = {
          ticket: ++tickets,
          sent: performance.now(),
          resolve,
          fail,
          timer: setTimeout(fail, TIMEOUT_MS),
        };
        window.dash_clientside.set_props("request", {
          data: { ticket: tickets, body: JSON.stringify(request) },
        });
      });
    },

    receive(reply) {
      if (!reply || reply.ticket !== pending?.ticket) return;
      clearTimeout(pending.timer);
      pending.resolve(JSON.parse(reply.body));
      pending = null;
    },
  };
}
