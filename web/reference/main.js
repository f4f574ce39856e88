/** Shows the server's OpenAPI document in Swagger UI. */

/** @type {(options: Record<string, unknown>) => unknown} */
const showReference = Reflect.get(globalThis, "SwaggerUIBundle");

const spec = await (await fetch("docs/openapi.json")).json();
// The page may be served under a path prefix.
spec.servers = [{ url: new URL(".", document.baseURI).href.slice(0, -1) }];

showReference({ spec, dom_id: "#reference", deepLinking: true, tryItOutEnabled: true, validatorUrl: null });

export {};
