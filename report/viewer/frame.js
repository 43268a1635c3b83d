/* Where everything is at one time, and how congested each place has been. */
"use strict";

/** @typedef {{place: number, front: Point, back: Point, line: number, lines: number}} Part what lies on one place */
/** @typedef {{subject: Subject, parts: Part[], width: number, speed: number, accel: number}} Figure */

/**
 * @param {Film} film
 * @param {number} piece
 * @param {number} from
 * @param {number} to
 * @param {number} time
 * @returns {Part}
 */
function partOf(film, piece, from, to, time) {
    const { place: places, line, lines } = film.pieces.columns;
    const place = film.places[places[piece]];
    const left = offsetOfLines(place, line[piece], lines[piece]);
    const shift = shiftAt(film, place, time);
    const [back, front] = [from, to].map((position) => {
        const { x, y } = poseOn(place, position, left);
        return { x: x + shift.x, y: y + shift.y };
    });
    return { place: places[piece], front, back, line: line[piece], lines: lines[piece] };
}

/**
 * A tail lies on the places that the front edge has left by their end.
 * @param {Film} film
 * @param {Subject} subject
 * @param {number} rank
 * @param {number} time
 */
function partsOf(film, subject, rank, time) {
    const { place, length, time: times } = film.pieces.columns;
    let piece = subject.pieces[rank];
    const first = film.places[place[piece]];
    if (first.shape === "box" || first.shape === "mark") {
        const front = first.shape === "box" ? (lengthOf(first) + length[piece]) / 2 : length[piece] / 2;
        return [partOf(film, piece, front - length[piece], front, time)];
    }
    const parts = [];
    let front = film.positionAt(piece, time);
    let left = length[piece];
    for (let earlier = rank - 1; left > front && !first.loops && earlier >= 0; earlier--) {
        const before = subject.pieces[earlier];
        if (place[before] === place[piece]) continue;
        const road = film.places[place[before]];
        const reached = road && film.positionAt(before, times[subject.pieces[earlier + 1]]);
        if (!road || road.shape === "box" || road.shape === "mark" || Math.abs(reached - lengthOf(road)) > 0.05) break;
        parts.push(partOf(film, piece, 0, front, time));
        [piece, left, front] = [before, left - front, lengthOf(road)];
    }
    parts.push(partOf(film, piece, front - left, front, time));
    return parts;
}

/** @param {Film} film @param {number} time @returns {Figure[]} */
function bodiesAt(film, time) {
    const { place, width, accel } = film.pieces.columns;
    const bodies = [];
    for (const subject of film.subjects) {
        const rank = subject.born <= time && time < subject.gone ? film.rankAt(subject, time) : -1;
        const piece = subject.pieces[rank];
        if (rank < 0 || place[piece] < 0) continue;
        bodies.push({
            subject,
            parts: partsOf(film, subject, rank, time),
            width: width[piece] || 0.6 * film.places[place[piece]].width,
            speed: film.speedAt(piece, time),
            accel: accel[piece],
        });
    }
    return bodies;
}

/** @param {Figure} body @returns {Point} */
function centreOf(body) {
    /** @param {Part} part */
    const size = (part) => Math.hypot(part.front.x - part.back.x, part.front.y - part.back.y);
    const { front, back } = body.parts.reduce((a, b) => (size(a) >= size(b) ? a : b));
    return { x: (front.x + back.x) / 2, y: (front.y + back.y) / 2 };
}

/**
 * By place, from 0 to 1: the time that subjects have lost there against its speed, for each metre, as a share of that
 * of the worst places. Stores, where loads are meant to stand, have -1.
 * @param {Film} film
 * @param {number} from
 * @param {number} to
 */
function congestionOf(film, from, to) {
    const { time, place } = film.pieces.columns;
    const lost = new Float64Array(film.places.length);
    for (const { pieces } of film.subjects) {
        pieces.forEach((piece, rank) => {
            const speed = place[piece] >= 0 && film.places[place[piece]].speed;
            const start = Math.max(time[piece], from);
            const end = Math.min(rank + 1 < pieces.length ? time[pieces[rank + 1]] : to, to);
            if (speed && end > start)
                lost[place[piece]] += Math.max(
                    end - start - (film.positionAt(piece, end) - film.positionAt(piece, start)) / speed,
                    0,
                );
        });
    }
    const density = film.places.map((each, at) =>
        each.stores || !each.speed ? -1 : lost[at] / Math.max(lengthOf(each), 5 * each.width),
    );
    const sorted = density.filter((value) => value > 0).sort((a, b) => a - b);
    const worst = Math.max(sorted[Math.floor(0.97 * sorted.length)] || 0, 0.002 * (to - from), 1e-9);
    return density.map((value) => (value < 0 ? -1 : Math.sqrt(Math.min(value / worst, 1))));
}
