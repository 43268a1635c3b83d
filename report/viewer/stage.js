/* The canvas on which a scene plays, with its pan and zoom. What never moves is drawn on a canvas beneath. */
"use strict";

/** @typedef {{subject: Subject} | {place: number}} Choice */

class Stage {
    /** @param {Scene} scene @param {Film} film @param {(choice: ?Choice) => void} onChoice */
    constructor(scene, film, onChoice) {
        this.scene = scene;
        this.film = film;
        this.painter = scene.style === "roads" ? roadPainter : plantPainter;
        this.ground = element("canvas");
        this.canvas = element("canvas", { id: "stage", role: "img", "aria-label": "The plan, with what moves on it" });
        this.element = element("div", { class: "stage" }, [this.ground, this.canvas]);
        this.view = { x: 0, y: 0, pixel: 0 };
        this.margins = { x: 110, y: 64 };
        this.isGroundStale = true;
        this.time = 0;
        /** @type {Figure[]} */
        this.bodies = [];
        /** @type {?number[]} */
        this.heat = null;
        /** @type {?Choice} */
        this.choice = null;
        this.listen(onChoice);
    }

    fit(bounds = boundsOf(this.scene.places, this.scene.links)) {
        const { clientWidth, clientHeight } = this.canvas;
        const pixel = Math.max(
            (bounds.right - bounds.left) / (clientWidth - this.margins.x),
            (bounds.top - bounds.bottom) / (clientHeight - this.margins.y),
        );
        this.look({ x: (bounds.left + bounds.right) / 2, y: (bounds.bottom + bounds.top) / 2, pixel });
    }

    /** @param {{x: number, y: number, pixel: number}} view */
    look(view) {
        this.view = { ...view, pixel: Math.min(Math.max(view.pixel, 1e-3), 1e3) };
        this.isGroundStale = true;
        this.draw(this.time);
    }

    /** @param {MouseEvent} event @returns {Point} */
    pointOf({ offsetX, offsetY }) {
        const { x, y, pixel } = this.view;
        return {
            x: x + (offsetX - this.canvas.clientWidth / 2) * pixel,
            y: y - (offsetY - this.canvas.clientHeight / 2) * pixel,
        };
    }

    /**
     * In pixels of the canvas.
     * @param {Point} point
     * @returns {Point}
     */
    spotOf(point) {
        const { x, y, pixel } = this.view;
        return {
            x: this.canvas.clientWidth / 2 + (point.x - x) / pixel,
            y: this.canvas.clientHeight / 2 - (point.y - y) / pixel,
        };
    }

    /** @param {number} factor @param {Point} fixed */
    zoom(factor, fixed = this.view) {
        const { x, y, pixel } = this.view;
        this.look({ x: fixed.x + (x - fixed.x) / factor, y: fixed.y + (y - fixed.y) / factor, pixel: pixel / factor });
    }

    /** @param {(choice: ?Choice) => void} onChoice */
    listen(onChoice) {
        let last = { x: 0, y: 0 };
        let dragged = 0;
        this.canvas.addEventListener("pointerdown", (event) => {
            [last, dragged] = [{ x: event.clientX, y: event.clientY }, 0];
            this.canvas.setPointerCapture(event.pointerId);
        });
        this.canvas.addEventListener("pointermove", (event) => {
            if (!event.buttons) return;
            const [right, down] = [event.clientX - last.x, event.clientY - last.y];
            [last, dragged] = [{ x: event.clientX, y: event.clientY }, dragged + Math.hypot(right, down)];
            this.look({
                ...this.view,
                x: this.view.x - right * this.view.pixel,
                y: this.view.y + down * this.view.pixel,
            });
        });
        this.canvas.addEventListener("click", (event) => dragged < 5 && onChoice(this.choiceAt(this.pointOf(event))));
        this.canvas.addEventListener(
            "wheel",
            (event) => {
                event.preventDefault();
                this.zoom(event.deltaY < 0 ? 1.25 : 0.8, this.pointOf(event));
            },
            { passive: false },
        );
        new /** @type {any} */ (window).ResizeObserver(() =>
            this.view.pixel ? this.look(this.view) : this.fit(),
        ).observe(this.element);
    }

    /** @param {Point} point @returns {?Choice} */
    choiceAt(point) {
        /** @type {?Choice} */
        let choice = null;
        let nearest = 5 * this.view.pixel;
        for (const body of this.bodies) {
            for (const { back, front } of body.parts) {
                const distance =
                    distanceTo(
                        {
                            id: "",
                            width: 0,
                            path: [
                                [back.x, back.y, 0],
                                [front.x, front.y, 1],
                            ],
                        },
                        point,
                    ) -
                    body.width / 2;
                if (distance < nearest) [choice, nearest] = [{ subject: body.subject }, distance];
            }
        }
        if (choice) return choice;
        this.scene.places.forEach((place, index) => {
            const shift = shiftAt(this.film, place, this.time);
            const distance = distanceTo(place, { x: point.x - shift.x, y: point.y - shift.y }) - place.width / 2;
            if (distance <= nearest) [choice, nearest] = [{ place: index }, distance];
        });
        return choice;
    }

    /**
     * A cleared canvas, in metres.
     * @param {HTMLCanvasElement} target
     * @returns {Canvas}
     */
    prepare(target) {
        const ratio = window.devicePixelRatio;
        const { x, y, pixel } = this.view;
        const pen = /** @type {CanvasRenderingContext2D} */ (target.getContext("2d"));
        const [width, height] = [Math.round(target.clientWidth * ratio), Math.round(target.clientHeight * ratio)];
        if (target.width !== width || target.height !== height) Object.assign(target, { width, height });
        pen.resetTransform();
        pen.clearRect(0, 0, width, height);
        pen.setTransform(
            ratio / pixel,
            0,
            0,
            -ratio / pixel,
            width / 2 - (ratio * x) / pixel,
            height / 2 + (ratio * y) / pixel,
        );
        pen.lineJoin = "round";
        return {
            pen,
            pixel,
            scene: this.scene,
            film: this.film,
            time: this.time,
            bodies: this.bodies,
            heat: this.heat,
        };
    }

    /** @param {number} time */
    draw(time) {
        this.time = time;
        if (!this.view.pixel) return;
        this.bodies = bodiesAt(this.film, time);
        this.element.style.background = this.painter.background;
        if (this.isGroundStale) this.painter.ground(this.prepare(this.ground));
        this.isGroundStale = false;
        const canvas = this.prepare(this.canvas);
        this.painter.moving(canvas);
        this.paintChoice(canvas);
        for (const jam of this.film.jams) this.paintJam(canvas, jam);
        canvas.pen.setTransform(window.devicePixelRatio, 0, 0, window.devicePixelRatio, 0, 0);
        canvas.pen.font = "11px system-ui, sans-serif";
        if (this.painter === plantPainter) this.paintLabels(canvas.pen);
        this.paintScale(canvas.pen);
    }

    /** @param {Canvas} canvas @param {Figure} body @param {string} colour */
    paintRing({ pen, pixel }, body, colour) {
        const { x, y } = centreOf(body);
        strokeWith(pen, colour, 2.5 * pixel, () => pen.arc(x, y, 9 * pixel, 0, 2 * Math.PI));
    }

    /** @param {Canvas} canvas */
    paintChoice(canvas) {
        const choice = this.choice;
        if (choice && "place" in choice) {
            const place = this.scene.places[choice.place];
            strokeWith(canvas.pen, "#1f6feb50", place.width + 8 * canvas.pixel, () =>
                tracePlace(canvas.pen, place, 0, shiftAt(this.film, place, this.time)),
            );
        }
        const body = choice && "subject" in choice && this.bodies.find((each) => each.subject === choice.subject);
        if (body) this.paintRing(canvas, body, "#00b7ff");
    }

    /**
     * The bodies of a jam, for as long as all of them stand in it.
     * @param {Jam} jam
     */
    jammed(jam) {
        const labels =
            this.time >= jam.time - 1e-6 ? jam.cycle.map(([name, number]) => subjectLabel(name, number)) : [];
        const found = labels.map((label) => this.bodies.find((body) => body.subject.label === label));
        const bodies = /** @type {Figure[]} */ (found.filter((body) => body && body.speed < 0.1));
        return bodies.length === labels.length ? bodies : [];
    }

    /**
     * An arrow leads from each to the one that it waits for.
     * @param {Canvas} canvas
     * @param {Jam} jam
     */
    paintJam(canvas, jam) {
        const bodies = this.jammed(jam);
        bodies.forEach((body, rank) => {
            this.paintRing(canvas, body, "#ff2d2d");
            if (jam.leadsOut && rank === bodies.length - 1) return;
            const [from, to] = [centreOf(body), centreOf(bodies[(rank + 1) % bodies.length])];
            const bend = { x: (from.x + to.x) / 2 - (to.y - from.y) / 3, y: (from.y + to.y) / 2 + (to.x - from.x) / 3 };
            const apart = Math.hypot(to.x - bend.x, to.y - bend.y);
            const [dx, dy] = [(to.x - bend.x) / apart, (to.y - bend.y) / apart];
            const short = Math.min(10 * canvas.pixel, apart / 2);
            const tip = { x: to.x - short * dx, y: to.y - short * dy, dx, dy };
            strokeWith(canvas.pen, "#ff2d2d", 2.5 * canvas.pixel, () => {
                canvas.pen.moveTo(from.x, from.y);
                canvas.pen.quadraticCurveTo(bend.x, bend.y, tip.x, tip.y);
                traceChevron(canvas.pen, tip, Math.min(7 * canvas.pixel, apart / 3));
            });
        });
    }

    /**
     * Where a place's name may stand, best first.
     * @param {Place} place
     * @param {number} width
     */
    spotsForLabel(place, width) {
        const shift = shiftAt(this.film, place, this.time);
        const pose = poseOn(place, lengthOf(place) * (place.loops ? 0.7 : place.shape === "overlay" ? 0.7 : 0.5));
        const middle = this.spotOf({ x: pose.x + shift.x, y: pose.y + shift.y });
        const across = place.width / this.view.pixel / 2;
        const along = place.shape === "box" ? lengthOf(place) / this.view.pixel / 2 : 0;
        const isUpright = Math.abs(pose.dy) > 0.7;
        const above = (isUpright ? along : across) + 8;
        const beside = (isUpright ? across : along) + width / 2 + 4;
        const [over, under] = [-above, above].map((down) => ({ x: middle.x, y: middle.y + down }));
        const [right, left] = [beside, -beside].map((aside) => ({ x: middle.x + aside, y: middle.y }));
        if (place.shape === "box") return isUpright ? [under, over, right, left] : [over, under, right, left];
        return isUpright ? [right, left] : across > 9 && place.stores ? [middle] : [over, under];
    }

    /**
     * Names are left out where they would cover each other or other equipment.
     * @param {CanvasRenderingContext2D} pen
     */
    paintLabels(pen) {
        /** @param {Place} place */
        const rank = (place) =>
            place.shape === "box" ? 0 : place.shape !== "mark" ? 1 : place.kind === "divert" ? 3 : 2;
        const inView = this.scene.places.filter((place) => {
            const { x, y } = this.spotOf(poseOn(place, lengthOf(place) / 2));
            return x > 0 && y > 0 && x < this.canvas.clientWidth && y < this.canvas.clientHeight;
        });
        const seen = inView.length > 300 ? inView.filter((place) => place.shape === "box") : inView;
        /** @type {{x: number, y: number, width: number}[]} */
        const taken = [];
        const outlines =
            seen.length > 300
                ? []
                : seen
                      .filter((place) => !place.loops && place.shape !== "mark")
                      .map((place) => {
                          const shift = shiftAt(this.film, place, this.time);
                          const [from, to] = [
                              poseOn(place, 0, place.width / 2),
                              poseOn(place, lengthOf(place), -place.width / 2),
                          ].map((corner) => this.spotOf({ x: corner.x + shift.x, y: corner.y + shift.y }));
                          return {
                              place,
                              x: (from.x + to.x) / 2,
                              y: (from.y + to.y) / 2,
                              width: Math.abs(to.x - from.x),
                              height: Math.abs(to.y - from.y),
                          };
                      });
        Object.assign(pen, {
            textAlign: "center",
            textBaseline: "middle",
            lineWidth: 3,
            strokeStyle: "#fbfcfde0",
            fillStyle: "#33414f",
        });
        for (const place of seen.length > 300
            ? []
            : seen.filter((each) => rank(each) < 3).sort((a, b) => rank(a) - rank(b))) {
            const text = place.id.length > 24 ? `${place.id.slice(0, 23)}…` : place.id;
            const { width } = pen.measureText(text);
            const spot = this.spotsForLabel(place, width).find(
                ({ x, y }) =>
                    taken.every(
                        (other) => Math.abs(other.x - x) > (other.width + width) / 2 + 3 || Math.abs(other.y - y) > 12,
                    ) &&
                    outlines.every(
                        (other) =>
                            other.place === place ||
                            Math.abs(other.x - x) > (other.width + width) / 2 ||
                            Math.abs(other.y - y) > other.height / 2 + 4,
                    ),
            );
            if (!spot) continue;
            taken.push({ ...spot, width });
            pen.strokeText(text, spot.x, spot.y);
            pen.fillText(text, spot.x, spot.y);
        }
    }

    /** @param {CanvasRenderingContext2D} pen */
    paintScale(pen) {
        const power = 10 ** Math.floor(Math.log10(120 * this.view.pixel));
        const metres = power * ([5, 2].find((step) => step * power <= 120 * this.view.pixel) || 1);
        Object.assign(pen, { textAlign: "left", textBaseline: "middle", fillStyle: "#8493a3" });
        pen.fillRect(14, this.canvas.clientHeight - 14, metres / this.view.pixel, 2);
        pen.fillText(`${numberText(metres)} m`, 20 + metres / this.view.pixel, this.canvas.clientHeight - 13);
    }
}

/** A stage only to be looked at, with no writing on it. */
class Miniature extends Stage {
    /** @param {Scene} scene @param {Film} film */
    constructor(scene, film) {
        super(scene, film, () => {});
        this.margins = { x: 12, y: 10 };
        this.canvas.removeAttribute("id");
    }

    paintLabels() {}

    paintScale() {}
}
