/* What a model says outside `network`: modbeg, modend, its layers and its space. */
#include "base/array.h"
#include "base/text.h"
#include "pilgrim_compat/engine/figures.h"
#include "pilgrim_compat/engine/nodes.h"
#include "pilgrim_compat/engine/part.h"
#include "pilgrim_compat/engine/series.h"
#include "pilgrim_compat/engine/signals.h"

#include <stdlib.h>
#include <string.h>

#define FINEST_TICKS_PER_UNIT INT64_C(1000000000)

/* The tick is made coarser for a horizon of more ticks than this, which leaves room for --until and for cheg(). */
#define MOST_TICKS 1e18
#define MOST_PRECISION 6

world pilgrim_world;

static pilgrim_transact nobody;
pilgrim_transact *pilgrim_t = &nobody;
pilgrim_node **pilgrim_addr;
double pilgrim_timer, pilgrim_tmax;
int pilgrim_next, pilgrim_error;

void engine_open(const engine_host *host)
{
    *WORLD = (world){.host = host,
                     .name = "",
                     .warmup = DEVS_NEVER,
                     .ticks_per_unit = 1,
                     .unit = 1,
                     .draws = devs_random_from(host->seed)};
    nobody = (pilgrim_transact){0};
    pilgrim_t = &nobody;
    chain_start(&WORLD->ready);
    chain_start(&WORLD->changed);
    chain_start(&WORLD->continuous);
}

void engine_close(void)
{
    free(WORLD->signals.items);
    free(WORLD->layers.items);
    series_release();
    space_release(&WORLD->space);
    arena_release(&WORLD->memory);
    arena_release(&WORLD->findings_memory);
}

static const char *kept_name(const char *name)
{
    char *copy = arena_copy_text(&WORLD->memory, name ? name : "");
    if (!copy) {
        end_for_want_of_memory();
        return "";
    }
    text_make_printable(copy);
    return copy;
}

static bool check_frame(int highest_node, double horizon, int kind, int precision)
{
    if (WORLD->stage != STAGE_UNBEGUN)
        return fault_at(NULL, "modbeg() is called a second time; a model is one run, so keep one");
    if (highest_node < 1 || highest_node > MOST_NODES)
        return fault_at(NULL, "modbeg() gives %d as the highest node; the limit is from 1 to %d", highest_node,
                        MOST_NODES);
    if (!(horizon > 0 && horizon <= MOST_TICKS))
        return fault_at(NULL, "modbeg() gives %g as the time to run; give one above 0, up to the limit of %g", horizon,
                        MOST_TICKS);
    if (kind != PILGRIM_NONE && kind != PILGRIM_EARTH && kind != PILGRIM_PLANE && kind != PILGRIM_COSMOS)
        return fault_at(NULL, "the fifth argument of modbeg() is none of earth, plane, cosmos and none");
    return (precision >= 0 && precision <= MOST_PRECISION) ||
           fault_at(NULL, "modbeg() asks for %d decimals; give none, or 1 to %d", precision, MOST_PRECISION);
}

static bool join_simulation(double horizon)
{
    const engine_placing *placing = &WORLD->part->placing;
    WORLD->sim = placing->sim;
    WORLD->horizon = placing->until < INFINITY ? devs_ticks(WORLD->sim, placing->until) : after(ticks_of(horizon));
    WORLD->draws = part_stream("model", "text");
    pilgrim_tmax = units_of(WORLD->horizon);
    return true;
}

static bool open_simulation(double horizon, long seed)
{
    const engine_host *host = WORLD->host;
    WORLD->own_horizon = horizon;
    if (WORLD->part)
        return join_simulation(horizon);
    int64_t ticks_per_unit = FINEST_TICKS_PER_UNIT;
    while (horizon * (double)ticks_per_unit > MOST_TICKS)
        ticks_per_unit /= 10;
    WORLD->sim = host->begin(host->data, (uint64_t)seed & INT64_MAX, &horizon, ticks_per_unit);
    if (!WORLD->sim) {
        end_run(ENDING_BY_HOST);
        return false;
    }

    pilgrim_tmax = horizon;
    WORLD->ticks_per_unit = (double)ticks_per_unit;
    WORLD->horizon = devs_ticks(WORLD->sim, horizon);
    WORLD->draws = devs_named_stream(WORLD->sim, "model", "text");
    if (host->warmup >= horizon) {
        end_run(ENDING_BY_HOST);
        return rouse_refuse(host->problem, (rouse_place){0},
                            "the warm-up of %g is no shorter than the run of %g; "
                            "shorten it, or give a later --until",
                            host->warmup, horizon);
    }
    if (host->warmup > 0)
        WORLD->warmup = devs_ticks(WORLD->sim, host->warmup);
    return true;
}

void pilgrim_modbeg(const pilgrim_mention *first, const pilgrim_mention *end, const char *name, int highest_node,
                    double horizon, long seed, int space_kind, int watched_queue, int watched_proc, int watched_term,
                    int precision)
{
    /* Even after a fault, the model's own code may go on to read addr[]. */
    bool is_sound = WORLD->ending == ENDING_NONE && check_frame(highest_node, horizon, space_kind, precision);
    nodes_reserve(highest_node > 0 && highest_node <= MOST_NODES ? highest_node : MOST_NODES);
    if (!is_sound || !open_simulation(horizon, seed))
        return;

    WORLD->stage = STAGE_SETTING_UP;
    WORLD->name = kept_name(name);
    WORLD->precision = precision;
    WORLD->space.kind = space_kind;
    nodes_read_mentions(first, end);
    signals_override_stocks();
    series_ask(watched_queue, SERIES_DELAY);
    series_ask(watched_proc, SERIES_PATH);
    series_ask(watched_term, SERIES_FLOW);
}

void pilgrim_modend(const char *path, int first_page, int page_lines, int paging)
{
    const engine_host *host = WORLD->host;
    if (WORLD->stage != STAGE_OVER)
        fault_at(speaking_node(), "modend() comes before the end of `network`; put it after");
    const pilgrim_findings *findings = WORLD->sim ? engine_findings() : NULL;
    if (findings)
        host->report(host->data, findings, path, first_page, page_lines, paging == PILGRIM_PAGE);
}

const pilgrim_findings *engine_findings(void)
{
    if (WORLD->ending == ENDING_NONE && WORLD->stage == STAGE_UNBEGUN)
        fault_at(NULL, "the model never calls modbeg(); begin `forward` with it");
    else if (WORLD->ending == ENDING_NONE && WORLD->stage == STAGE_SETTING_UP)
        fault_at(NULL, "the model never comes to `network`");
    else if (WORLD->ending == ENDING_NONE)
        fault_at(speaking_node(), "its text leaves `network`; to end a run early, call interrupt()");
    return figures_gather();
}

void pilgrim_parent(const char *name, int first_node, int last_node)
{
    if (!signals_are_heard("parent"))
        return;
    if (WORLD->stage != STAGE_SETTING_UP || first_node < 1 || last_node < first_node) {
        fault_at(speaking_node(), "parent takes a name and the first and last node of a layer, before `network`");
        return;
    }
    if (!ARRAY_RESERVE(WORLD->layers.items, WORLD->layers.capacity, WORLD->layers.count + 1)) {
        end_for_want_of_memory();
        return;
    }
    WORLD->layers.items[WORLD->layers.count++] = (node_layer){kept_name(name), first_node, last_node};
}

void pilgrim_use_file(const char *path, bool writes)
{
    const engine_host *host = WORLD->host;
    if (path && host && host->use_file)
        host->use_file(host->data, path, writes);
}

/* ---- Space ---- */

static bool has_space(const char *function)
{
    return signals_are_heard(function) &&
           (WORLD->space.kind != PILGRIM_NONE ||
            fault_at(speaking_node(), "%s needs a space; give modbeg() earth, plane or cosmos", function));
}

void pilgrim_space_point(int point, double x, double y)
{
    if (!has_space("space_point"))
        return;
    const char *fault = space_point_fault(&WORLD->space, point, (location){x, y});
    if (fault)
        fault_at(speaking_node(), "space_point(%d, %g, %g): %s", point, x, y, fault);
    else if (!space_define(&WORLD->space, point, (location){x, y}))
        end_for_want_of_memory();
}

void pilgrim_space_file(const char *path)
{
    const engine_host *host = WORLD->host;
    if (!has_space("space_file"))
        return;
    bool is_relative = host->folder && *path != '/';
    const char *whole = is_relative ? text_format(&WORLD->memory, "%s/%s", host->folder, path) : path;
    pilgrim_use_file(whole, false);
    if (!whole)
        end_for_want_of_memory();
    else if (!space_read(&WORLD->space, whole, host->encoding, host->problem))
        end_run(ENDING_BY_HOST);
}

void pilgrim_space_metric(pilgrim_metric *distance)
{
    if (!has_space("space_metric"))
        return;
    if (WORLD->space.kind == PILGRIM_COSMOS)
        WORLD->space.metric = distance;
    else
        fault_at(speaking_node(), "space_metric is for the cosmos; give modbeg() that space");
}
