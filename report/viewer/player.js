/* Plays a film on a stage: the clock, the controls, and the panels that follow them. */
"use strict";

const SPEEDS = [0.25, 1, 2, 5, 10, 30, 100, 300, 1000];
const SECONDS_BEFORE_A_JAM = 15;

class Player {
    /** @param {Scene} scene @param {Film} film @param {number} begin */
    constructor(scene, film, begin) {
        this.film = film;
        this.stage = new Stage(scene, film, (choice) => this.choose(choice));
        this.from = this.to = this.time = Math.max(begin, film.from);
        this.begin = begin;
        this.isPlaying = false;
        /** The rate of a live run that it keeps up with, or 0. */
        this.liveSpeed = 0;
        /** @type {?(time: number) => Node[]} */
        this.history = null;
        /** @type {?Subject} */
        this.traveller = null;
        this.shownAt = 0;
        this.panel = element("aside", { class: "card history", hidden: "" });
        this.playButton = button("Play", () => this.play(!this.isPlaying), { id: "play" });
        this.clock = element("span", { id: "clock" });
        this.slider = element("input", { id: "slider", type: "range", step: "any", "aria-label": "Time" });
        this.speed = element(
            "select",
            { id: "speed", "aria-label": "Speed" },
            SPEEDS.map((each) => element("option", { value: String(each) }, [`${each}×`])),
        );
        this.speed.value = "10";
        this.heatButton = button("Congestion", () => this.showHeat(!this.stage.heat), {
            id: "heat",
            "aria-pressed": "false",
        });
        this.extras = element("span");
        this.legend = element("div", { class: "legend" });
        this.diagram = element("div");
        this.stage.element.append(this.panel);
        const zooms = [
            button("+", () => this.stage.zoom(1.5), { "aria-label": "Zoom in" }),
            button("−", () => this.stage.zoom(1 / 1.5), { "aria-label": "Zoom out" }),
            button("Fit", () => this.stage.fit()),
        ];
        const controls = element("div", { class: "controls" }, [
            this.playButton,
            this.clock,
            this.slider,
            this.speed,
            this.extras,
            this.heatButton,
            ...zooms,
        ]);
        this.element = element("section", { class: "card player" }, [this.stage.element, controls, this.legend]);
        this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
        this.slider.addEventListener("change", () => this.showDiagram());
        this.speed.addEventListener("change", () => (this.liveSpeed = 0));
    }

    /**
     * The film now reaches to `end`.
     * @param {number} end
     * @param {number} liveSpeed
     */
    extend(end, liveSpeed) {
        this.from = Math.min(this.from, end);
        this.to = Math.max(Math.min(end, this.film.to), this.from);
        Object.assign(this.slider, { min: this.from, max: this.to });
        const buttons = this.film.jams
            .filter((jam) => jam.time >= this.from && jam.time <= this.to + 1e-6)
            .slice(0, 3)
            .map((jam) =>
                button(`Jam at ${clockText(jam.time)}`, () => this.leadUpTo(jam), {
                    class: "jam",
                    title: "Play what led to it",
                }),
            );
        if (liveSpeed) buttons.push(button("Live", () => this.follow(liveSpeed), { id: "live" }));
        if (this.extras.textContent !== buttons.map((each) => each.textContent).join(""))
            replaceContent(this.extras, buttons);
        this.showLegend(end);
        this.seek(this.time);
    }

    /** @param {number} end */
    showLegend(end) {
        /** @type {[string, string][]} */
        const keys = this.stage.heat
            ? [
                  ["Free", heatColour(0)],
                  ["Slowed", heatColour(0.5)],
                  ["Most time lost", heatColour(1)],
              ]
            : this.stage.painter.legend(this.film);
        const notes = [this.stage.scene.note || "", "Drag to pan, turn the wheel to zoom, click for a history."];
        if (this.from > this.begin || this.to < end)
            notes.unshift(
                `The animation holds only ${clockText(this.from)} to ${clockText(this.to)}; ` +
                    "--window chooses another time. The figures are of the whole run.",
            );
        this.end = end;
        replaceContent(this.legend, [
            ...keys.map(([label, colour]) =>
                element("span", {}, [element("i", { style: `background: ${colour}` }), label]),
            ),
            ...notes.filter(Boolean).map((text) => element("span", {}, [text])),
        ]);
    }

    /** @param {boolean} isShown */
    showHeat(isShown) {
        this.stage.heat = isShown ? congestionOf(this.film, this.from, this.to) : null;
        this.heatButton.setAttribute("aria-pressed", String(isShown));
        this.showLegend(this.end || this.to);
        this.stage.look(this.stage.view);
    }

    /** @param {number} time */
    seek(time) {
        this.time = Math.min(Math.max(time, this.from), this.to);
        this.slider.value = String(this.time);
        this.clock.textContent = clockText(this.time, 1);
        this.stage.draw(this.time);
        if (!this.isPlaying || performance.now() - this.shownAt > 500) this.showHistory();
    }

    /**
     * The user leaves the present.
     * @param {number} time
     */
    jump(time) {
        this.liveSpeed = 0;
        this.seek(time);
    }

    /** @param {boolean} isPlaying */
    play(isPlaying) {
        const wasPlaying = this.isPlaying;
        this.isPlaying = isPlaying;
        this.playButton.textContent = isPlaying ? "Pause" : "Play";
        if (!isPlaying) {
            this.jump(this.time);
            this.showDiagram();
        } else if (!wasPlaying) {
            if (this.time >= this.to && !this.liveSpeed) this.seek(this.from);
            requestAnimationFrame((now) => this.animate(now, now));
        }
    }

    /**
     * A live run is shown a little behind its present, so that there is always film to play.
     * @param {number} before
     * @param {number} now
     */
    animate(before, now) {
        if (!this.isPlaying || !this.element.isConnected) return;
        const next = this.time + ((now - before) / 1000) * (this.liveSpeed || Number(this.speed.value));
        this.seek(this.liveSpeed ? Math.max(next, this.to - this.liveSpeed) : next);
        if (this.time >= this.to && !(this.liveSpeed && this.extras.querySelector("#live"))) this.play(false);
        requestAnimationFrame((later) => this.animate(now, later));
    }

    /**
     * Goes on as another player of the same run did, whose film has been cut.
     * @param {Player} before
     */
    resume(before) {
        this.speed.value = before.speed.value;
        this.showHeat(before.stage.heat !== null);
        if (before.liveSpeed) return;
        this.jump(before.time);
        this.play(before.isPlaying);
    }

    /** @param {number} speed */
    follow(speed) {
        this.liveSpeed = speed;
        if (![...this.speed.options].some((option) => option.value === String(speed)))
            this.speed.append(element("option", { value: String(speed) }, [`${speed}×`]));
        this.speed.value = String(speed);
        this.seek(this.to - speed / 2);
        this.play(true);
    }

    /**
     * Shows the jam from near by.
     * @param {Jam} jam
     */
    showJam(jam) {
        this.jump(jam.time);
        const points = this.stage
            .jammed(jam)
            .map(centreOf)
            .map(({ x, y }) => /** @type {[number, number, number]} */ ([x, y, 0]));
        if (points.length && this.stage.painter === roadPainter)
            this.stage.fit(boundsOf([{ id: "", path: points, width: 60 }], []));
    }

    /** @param {Jam} jam */
    leadUpTo(jam) {
        this.showJam(jam);
        this.jump(jam.time - SECONDS_BEFORE_A_JAM);
        this.speed.value = "2";
        this.play(true);
    }

    /** @param {?Choice} choice */
    choose(choice) {
        this.stage.choice = choice;
        this.history = choice && historyOf(this.film, choice, (time) => this.jump(time));
        this.showHistory();
        this.stage.draw(this.time);
        if (choice && "subject" in choice) {
            this.traveller = choice.subject;
            this.showDiagram();
        }
    }

    showHistory() {
        this.shownAt = performance.now();
        this.panel.hidden = !this.history;
        if (this.history)
            replaceContent(this.panel, [
                button("×", () => this.choose(null), { "aria-label": "Close" }),
                ...this.history(this.time),
            ]);
    }

    showDiagram() {
        if (this.stage.painter !== roadPainter) return;
        this.traveller = this.traveller || typicalVehicle(this.film);
        const from = Math.max(
            Math.min(Math.floor(this.time / 30) * 30 - DIAGRAM_SECONDS / 2, this.to - DIAGRAM_SECONDS),
            this.from,
        );
        if (this.traveller)
            replaceContent(this.diagram, [
                timeSpaceCard(this.film, this.traveller, from, Math.min(from + DIAGRAM_SECONDS, this.to)),
            ]);
    }
}
