// @ts-check
// A program can print any markup. Only what is inert reaches the page.

const words = (/** @type {string} */ list) => new Set(list.split(/\s+/));

const ELEMENTS = words(`div p span pre samp code kbd var b i u s em strong small sub sup mark br hr blockquote
  h1 h2 h3 h4 h5 h6 ul ol li dl dt dd details summary figure figcaption img style
  table caption colgroup col thead tbody tfoot tr th td
  svg g defs title desc rect circle ellipse line polyline polygon path text tspan image
  clipPath mask marker pattern linearGradient radialGradient stop`);
const ADDRESSES = words("href src srcset");

/** @param {Attr} attribute */
function isHarmless({ localName, value }) {
  if (ADDRESSES.has(localName)) return value.startsWith("data:image/");
  return !localName.startsWith("on") && localName !== "name";
}

/** The nodes of `html`. They must not be turned into text and parsed again. @param {string} html */
export function harmless(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  // The fields of a form can hide its properties, so these are taken from the prototype.
  const { remove } = Element.prototype;
  for (const node of template.content.querySelectorAll("*")) {
    if (ELEMENTS.has(node.localName)) {
      [...node.attributes].filter((one) => !isHarmless(one)).forEach((one) => node.removeAttributeNode(one));
    } else {
      remove.call(node);
    }
  }
  return template.content;
}
