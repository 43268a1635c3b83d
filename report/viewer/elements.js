/* Builds the page's elements. Text only ever goes in as text. */
"use strict";

/** @typedef {{x: number, y: number}} Point */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function element(tag, attributes = {}, children = []) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    for (const child of children) made.append(child);
    return made;
}

/** @param {string} title @param {(Node | string)[]} children */
function card(title, children) {
    return element("section", { class: "card" }, title ? [element("h2", {}, [title]), ...children] : children);
}

/** @param {string} text */
function note(text) {
    return element("p", { class: "note" }, [text]);
}

/** @param {string} label @param {() => void} act @param {Record<string, string>} attributes */
function button(label, act, attributes = {}) {
    const made = element("button", attributes, [label]);
    made.addEventListener("click", act);
    return made;
}

/** @param {string[]} headings @param {boolean[]} numeric @param {string[][]} rows */
function table(headings, numeric, rows) {
    /** @param {"th" | "td"} tag @param {string[]} cells */
    const row = (tag, cells) =>
        element(
            "tr",
            {},
            cells.map((text, column) =>
                element(tag, { class: numeric[column] ? "numeric" : "", title: text }, [
                    text.replace(/(\S{40})\S{8,}/g, "$1…"),
                ]),
            ),
        );
    return element("table", {}, [row("th", headings), ...rows.map((cells) => row("td", cells))]);
}

/**
 * As h:mm:ss, with that many decimals.
 * @param {number} seconds
 */
function clockText(seconds, decimals = 0) {
    const scale = 10 ** decimals;
    const whole = Math.floor(seconds * scale + 1e-6) / scale;
    const minutes = String(Math.floor(whole / 60) % 60).padStart(2, "0");
    const rest = (whole % 60).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, "0");
    return `${Math.floor(whole / 3600)}:${minutes}:${rest}`;
}

/** @param {number} value */
function numberText(value) {
    return value.toLocaleString(
        "en-US",
        Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
    );
}

/**
 * From green through yellow to red.
 * @param {number} share
 */
function heatColour(share) {
    return `hsl(${Math.round(125 * (1 - Math.min(Math.max(share, 0), 1)))}, 62%, 50%)`;
}

const PALETTE = ["#1f6feb", "#e8871e", "#8957e5", "#12a594", "#d6409f", "#8a6d3b", "#4c9ed9", "#6b7a00"];

/**
 * Charts are destroyed, or Chart.js would keep them.
 * @param {Element} parent
 * @param {(Node | string)[]} children
 */
function replaceContent(parent, children) {
    const { Chart } = /** @type {any} */ (window);
    for (const canvas of Chart ? parent.querySelectorAll(".chart canvas") : []) Chart.getChart(canvas).destroy();
    parent.textContent = "";
    for (const child of children) parent.append(child);
}
