/* The graph of a network: its nodes with their loads, its layers, and the traffic between them. */
"use strict";

/** @typedef {{name?: string, type?: string, layer?: string, count?: number, load?: ?number, mean_present?: ?number,
 *             in?: number, mean_length?: ?number,
 *             routes?: {to: string | number, count: number}[]}} NetworkNode */
/** @typedef {{from: string, to: string, curve?: [number, number][]}} Edge */
/** @typedef {{boxes: Record<string, [number, number]>, edges: Edge[], note?: string}} Arrangement */
/** @typedef {{nodes: Record<string, NetworkNode>, arranged: Arrangement, excuse?: string}} Network */

const NODE = { width: 132, height: 58 };

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function drawn(tag, attributes, children = []) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    for (const child of children) made.append(child);
    return made;
}

/** @param {string} key @param {NetworkNode} node @param {number[]} centre */
function nodeShape(key, node, [x, y]) {
    const name = node.name || key;
    const count = node.count === undefined ? node.in : node.count;
    const held = node.mean_present || node.mean_length;
    const hasLoad = typeof node.load === "number";
    const load = Math.min(Number(node.load), 1);
    const state = hasLoad ? `${Math.round(100 * load)}% busy` : held ? `holds ${numberText(held)}` : "";
    return drawn("g", { transform: `translate(${x - NODE.width / 2} ${-y - NODE.height / 2})`, class: "node" }, [
        drawn("title", {}, [node.type && name !== key ? `${key}: ${name}` : name]),
        drawn("rect", { ...NODE, rx: 7, fill: "#fff", stroke: "#8c99a7" }),
        ...(hasLoad
            ? [
                  drawn("rect", { x: 8, y: 50, width: NODE.width - 16, height: 4, rx: 2, fill: "#e6eaef" }),
                  drawn("rect", {
                      x: 8,
                      y: 50,
                      width: (NODE.width - 16) * load,
                      height: 4,
                      rx: 2,
                      fill: heatColour(load ** 2),
                  }),
              ]
            : []),
        drawn("text", { x: 8, y: 17, "font-weight": 600, fill: "#1b2733" }, [
            name.length > 16 ? `${name.slice(0, 15)}…` : name,
        ]),
        drawn("text", { x: 8, y: 31, "font-size": 11, fill: "#5d6b7a" }, [
            [node.type, count === undefined ? "" : numberText(count)].filter(Boolean).join(" · "),
        ]),
        drawn("text", { x: 8, y: 45, "font-size": 11, fill: "#5d6b7a" }, [state]),
    ]);
}

/** @param {Network} network */
function edgeShapes({ nodes, arranged }) {
    const counts = arranged.edges.map(
        ({ from, to }) => ((nodes[from].routes || []).find((route) => String(route.to) === to) || { count: 0 }).count,
    );
    const most = counts.reduce((a, b) => Math.max(a, b), 1);
    return arranged.edges.map(({ from, to, curve }, at) => {
        const [first, ...rest] = (curve || [arranged.boxes[from], arranged.boxes[to]]).map(([x, y]) => `${x} ${-y}`);
        return drawn(
            "path",
            {
                d: `M${first}${curve ? "C" : "L"}${rest.join(" ")}`,
                fill: "none",
                stroke: "#7d8a98",
                "stroke-width": 1 + 2.5 * Math.sqrt(counts[at] / most),
                "marker-end": "url(#arrow)",
            },
            [drawn("title", {}, [numberText(counts[at])])],
        );
    });
}

/** @param {number[][]} centres @param {number} margin */
function frameOf(centres, margin) {
    const { left, right, bottom, top } = boundsOf(
        [],
        [{ from: 0, to: 0, curve: /** @type {[number, number][]} */ (centres) }],
    );
    return {
        x: left - NODE.width / 2 - margin,
        y: -top - NODE.height / 2 - margin - 10,
        width: right - left + NODE.width + 2 * margin,
        height: top - bottom + NODE.height + 2 * margin + 10,
    };
}

/** @param {string} id @param {string} fill */
function arrowHead(id, fill) {
    return drawn(
        "marker",
        {
            id,
            viewBox: "0 0 10 10",
            refX: 9,
            refY: 5,
            markerWidth: 10,
            markerHeight: 10,
            markerUnits: "userSpaceOnUse",
            orient: "auto",
        },
        [drawn("path", { d: "M0 0L10 5L0 10z", fill })],
    );
}

/** @param {Network} network */
function networkPicture(network) {
    const { nodes, arranged } = network;
    const keys = Object.keys(nodes);
    const layers = [...new Set(keys.map((key) => nodes[key].layer || "").filter(Boolean))].flatMap((layer, at) => {
        const frame = frameOf(
            keys.filter((key) => nodes[key].layer === layer).map((key) => arranged.boxes[key]),
            7,
        );
        const colour = PALETTE[at % PALETTE.length];
        return [
            drawn("rect", { ...frame, rx: 10, fill: `${colour}14`, stroke: `${colour}60` }),
            drawn("text", { x: frame.x + 9, y: frame.y + 13, fill: colour, "font-weight": 600, "font-size": 11 }, [
                layer,
            ]),
        ];
    });
    const { x, y, width, height } = frameOf(
        [...Object.values(arranged.boxes), ...arranged.edges.flatMap((edge) => edge.curve || [])],
        14,
    );
    return drawn(
        "svg",
        {
            viewBox: `${x} ${y} ${width} ${height}`,
            style: `width: 100%; min-width: ${0.6 * width}px; max-width: ${1.15 * width}px`,
        },
        [
            arrowHead("arrow", "#5d6b7a"),
            ...layers,
            ...edgeShapes(network),
            ...keys.map((key) => nodeShape(key, nodes[key], arranged.boxes[key])),
        ],
    );
}

/** @param {Network} network */
function networkCard(network) {
    const excuse = network.arranged.note;
    const made = card("The network", [networkPicture(network), ...(excuse ? [note(excuse)] : [])]);
    made.classList.add("network");
    return made;
}

/** @param {Network} network */
function networkCards(network) {
    if (network.excuse) return [card("The network", [note(network.excuse)])];
    return Object.keys(network.nodes).length ? [networkCard(network)] : [];
}
