import { openAICompatible } from "thoughtgraph/models";
import { sort } from "./sort.js";

const chunk = { choices: [{ delta: { content: "[3, 5, 8]" }, finish_reason: "stop" }] };
const stream = `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`;
const fetch = async () => new Response(stream, { headers: { "content-type": "text/event-stream" } });

/** No request is sent: the adapter's `fetch` is the one above. */
export const sortByAdapter = () => sort(openAICompatible({ baseURL: "http://localhost/v1", model: "any", fetch }));
