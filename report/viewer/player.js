/* The clock and the controls of a picture that moves. */
"use strict";

const SPEEDS = [0.25, 1, 2, 5, 10, 30, 100, 300, 1000];
const SECONDS_BEFORE_A_JAM = 15;

class Player {
    /** @param {Film} film @param {number} begin */
    constructor(film, begin) {
        this.film = film;
        this.from = this.to = this.time = Math.max(begin, film.from);
        this.begin = this.end = begin;
        this.isPlaying = false;
        /** The rate of a live run that it keeps up with, or 0. */
        this.liveSpeed = 0;
        /** @type {(time: number) => void} */
        this.onSeek = () => {};
        this.playButton = button("Play", () => this.play(!this.isPlaying), { id: "play" });
        this.clock = element("span", { id: "clock" });
        this.slider = element("input", { id: "slider", type: "range", step: "any", "aria-label": "Time" });
        this.speed = element(
            "select",
            { id: "speed", "aria-label": "Speed" },
            SPEEDS.map((each) => element("option", { value: String(each) }, [`${each}×`])),
        );
        this.speed.value = "10";
        this.extras = element("span");
        this.legend = element("div", { class: "legend" });
        this.diagram = element("div");
        this.controls = element("div", { class: "controls" }, [
            this.playButton,
            this.clock,
            this.slider,
            this.speed,
            this.extras,
        ]);
        this.element = element("section", { class: "card player" }, [this.controls, this.legend]);
        this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
        this.slider.addEventListener("change", () => this.showDiagram());
        this.speed.addEventListener("change", () => (this.liveSpeed = 0));
    }

    /* ---- What a kind of picture fills in ---- */

    draw() {}

    /** What follows the clock only once that stands. */
    showDiagram() {}

    /** @returns {{keys: [string, string][], notes: string[]}} */
    explanation() {
        return { keys: [], notes: [] };
    }

    /** @returns {Jam[]} */
    allJams() {
        return this.film.jams;
    }

    /** @param {Jam} jam */
    showJam(jam) {
        this.jump(jam.time);
    }

    /* ---- The clock ---- */

    jams() {
        return this.allJams().filter((jam) => jam.time >= this.from && jam.time <= this.to + 1e-6);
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
        const buttons = this.jams()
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
        this.end = end;
        this.showLegend();
        this.seek(this.time);
    }

    showLegend() {
        const { keys, notes } = this.explanation();
        if (this.from > this.begin || this.to < this.end)
            notes.unshift(
                `The animation holds only ${clockText(this.from)} to ${clockText(this.to)}; ` +
                    "--window chooses another time. The figures are of the whole run.",
            );
        replaceContent(this.legend, [
            ...keys.map(([label, colour]) =>
                element("span", {}, [element("i", { style: `background: ${colour}` }), label]),
            ),
            ...notes.filter(Boolean).map((text) => element("span", {}, [text])),
        ]);
    }

    /** @param {number} time */
    seek(time) {
        this.time = Math.min(Math.max(time, this.from), this.to);
        this.slider.value = String(this.time);
        this.clock.textContent = clockText(this.time, 1);
        this.draw();
        this.onSeek(this.time);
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
     * Goes on as another player of the same run did: of another part, or of a film that has since been cut.
     * @param {Player} before
     */
    resume(before) {
        this.speed.value = before.speed.value;
        if (before.liveSpeed) this.follow(before.liveSpeed);
        else this.liveSpeed = 0;
        this.seek(before.time);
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

    /** @param {Jam} jam */
    leadUpTo(jam) {
        this.showJam(jam);
        this.jump(jam.time - SECONDS_BEFORE_A_JAM);
        this.speed.value = "2";
        this.play(true);
    }
}
