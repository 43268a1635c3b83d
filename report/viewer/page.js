/* Puts the page together, and keeps a live one up to date. */
"use strict";

/** @typedef {[number, string, number, [string, boolean][]]} Block its kind, title, columns and cells */
/**
 * @typedef {object} PageData
 * @property {string} name
 * @property {string} heading
 * @property {boolean} in_seconds
 * @property {number} begin
 * @property {number} end
 * @property {any} [document]
 * @property {Block[]} [summary]
 * @property {Scene} [scene]
 * @property {PackedFilm} [film]
 * @property {Network} [network]
 * @property {string} [seed]
 * @property {string} [problem]
 * @property {{epoch: string, speed: number}} [live]
 */

const [FIGURES, TABLE, NOTES] = [0, 1, 2];

/** @param {Block} block */
function rowsOf([, , columns, cells]) {
    const rows = [];
    for (let first = 0; first < cells.length; first += columns)
        rows.push(cells.slice(first, first + columns).map(([text]) => text));
    return rows;
}

/** @param {Block} block */
function blockCard(block) {
    const [kind, title, columns, cells] = block;
    const rows = rowsOf(block);
    if (kind === TABLE)
        return card(title, [
            table(
                rows[0],
                cells.slice(0, columns).map(([, numeric]) => numeric),
                rows.slice(1),
            ),
        ]);
    if (kind === NOTES)
        return card(
            "",
            rows.map(([text]) => note(text)),
        );
    const figures = rows.map(([label, value]) =>
        element("div", {}, [element("dt", {}, [label]), element("dd", {}, [value])]),
    );
    return card("", [element("dl", { class: "figures" }, figures)]);
}

class Page {
    constructor() {
        const part = () => element("div");
        this.parts = { problem: part(), picture: part(), figures: part(), diagram: part(), rest: part() };
        /** @type {?Player} */
        this.player = null;
        this.epoch = "";
        this.hasResults = false;
        replaceContent(/** @type {Element} */ (document.getElementById("main")), Object.values(this.parts));
    }

    /** @param {PageData} data */
    showHeader(data) {
        const hasStopped = data.document && data.document.status !== "ok";
        const clock =
            data.live && data.network && !data.document
                ? `, at ${data.in_seconds ? clockText(data.end) : numberText(data.end)}`
                : "";
        document.title = `${data.name} · Rouse`;
        replaceContent(/** @type {Element} */ (document.getElementById("header")), [
            element("h1", {}, [data.name]),
            element("span", { class: hasStopped ? "heading stopped" : "heading" }, [data.heading + clock]),
            element("span", { class: "brand" }, ["Rouse"]),
        ]);
    }

    /** @param {PageData} data */
    showResults(data) {
        /** @param {number} kind */
        const blocks = (kind) => (data.summary || []).filter((block) => block[0] === kind).map(blockCard);
        /** @param {string} classes @param {HTMLElement[]} cards */
        const grid = (classes, cards) => (cards.length ? [element("div", { class: classes }, cards)] : []);
        const { seed, events, fingerprint } = data.document || /** @type {any} */ ({});
        const facts = [
            seed === undefined ? "" : `Seed ${data.seed}`,
            fingerprint ? `${numberText(events)} events, fingerprint ${fingerprint}` : "",
        ];
        replaceContent(this.parts.figures, blocks(FIGURES));
        replaceContent(this.parts.rest, [
            ...grid("grid", data.document ? chartsOf(data.document) : []),
            ...grid("grid tables", blocks(TABLE)),
            ...blocks(NOTES),
            note(facts.filter(Boolean).join(", ")),
        ]);
        this.hasResults = Boolean(data.document);
    }

    /**
     * A finished run opens at its jam, or else where something is to be seen.
     * @param {PageData} data
     * @param {Scene} scene
     * @param {PackedFilm} packed
     */
    async showScene(data, scene, packed) {
        const film = new Film(scene.places);
        await film.append(packed);
        const before = this.player;
        const player = (this.player = new Player(scene, film, data.begin));
        replaceContent(this.parts.picture, [player.element]);
        replaceContent(this.parts.diagram, scene.style === "roads" ? [player.diagram] : []);
        const isRunning = data.live && !data.document;
        player.extend(data.end, data.live && isRunning ? data.live.speed : 0);
        if (before && before.stage.scene.places.length === scene.places.length) player.stage.look(before.stage.view);
        else player.stage.fit();
        const jam = film.jams.find((each) => each.time >= player.from && each.time <= player.to + 1e-6);
        if (data.live && isRunning) player.follow(data.live.speed);
        else if (jam) player.showJam(jam);
        else player.seek(player.from + (player.to - player.from) / 3);
        player.showDiagram();
    }

    /** @param {PageData} data */
    async show(data) {
        const isNew = !data.live || data.live.epoch !== this.epoch;
        const hasNews = isNew || this.hasResults !== Boolean(data.document);
        const runOf = (/** @type {string} */ epoch) => epoch.replace(/-\d+$/, "");
        const isSameRun = data.live !== undefined && runOf(data.live.epoch) === runOf(this.epoch);
        const before = this.player;
        this.epoch = data.live ? data.live.epoch : "";
        this.showHeader(data);
        replaceContent(
            this.parts.problem,
            data.problem ? [element("section", { class: "card problem" }, [data.problem])] : [],
        );
        if (hasNews) this.showResults(data);
        if (data.scene && data.film) {
            await this.showScene(data, data.scene, data.film);
            if (isSameRun && before && this.player) this.player.resume(before);
        } else if (data.film && this.player && data.live) {
            await this.player.film.append(data.film);
            this.player.extend(data.end, data.document ? 0 : data.live.speed);
        } else if (data.network && (hasNews || !data.document)) {
            replaceContent(this.parts.picture, networkCards(data.network));
        }
        document.body.dataset.ready = "";
    }

    /** Asks for what the run has added since. */
    async keepUp() {
        const film = this.player && this.player.film;
        const counts = film
            ? [
                  film.names.length,
                  film.subjects.length,
                  film.pieces.count,
                  film.packedMarks.count,
                  film.interrupts.count,
              ]
            : [];
        try {
            const response = await fetch(["/state", this.epoch, ...counts, ""].join("/"));
            await this.show(await response.json());
        } catch (error) {
            this.epoch = "";
            document.querySelectorAll("header .heading").forEach((heading) => (heading.textContent = ""));
            replaceContent(this.parts.problem, [card("", [note("Rouse is not serving this page now.")])]);
        }
        setTimeout(() => this.keepUp(), film && this.epoch ? 200 : 700);
    }
}

const page = new Page();

async function openPage() {
    /** @type {PageData} */
    const data = JSON.parse(/** @type {Element} */ (document.getElementById("data")).textContent || "");
    await page.show(data);
    if (data.live) page.keepUp();
}

openPage();
