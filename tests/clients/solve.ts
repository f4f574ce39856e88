/** Calls a server, whose address is the argument, through the types that openapi-typescript generates. */

import createClient from "openapi-fetch";
import type { paths } from "./generated/api.js";

declare const process: { argv: string[] };

// Without the media types, a reply might also be text or a picture.
const client = createClient<paths, "application/json" | "application/problem+json">({
  baseUrl: process.argv[2],
});
const { data } = await client.POST("/solve", { body: { start: "ABC/.DE/FGH", goal: "***/***/HGF" } });
if (data?.status !== "solved") throw new Error(`Not solved: ${JSON.stringify(data)}`);
console.log(data.length, data.boards?.at(-1)?.at(-1)?.join(""));
