/* The players of a system and of its parts that have no scene, and the way between them. */
"use strict";

/** A passage is seen for this long, in the viewer's own time. */
const SECONDS_FOR_A_DOT = 0.8;
const MILLISECONDS_BETWEEN_CHARTS = 2000;

class PartPlayer extends Player {
    /** @param {Model} model @param {number} begin */
    constructor(model, begin) {
        super(model.film, begin);
        this.model = model;
    }

    allJams() {
        return this.model.jams();
    }

    /** A live run has brought new figures. */
    refresh() {}
}

class SystemPlayer extends PartPlayer {
    /** @param {Model} model @param {Diagram} diagram @param {number} begin */
    constructor(model, diagram, begin) {
        super(model, begin);
        this.excuse = diagram.note || "";
        this.blocks = new BlockDiagram(model, diagram);
        this.element.prepend(this.blocks.element);
        this.charted = { to: this.from, at: -Infinity };
    }

    /** @param {number} end @param {number} liveSpeed */
    extend(end, liveSpeed) {
        this.blocks.fit();
        super.extend(end, liveSpeed);
        if (this.to === this.charted.to) return;
        if (liveSpeed && performance.now() - this.charted.at < MILLISECONDS_BETWEEN_CHARTS) return;
        this.charted = { to: this.to, at: performance.now() };
        replaceContent(this.diagram, [holdingsCard(this.model, this.from, this.to)]);
    }

    draw() {
        this.blocks.draw(this.time, SECONDS_FOR_A_DOT * Number(this.speed.value));
    }

    refresh() {
        for (const box of this.blocks.boxes) box.refresh();
    }

    explanation() {
        /** @type {[string, string][]} */
        const keys = [
            ["Handed over", FLOW_COLOURS.passes],
            ["Waiting to be taken", FLOW_COLOURS.waits],
        ];
        if (this.jams().length) keys.push(["In a jam", FLOW_COLOURS.jam]);
        const advice = "Click a part to open it.";
        if (this.to === this.from) return { keys: [], notes: [this.excuse, advice] };
        return { keys, notes: [this.excuse, "Counts follow the clock; other figures are of the whole run.", advice] };
    }
}

/** A network stands still, while the system's clock goes on beneath it. */
class NetworkPlayer extends PartPlayer {
    /** @param {Model} model @param {number} begin */
    constructor(model, begin) {
        super(model, begin);
        this.picture = element("div", { class: "still" });
        this.element.prepend(this.picture);
        this.refresh();
    }

    refresh() {
        replaceContent(this.picture, this.model.networkCards());
    }

    explanation() {
        return { keys: [], notes: ["In, Inside and Out follow the clock; the graph is of the whole run."] };
    }
}

/** Where an open part lies, with links to the systems round it and to the parts beside it. */
class WayBack {
    /** @param {Model} part */
    constructor(part) {
        const outer = part.line.slice(0, -1);
        const links = outer.flatMap((system, at) => [
            element("a", { href: system.address, class: "back" }, [(at ? "" : "← ") + system.data.name]),
            "›",
        ]);
        const siblings = outer[outer.length - 1].parts;
        const tabs = (siblings.length > MOST_MINIATURES ? [part] : siblings).map((each) =>
            element("a", { href: each.address, class: "tab", "aria-current": String(each === part) }, [each.data.name]),
        );
        const { kind, file, unit } = part.data;
        const facts = [kind, file, unit && `times in units of ${unit}`];
        this.balance = new Balance(part);
        this.element = element("nav", {}, [
            ...links,
            ...tabs,
            element("span", { class: "note" }, [facts.filter(Boolean).join(" · ")]),
            this.balance.element,
        ]);
    }

    /** @param {number} time */
    draw(time) {
        this.balance.draw(time);
    }
}
