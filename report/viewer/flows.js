/* The entities that have passed between the parts of a system, from the counters in the film of the whole. */
"use strict";

/** @typedef {[?number, ?string]} End the number of a part that has no parts, and one of its ports */
/** @typedef {{marks: Mark[], from: End, to: ?End}} Counter of those that wait, if it has no `to` */

const CLOCK_STEPS = [1, 5, 15, 60, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600, 24 * 3600, 240 * 3600];

/** @param {Model} model @returns {Counter[]} */
function countersOf(model) {
    return [...model.line[0].film.marks].map(([name, marks]) => {
        const ends = JSON.parse(name);
        return { marks, from: ends.slice(0, 2), to: ends.length > 2 ? ends.slice(2) : null };
    });
}

/** @param {Counter} counter @param {number} time */
function marksUpTo({ marks }, time) {
    return countUpTo(marks.length, (rank) => marks[rank].time, time);
}

/** @param {Counter[]} counters @param {number} time */
function totalAt(counters, time) {
    const values = counters.map((counter) => (counter.marks[marksUpTo(counter, time) - 1] || { value: 0 }).value);
    return values.reduce((a, b) => a + b, 0);
}

/**
 * The ports at which entities really leave or enter, for one end of a coupling of `system`. It follows the couplings
 * of other systems, inwards and outwards.
 * @param {Model} system
 * @param {Coupling} coupling
 * @param {"from" | "to"} side
 * @returns {End[]}
 */
function endsOf(system, coupling, side) {
    const [position, port] = coupling[side];
    const next = position < 0 ? system.parent : system.parts[position];
    if (!next) return [];
    if (!next.diagram) return [[Number(next.data.number), port]];
    const near = position < 0 ? next.parts.indexOf(system) : -1;
    const other = side === "from" ? "to" : "from";
    return next.diagram.couplings
        .filter((each) => each[other][0] === near && each[other][1] === port)
        .flatMap((each) => endsOf(next, each, side));
}

/**
 * With no ports, a coupling's end is open, and so is that of its counters.
 * @param {End} end
 * @param {End[]} ports
 */
function isAmong(end, ports) {
    return ports.length ? ports.some(([part, port]) => part === end[0] && port === end[1]) : end[0] === null;
}

/** @param {Model} system @param {Coupling} coupling @param {Counter[]} counters */
function flowThrough(system, coupling, counters) {
    const [from, to] = [endsOf(system, coupling, "from"), endsOf(system, coupling, "to")];
    const sent = counters.filter((counter) => isAmong(counter.from, from));
    return {
        passed: sent.filter((counter) => counter.to && isAmong(counter.to, to)),
        waiting: to.length ? sent.filter((counter) => !counter.to) : [],
    };
}

/**
 * Returns what gives a part's counts at a time. What arises or ends within it counts only among those inside.
 * @param {Model} part
 * @param {Counter[]} counters
 */
function balanceOf(part, counters) {
    const numbers = new Set(part.all().map((each) => each.data.number));
    const isWithin = (/** @type {?End} */ end) => end !== null && end[0] !== null && numbers.has(end[0]);
    const gains = counters.filter(({ from, to }) => isWithin(to) && !isWithin(from));
    const losses = counters.filter(({ from, to }) => to && isWithin(from) && !isWithin(to));
    const entries = gains.filter(({ to }) => to && to[1] !== null);
    const exits = losses.filter(({ from }) => from[1] !== null);
    return (/** @type {number} */ time) => [
        totalAt(entries, time),
        totalAt(gains, time) - totalAt(losses, time),
        totalAt(exits, time),
    ];
}

/**
 * Its ticks are at round times.
 * @param {number} from
 * @param {number} to
 */
function clockAxis(from, to) {
    const step = CLOCK_STEPS.find((each) => 10 * each >= to - from) || (to - from) / 10;
    const first = Math.ceil(from / step);
    const length = Math.floor(to / step) - first + 1;
    const ticks = Array.from({ length }, (_, at) => ({ value: (first + at) * step }));
    return axis("Time", {
        type: "linear",
        min: from,
        max: to,
        afterBuildTicks: (/** @type {any} */ scale) => (scale.ticks = ticks),
        ticks: { callback: (/** @type {number} */ value) => clockText(value) },
    });
}

/**
 * What the fullest parts of a system hold over time, one on top of another.
 * @param {Model} system
 * @param {number} from
 * @param {number} to
 */
function holdingsCard(system, from, to, steps = 400) {
    const counters = countersOf(system);
    const times = Array.from({ length: steps + 1 }, (_, at) => from + ((to - from) * at) / steps);
    const all = system.parts.map((part) => {
        const countsAt = balanceOf(part, counters);
        const data = times.map((x) => ({ x, y: countsAt(x)[1] }));
        return { label: part.data.name, data, most: Math.max(...data.map(({ y }) => y)) };
    });
    const fullest = [...all].sort((a, b) => b.most - a.most).slice(0, PALETTE.length);
    const datasets = all
        .filter((each) => fullest.includes(each))
        .map(({ label, data }, at) => ({
            label,
            data,
            fill: at ? "-1" : "origin",
            pointRadius: 0,
            borderWidth: 1,
            borderColor: PALETTE[at],
            backgroundColor: `${PALETTE[at]}70`,
        }));
    return chartCard(
        all.length > datasets.length ? `Inside the ${datasets.length} fullest parts` : "Inside each part",
        "line",
        { datasets },
        {
            scales: {
                x: clockAxis(from, to),
                y: axis("Entities", { stacked: true, beginAtZero: true, ticks: { precision: 0 } }),
            },
        },
    );
}

/** A part's counts, which follow the clock. */
class Balance {
    /** @param {Model} part */
    constructor(part) {
        this.part = part;
        this.counterCount = -1;
        this.countsAt = balanceOf(part, []);
        this.cells = [0, 1, 2].map(() => element("dd"));
        const rows = ["In", "Inside", "Out"].map((label, at) =>
            element("div", {}, [element("dt", {}, [label]), this.cells[at]]),
        );
        this.element = element("dl", { class: "balance" }, rows);
    }

    /** @param {number} time */
    draw(time) {
        const count = this.part.line[0].film.marks.size;
        if (count !== this.counterCount) this.countsAt = balanceOf(this.part, countersOf(this.part));
        this.counterCount = count;
        this.countsAt(time).forEach((value, at) => (this.cells[at].textContent = numberText(value)));
    }
}
