/* Plays a film on a stage, with the panels that follow it. */
"use strict";

class ScenePlayer extends Player {
    /** @param {Scene} scene @param {Film} film @param {number} begin */
    constructor(scene, film, begin) {
        super(film, begin);
        this.stage = new Stage(scene, film, (choice) => this.choose(choice));
        /** @type {?(time: number) => Node[]} */
        this.history = null;
        /** @type {?Subject} */
        this.traveller = null;
        this.shownAt = 0;
        this.panel = element("aside", { class: "card history", hidden: "" });
        this.heatButton = button("Congestion", () => this.showHeat(!this.stage.heat), {
            id: "heat",
            "aria-pressed": "false",
        });
        this.stage.element.append(this.panel);
        this.controls.append(
            this.heatButton,
            button("+", () => this.stage.zoom(1.5), { "aria-label": "Zoom in" }),
            button("−", () => this.stage.zoom(1 / 1.5), { "aria-label": "Zoom out" }),
            button("Fit", () => this.stage.fit()),
        );
        this.element.prepend(this.stage.element);
    }

    draw() {
        this.stage.draw(this.time);
        if (!this.isPlaying || performance.now() - this.shownAt > 500) this.showHistory();
    }

    explanation() {
        /** @type {[string, string][]} */
        const keys = this.stage.heat
            ? [
                  ["Free", heatColour(0)],
                  ["Slowed", heatColour(0.5)],
                  ["Most time lost", heatColour(1)],
              ]
            : this.stage.painter.legend(this.film);
        const advice = "Drag to pan, turn the wheel to zoom, click for a history.";
        return { keys, notes: [this.stage.scene.note || "", advice] };
    }

    /**
     * Looks where a player of an earlier film of this model did, if the plan is much the same.
     * @param {?Player} before
     */
    lookAs(before) {
        if (before instanceof ScenePlayer && before.stage.scene.places.length === this.stage.scene.places.length)
            this.stage.look(before.stage.view);
        else this.stage.fit();
    }

    /** @param {Player} before */
    resume(before) {
        if (before instanceof ScenePlayer) this.showHeat(before.stage.heat !== null);
        super.resume(before);
    }

    /**
     * Shows the jam from near by.
     * @param {Jam} jam
     */
    showJam(jam) {
        super.showJam(jam);
        const points = this.stage
            .jammed(jam)
            .map(centreOf)
            .map(({ x, y }) => /** @type {[number, number, number]} */ ([x, y, 0]));
        if (points.length && this.stage.painter === roadPainter)
            this.stage.fit(boundsOf([{ id: "", path: points, width: 60 }], []));
    }

    /** @param {boolean} isShown */
    showHeat(isShown) {
        this.stage.heat = isShown ? congestionOf(this.film, this.from, this.to) : null;
        this.heatButton.setAttribute("aria-pressed", String(isShown));
        this.showLegend();
        this.stage.look(this.stage.view);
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
