/** Builds the API reference from the server's own OpenAPI document, so that the two cannot differ. */

import { send } from "../common/api.js";
import { byId, element, fill } from "../common/dom.js";
import { inline, markdown } from "./markdown.js";
import { examplesOf } from "./openapi.js";
import { badge, runner } from "./runner.js";
import { schemaView, typeAnchor, typeOf } from "./schema.js";

/** @import { Body, OpenApi, Operation, Schema } from "./openapi.js" */
/** @typedef {{method: string, path: string, anchor: string, operation: Operation}} Route */

/**
 * @param {OpenApi} api
 * @returns {Route[]}
 */
function routesOf({ paths }) {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => {
      return { method, path, anchor: method + path.replace(/\W/g, "-"), operation };
    }),
  );
}

/** @param {Route} route */
function signature({ method, path }) {
  return [element("span", { class: "method" }, method.toUpperCase()), " ", element("code", {}, path)];
}

/** @param {Body | undefined} body */
function jsonOf(body) {
  return Object.entries(body?.content ?? {}).find(([type]) => type.includes("json"))?.[1];
}

/**
 * @param {OpenApi} api
 * @param {Route} route
 */
function routeView(api, route) {
  const { summary = "", description, requestBody, responses } = route.operation;
  const request = jsonOf(requestBody);
  const text = element(
    "div",
    { class: "text" },
    element("p", { class: "lead" }, ...inline(summary)),
    markdown(description),
    request?.schema && element("h3", { class: "eyebrow" }, "Request"),
    markdown(requestBody?.description),
    request?.schema && schemaView(api, request.schema, { markRequired: true }),
    element("h3", { class: "eyebrow" }, "Replies"),
    ...Object.entries(responses).map(([status, response]) => responseView(api, status, response)),
  );
  return element(
    "section",
    { id: route.anchor, class: "card route" },
    element("h2", {}, ...signature(route)),
    text,
    runner(route.path, request ? examplesOf(api, request) : null),
  );
}

/**
 * @param {OpenApi} api
 * @param {string} status
 * @param {Body} response
 */
function responseView(api, status, response) {
  const schema = jsonOf(response)?.schema;
  const isSuccess = status.startsWith("2");
  const title = [badge(status, isSuccess), " ", ...inline(response.description ?? "")];
  if (isSuccess && schema?.$ref)
    return element("div", { class: "schema" }, element("p", {}, ...title), schemaView(api, schema));
  // Every error has the same fields, so a link to them is enough.
  return element(
    "p",
    {},
    ...title,
    " ",
    schema?.$ref && element("span", { class: "type" }, ...typeOf(schema)),
  );
}

/**
 * @param {OpenApi} api
 * @param {string} name
 * @param {Schema} schema
 */
function typeView(api, name, schema) {
  const title = element("h3", {}, element("code", {}, name));
  return element(
    "section",
    { id: typeAnchor(name), class: "card text" },
    title,
    markdown(schema.description),
    schemaView(api, schema),
  );
}

/** @param {OpenApi} api */
function show(api) {
  const routes = routesOf(api);
  byId("version", HTMLElement).textContent = `Version ${api.info.version}`;
  fill(
    byId("contents", HTMLElement),
    ...routes.map((route) => element("a", { href: `#${route.anchor}` }, ...signature(route))),
    element("a", { href: "#types" }, "Types"),
  );
  fill(
    byId("reference", HTMLElement),
    markdown(api.info.description),
    ...routes.map((route) => routeView(api, route)),
    element("h2", { id: "types" }, "Types"),
    ...Object.entries(api.components?.schemas ?? {}).map(([name, schema]) => typeView(api, name, schema)),
  );
  // The browser looked for the link's target before it existed.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

try {
  show(await (await send({ route: "docs/openapi.json" })).json());
} catch (error) {
  fill(
    byId("reference", HTMLElement),
    element("p", { role: "alert" }, `The reference could not be loaded: ${error}`),
  );
}
