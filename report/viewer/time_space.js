/* The time-space diagram of a route: every vehicle on it, and its signals. */
"use strict";

const DIAGRAM_SECONDS = 300;

/**
 * All lanes of a road have one key, and so have all crossings between two roads.
 * @param {Place[]} places
 * @param {Place} place
 */
function stretchOf(places, place) {
    return place.joins ? place.joins.map((lane) => places[lane].road).join(" ") : String(place.road);
}

/**
 * The places that a vehicle has driven, one for each stretch.
 * @param {Film} film
 * @param {Subject} subject
 */
function routeOf(film, subject) {
    const driven = subject.pieces.map((piece) => film.places[film.pieces.columns.place[piece]]).filter(Boolean);
    return [...new Map(driven.map((place) => [stretchOf(film.places, place), place])).values()];
}

/**
 * The vehicle, of a sample, whose route has the most signals and traffic.
 * @param {Film} film
 */
function typicalVehicle(film) {
    /** @type {Map<string, {subject: Subject, worth: number}>} */
    const routes = new Map();
    const step = Math.ceil(film.subjects.length / 500);
    for (const subject of film.subjects.filter((_, at) => at % step === 0)) {
        const route = routeOf(film, subject);
        const key = route.map((place) => stretchOf(film.places, place)).join();
        const known = routes.get(key) || { subject, worth: 0 };
        known.worth += route.length * (1 + route.filter((place) => place.signal).length) ** 2;
        routes.set(key, known);
    }
    const [best] = [...routes.values()].sort((a, b) => b.worth - a.worth);
    return best ? best.subject : null;
}

/**
 * A line with gaps.
 * @param {Film} film
 * @param {Subject} subject
 * @param {(number | undefined)[]} starts by place
 * @param {number} from
 * @param {number} to
 * @param {Point[]} points
 */
function addTrajectory(film, subject, starts, from, to, points) {
    const { time, place, accel } = film.pieces.columns;
    let last = Infinity;
    for (let rank = Math.max(film.rankAt(subject, from), 0); rank < subject.pieces.length; rank++) {
        const piece = subject.pieces[rank];
        const [start, end] = [
            Math.max(time[piece], from),
            Math.min(rank + 1 < subject.pieces.length ? time[subject.pieces[rank + 1]] : to, to),
        ];
        const offset = starts[place[piece]];
        if (offset === undefined || end <= start) continue;
        if (start !== last) points.push({ x: start, y: NaN });
        const steps = accel[piece] ? Math.ceil((end - start) / 1.5) : 1;
        for (let step = 0; step <= steps; step++) {
            const x = start + ((end - start) * step) / steps;
            points.push({ x, y: offset + film.positionAt(piece, x) });
        }
        last = end;
    }
}

/**
 * @param {Film} film
 * @param {Place} crossing
 * @param {number} y
 * @param {number} from
 * @param {number} to
 * @param {Map<string, Point[]>} bands
 */
function addSignal(film, crossing, y, from, to, bands) {
    const { list, count } = film.marksUpTo(crossing.signal ? crossing.signal[0] : "", from);
    for (let rank = Math.max(count - 1, 0); rank < list.length && list[rank].time < to; rank++) {
        const colour = signalColour(film, crossing, list[rank].time) || "#aab4bf";
        const [start, end] = [
            Math.max(list[rank].time, from),
            Math.min(rank + 1 < list.length ? list[rank + 1].time : to, to),
        ];
        bands.set(colour, [...(bands.get(colour) || []), { x: start, y }, { x: end, y }, { x: end, y: NaN }]);
    }
}

/** @param {Film} film @param {Subject} chosen @param {number} from @param {number} to */
function timeSpaceCard(film, chosen, from, to) {
    /** @type {Map<string, number>} */
    const stretches = new Map();
    /** @type {Map<string, Point[]>} */
    const bands = new Map();
    let length = 0;
    for (const place of routeOf(film, chosen)) {
        stretches.set(stretchOf(film.places, place), length);
        if (place.signal) addSignal(film, place, length, from, to, bands);
        length += lengthOf(place);
    }
    const starts = film.places.map((place) => stretches.get(stretchOf(film.places, place)));
    /** @type {Point[][]} */
    const [own, others] = [[], []];
    for (const subject of film.subjects)
        if (subject.born < to && subject.gone > from)
            addTrajectory(film, subject, starts, from, to, subject === chosen ? own : others);
    /** @param {Point[]} data @param {string} borderColor @param {number} borderWidth */
    const line = (data, borderColor, borderWidth) => ({
        data,
        borderColor,
        borderWidth,
        showLine: true,
        pointRadius: 0,
    });
    const datasets = [
        line(own, PALETTE[0], 2.5),
        ...[...bands].map(([colour, data]) => line(data, colour, 4)),
        line(others, "#33475b90", 0.8),
    ];
    const ticks = { stepSize: 30, callback: (/** @type {number} */ value) => clockText(value) };
    const made = chartCard(
        `Time and space along the route of ${chosen.label}`,
        "scatter",
        { datasets },
        {
            events: [],
            plugins: { legend: { display: false } },
            scales: {
                x: axis("Time", { min: from, max: to, ticks }),
                y: axis("Metres along the route", { min: 0, max: Math.ceil(length) }),
            },
        },
        "tall",
    );
    made.append(note("Click another vehicle for its route, or move the slider for another time."));
    return made;
}
