/* A system as boxes and arrows, which follow the clock. */
"use strict";

/** @typedef {[number, string]} Port the position of a part, or -1 for the system, and a port's name */
/** @typedef {[number, number]} Spot in pixels, with y upwards */
/** @typedef {{from: Port, to: Port, at: Spot, before?: Spot[], after?: Spot[]}} Coupling */
/** @typedef {{boxes: Spot[], couplings: Coupling[], note?: string}} Diagram */

const PART_BOX = { width: 232, height: 236 };
const LABEL_BOX = { width: 84, height: 70 };
const FLOW_COLOURS = { free: "#7d8a98", passes: "#1f6feb", waits: "#d97b00", jam: "#d1242f" };
const MOST_MINIATURES = 16;
const MOST_DOTS = 6;

/** @param {Spot} centre @param {{width: number, height: number}} box */
function styleOfBox([x, y], { width, height }) {
    return `left: ${x - width / 2}px; top: ${-y - height / 2}px; width: ${width}px; height: ${height}px`;
}

/** @param {Diagram} diagram */
function frameOfDiagram({ boxes, couplings }, margin = 20) {
    /** @param {Spot} centre @param {{width: number, height: number}} box @returns {Spot[]} */
    const corners = ([x, y], box) => [-0.5, 0.5].map((side) => [x + side * box.width, y + side * box.height]);
    const curve = [
        ...boxes.flatMap((centre) => corners(centre, PART_BOX)),
        ...couplings.flatMap(({ at, before = [], after = [] }) => [...corners(at, LABEL_BOX), ...before, ...after]),
    ];
    const { left, right, bottom, top } = boundsOf([], [{ from: 0, to: 0, curve }]);
    return { x: left - margin, y: -top - margin, width: right - left + 2 * margin, height: top - bottom + 2 * margin };
}

/**
 * As an SVG path, which runs through the coupling's label.
 * @param {Diagram} diagram
 * @param {Coupling} coupling
 */
function pathOfCoupling({ boxes }, { from, to, at, before, after }) {
    /** @param {Spot[]} spots */
    const text = (spots) => spots.map(([x, y]) => `${x} ${-y}`).join(" ");
    /** @param {Port} port @param {number} side @returns {Spot[]} */
    const plain = ([part], side) => [
        part < 0
            ? [at[0] + (side * LABEL_BOX.width) / 2, at[1]]
            : [boxes[part][0] - (side * PART_BOX.width) / 2, boxes[part][1]],
    ];
    /** @param {Spot[]} spots */
    const along = ([first, ...rest]) => text([first]) + (rest.length ? `C${text(rest)}` : "");
    return `M${along(before || plain(from, -1))}Q${text([at])} ${along(after || plain(to, 1))}`;
}

/**
 * A system within a system, as plain boxes.
 * @param {Model} system
 * @param {Diagram} diagram
 */
function outlineOf(system, diagram) {
    const { x, y, width, height } = frameOfDiagram(diagram, 40);
    const lines = diagram.couplings.map((coupling) =>
        drawn("path", { d: pathOfCoupling(diagram, coupling), fill: "none", stroke: "#8c99a7", "stroke-width": 8 }),
    );
    const boxes = diagram.boxes.map(([left, up], at) =>
        drawn("g", { transform: `translate(${left - PART_BOX.width / 2} ${-up - PART_BOX.height / 2})` }, [
            drawn("rect", { ...PART_BOX, rx: 24, fill: "#fff", stroke: "#8c99a7", "stroke-width": 5 }),
            drawn("text", { x: "116", y: "134", "text-anchor": "middle", "font-size": 48, fill: "#33414f" }, [
                system.parts[at].data.name.replace(/^(.{7}).{2,}/u, "$1…"),
            ]),
        ]),
    );
    return drawn("svg", { viewBox: `${x} ${y} ${width} ${height}` }, [...lines, ...boxes]);
}

/**
 * The node with the highest load, as a figure.
 * @param {Network} network
 */
function busiestOf({ nodes }) {
    const loaded = Object.entries(nodes).filter(([, node]) => typeof node.load === "number");
    return loaded
        .sort(([, a], [, b]) => Number(b.load) - Number(a.load))
        .slice(0, 1)
        .map(([key, node]) => ["Busiest", `${node.name || key}, ${Math.round(100 * Number(node.load))}%`]);
}

/**
 * The gist of the first figures that fit. Plain counts come last, since the box has its own.
 * @param {Model} part
 */
function mainFiguresOf(part) {
    const rows = part
        .ownBlocks()
        .filter((block) => block[0] === FIGURES)
        .flatMap(rowsOf)
        .filter(([label, value]) => label.length <= 18 && /\d/.test(value))
        .map(([label, value]) => [label, value.replace(/(, | \().*/, "")]);
    const isCount = (/** @type {string[]} */ [, value]) => /^[\d,]+$/.test(value);
    const busiest = part.data.network ? busiestOf(part.data.network) : [];
    return [...busiest, ...rows.filter((row) => !isCount(row)), ...rows.filter(isCount)].slice(0, 2);
}

/**
 * A port that is the number of a node gets the node's name too.
 * @param {Model} system
 * @param {Port} port
 */
function captionOf(system, [part, port]) {
    const network = part < 0 ? undefined : system.parts[part].data.network;
    const node = network && /^\d+$/.test(port) && network.nodes[port];
    return node && node.type && node.name ? `${port} ${node.name}` : port;
}

class PartBox {
    /** @param {Model} part @param {Spot} centre @param {boolean} hasMiniature */
    constructor(part, centre, hasMiniature) {
        const { name, kind, file } = part.data;
        this.part = part;
        this.hasMiniature = hasMiniature;
        this.stage = hasMiniature && part.scene ? new Miniature(part.scene, part.film) : null;
        this.picture = element("div", { class: "miniature" }, this.stage ? [this.stage.element] : []);
        this.balance = new Balance(part);
        this.figures = element("dl", { class: "main" });
        this.element = element(
            "a",
            { class: "part", href: part.address, title: `${name}: ${file}`, style: styleOfBox(centre, PART_BOX) },
            [
                element("h2", {}, [element("b", {}, [name]), element("span", {}, [kind])]),
                this.picture,
                this.balance.element,
                this.figures,
            ],
        );
        this.refresh();
    }

    /** Shows what does not follow the clock. */
    refresh() {
        const { part } = this;
        const { network } = part.data;
        if (this.hasMiniature && network && Object.keys(network.nodes).length)
            replaceContent(this.picture, [networkPicture(network)]);
        else if (this.hasMiniature && part.diagram) replaceContent(this.picture, [outlineOf(part, part.diagram)]);
        else if (!this.stage) replaceContent(this.picture, [note(part.data.file || "")]);
        replaceContent(
            this.figures,
            mainFiguresOf(part).map(([label, value]) =>
                element("div", { title: `${label}: ${value}` }, [
                    element("dt", {}, [label]),
                    element("dd", {}, [value]),
                ]),
            ),
        );
    }

    /** @param {number} time */
    draw(time) {
        if (this.stage) this.stage.draw(time);
        this.balance.draw(time);
        this.element.classList.toggle("jammed", this.isJammedAt(time));
    }

    /** @param {number} time */
    isJammedAt(time) {
        return this.part.jams().some((jam) => jam.time <= time + 1e-6);
    }
}

class Arrow {
    /** @param {Model} system @param {Diagram} diagram @param {Coupling} coupling */
    constructor(system, diagram, coupling) {
        const [from, to] = [coupling.from, coupling.to].map(([part, port]) =>
            part < 0 ? port : `${system.parts[part].data.name}.${port}`,
        );
        this.coupling = coupling;
        this.flow = flowThrough(system, coupling, []);
        this.path = /** @type {SVGPathElement} */ (drawn("path", { d: pathOfCoupling(diagram, coupling) }));
        this.dots = drawn("g", { fill: FLOW_COLOURS.passes, stroke: "#fff" });
        this.count = element("b");
        this.waiting = element("em");
        const captions = [captionOf(system, coupling.from), `→ ${captionOf(system, coupling.to)}`];
        const ports = captions.map((text) => element("span", {}, [text]));
        this.label = element(
            "div",
            { class: "coupling", title: `${from} → ${to}`, style: styleOfBox(coupling.at, LABEL_BOX) },
            [element("span", {}, ports), this.count, this.waiting],
        );
    }

    /**
     * A dot runs along it for `span` seconds after each passage.
     * @param {number} time
     * @param {number} span
     * @param {boolean} isInJam
     */
    draw(time, span, isInJam) {
        const [passed, waiting] = [totalAt(this.flow.passed, time), totalAt(this.flow.waiting, time)];
        const state = waiting ? (isInJam ? "jam" : "waits") : "free";
        this.count.textContent = numberText(passed);
        this.waiting.textContent = waiting ? `${numberText(waiting)} waiting` : "";
        this.waiting.style.background = this.path.style.stroke = FLOW_COLOURS[state];
        this.path.setAttribute("marker-end", `url(#head-${state})`);
        const shares = this.flow.passed.flatMap((counter) => {
            const [first, end] = [marksUpTo(counter, time - span), marksUpTo(counter, time)];
            return counter.marks.slice(Math.max(first, end - MOST_DOTS), end).map((mark) => (time - mark.time) / span);
        });
        const dots = shares.slice(0, state === "jam" ? 0 : MOST_DOTS).map((share) => {
            const { x, y } = this.path.getPointAtLength(share * this.path.getTotalLength());
            return drawn("circle", { cx: x, cy: y, r: 5 });
        });
        replaceContent(this.dots, dots);
    }
}

class BlockDiagram {
    /** @param {Model} system @param {Diagram} diagram */
    constructor(system, diagram) {
        this.system = system;
        this.counterCount = -1;
        this.boxes = system.parts.map(
            (part, at) => new PartBox(part, diagram.boxes[at], system.parts.length <= MOST_MINIATURES),
        );
        this.arrows = diagram.couplings.map((coupling) => new Arrow(system, diagram, coupling));
        const lines = drawn("svg", { class: "arrows" }, [
            ...Object.entries(FLOW_COLOURS).map(([state, colour]) => arrowHead(`head-${state}`, colour)),
            ...this.arrows.flatMap((arrow) => [arrow.path, arrow.dots]),
        ]);
        this.frame = frameOfDiagram(diagram);
        this.sheet = element("div", { class: "sheet" }, [
            lines,
            ...this.arrows.map((arrow) => arrow.label),
            ...this.boxes.map((box) => box.element),
        ]);
        this.room = element("div", {}, [this.sheet]);
        this.element = element("div", { class: "blocks" }, [this.room]);
        const { ResizeObserver } = /** @type {any} */ (window);
        new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.element);
    }

    /** One that would be too small to read scrolls instead. */
    fit() {
        const { x, y, width, height } = this.frame;
        const scale = Math.min(Math.max(this.element.clientWidth / width, 0.6), 1.15);
        this.sheet.style.transform = `scale(${scale}) translate(${-x}px, ${-y}px)`;
        this.room.style.width = `${Math.floor(scale * width)}px`;
        this.room.style.height = `${Math.floor(scale * height)}px`;
    }

    /** @param {number} time @param {number} span for which a passage is seen */
    draw(time, span) {
        const count = this.system.line[0].film.marks.size;
        const counters = count === this.counterCount ? null : countersOf(this.system);
        this.counterCount = count;
        for (const box of this.boxes) box.draw(time);
        for (const arrow of this.arrows) {
            const ends = [arrow.coupling.from, arrow.coupling.to].map(([part]) => this.boxes[part]);
            if (counters) arrow.flow = flowThrough(this.system, arrow.coupling, counters);
            arrow.draw(
                time,
                span,
                ends.some(Boolean) && ends.every((box) => !box || box.isJammedAt(time)),
            );
        }
    }
}
