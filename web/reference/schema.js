/** A schema, shown as a list of fields or of alternatives. */

import { element } from "../common/dom.js";
import { markdown } from "./markdown.js";
import { nameOf, resolve } from "./openapi.js";

/** @import { Child } from "../common/dom.js" */
/** @import { OpenApi, Schema } from "./openapi.js" */

/** @param {string} name */
export function typeAnchor(name) {
  return `type-${name}`;
}

/**
 * @param {OpenApi} api
 * @param {Schema} schema
 * @param {{markRequired?: boolean}} options Every field of a reply is required, so there the mark is only noise.
 * @returns {HTMLElement}
 */
export function schemaView(api, schema, { markRequired = false } = {}) {
  const resolved = resolve(api, schema);
  const { properties = {}, required = [] } = resolved;
  const fields = Object.entries(properties).map(([name, field]) => {
    const mark = markRequired && required.includes(name) && element("span", { class: "badge" }, "required");
    return fieldView(api, name, field, mark);
  });
  const choices = alternatives(resolved).map((choice) => alternativeView(api, choice));
  if (fields.length + choices.length === 0) return element("p", { class: "type" }, ...typeOf(resolved));
  return element(
    "div",
    { class: "schema" },
    fields.length > 0 && element("dl", {}, ...fields),
    choices.length > 0 && element("p", { class: "muted" }, fields.length > 0 ? "And one of:" : "One of:"),
    ...choices,
  );
}

/** @param {Schema} schema */
function alternatives({ oneOf, anyOf }) {
  return oneOf ?? anyOf ?? [];
}

/**
 * @param {OpenApi} api
 * @param {string} name
 * @param {Schema} field
 * @param {Child} mark
 */
function fieldView(api, name, field, mark) {
  // An optional reference carries its description on one of its alternatives.
  const described = [field, ...alternatives(field)]
    .map((part) => resolve(api, part).description)
    .find(Boolean);
  const type = element("span", { class: "type" }, ...typeOf(field), limits(field));
  return element(
    "div",
    {},
    element("dt", {}, element("code", {}, name), type, mark),
    element("dd", {}, markdown(described), field.properties && schemaView(api, field)),
  );
}

/**
 * @param {OpenApi} api
 * @param {Schema} choice
 */
function alternativeView(api, choice) {
  const { description, properties = {} } = resolve(api, choice);
  const fields = Object.entries(properties);
  if (fields.length === 0) {
    return element(
      "div",
      { class: "choice" },
      element("span", { class: "type" }, ...typeOf(choice)),
      markdown(description),
    );
  }
  // The field that can have only one value is what tells this alternative from the others.
  const tag = fields
    .map(([name, field]) => ({ name, values: resolve(api, field).enum }))
    .find(({ values }) => values?.length === 1);
  const title = tag ? `"${tag.name}": ${JSON.stringify(tag.values?.[0])}` : nameOf(choice.$ref ?? "object");
  return element(
    "details",
    {},
    element("summary", {}, element("code", {}, title)),
    markdown(description),
    schemaView(api, choice),
  );
}

/**
 * A schema's type in a few words, with links to named types.
 * @param {Schema} schema
 * @returns {(string | Node)[]}
 */
export function typeOf(schema) {
  if (schema.$ref)
    return [element("a", { href: `#${typeAnchor(nameOf(schema.$ref))}` }, nameOf(schema.$ref))];
  if (schema.enum) return [schema.enum.map((value) => JSON.stringify(value)).join(" | ")];
  if (schema.allOf) return joined(schema.allOf.map(typeOf), " and ");
  if (alternatives(schema).length > 0) return joined(alternatives(schema).map(typeOf), " | ");
  const types = [schema.type ?? "any"].flat();
  return joined(
    types.map((type) => (type === "array" && schema.items ? ["[", ...typeOf(schema.items), "]"] : [type])),
    " | ",
  );
}

/**
 * @param {(string | Node)[][]} groups
 * @param {string} separator
 */
function joined(groups, separator) {
  return groups.flatMap((group, index) => (index === 0 ? group : [separator, ...group]));
}

/** @param {Schema} schema */
function limits({ minimum, maximum, default: preset }) {
  const range = maximum === undefined ? minimum && `from ${minimum}` : `${minimum ?? "up"} to ${maximum}`;
  const notes = [range, preset !== undefined && preset !== null && `default ${JSON.stringify(preset)}`];
  return notes.map((note) => (note ? `, ${note}` : "")).join("");
}
