/* A detection may come in parts, between those of other vehicles, and names no vehicle. But only one vehicle covers a
 * point at a time, so a part belongs to the visit that ended where it begins.
 */
#include "library/traffic/results/loop_files.h"

#include "library/traffic/results/sampler.h"
#include "library/traffic/results/xml_writer.h"

#include <math.h>
#include <stdlib.h>

/* A vehicle that leaves sideways never ends its visit, so the oldest gives way. */
#define OPEN_VISITS 8
#define SAME_INSTANT 1e-6

typedef struct visit {
    bool is_open;
    bool has_driven_on; /* and has not been inserted there, or come from the lane beside */
    double from, to;
} visit;

typedef struct loop_sums {
    uint64_t entered, passed;
    double covered;                /* time */
    double speeds, paces, lengths; /* of those that have passed; a pace is seconds a metre */
} loop_sums;

typedef struct loop {
    const detector *plan;
    FILE *file;
    bool owns_file;       /* it is the first loop of its file */
    devs_time begin, end; /* of the interval in hand */
    loop_sums sums;
    visit visits[OPEN_VISITS];
} loop;

static bool is_first_use(FILE *const *files, int number)
{
    for (int earlier = number - 1; earlier >= 0; earlier--)
        if (files[earlier] == files[number])
            return false;
    return true;
}

bool loop_files_init(loop_files *set, const traffic_scenario *scenario, FILE *const *files)
{
    for (int i = 0; files && i < scenario->detector_count; i++) {
        if (!files[i] || !scenario->detectors[i].id)
            continue;
        if (!set->loops)
            set->loops = calloc((size_t)scenario->detector_count, sizeof(loop));
        if (!set->loops)
            return false;

        set->count = scenario->detector_count;
        set->loops[i] = (loop){.plan = &scenario->detectors[i], .file = files[i], .owns_file = is_first_use(files, i)};
    }
    return true;
}

void loop_files_release(loop_files *set)
{
    free(set->loops);
    *set = (loop_files){0};
}

static visit *visit_continued_by(loop *self, const traffic_detection *detection)
{
    for (visit *earlier = self->visits; !detection->has_entered && earlier < self->visits + OPEN_VISITS; earlier++)
        if (earlier->is_open && fabs(earlier->to - detection->from) <= SAME_INSTANT)
            return earlier;
    return NULL;
}

static visit *begin_visit(loop *self, const traffic_detection *detection)
{
    visit *spare = self->visits;
    for (visit *other = spare + 1; spare->is_open && other < self->visits + OPEN_VISITS; other++)
        if (!other->is_open || other->to < spare->to)
            spare = other;

    *spare = (visit){.has_driven_on = detection->has_entered, .from = detection->from};
    self->sums.entered++;
    return spare;
}

void loop_files_add(loop_files *set, const traffic_detection *detection)
{
    loop *self = &set->loops[detection->detector];
    if (!self->file)
        return;

    visit *current = visit_continued_by(self, detection);
    if (!current)
        current = begin_visit(self, detection);
    current->to = detection->to;
    current->is_open = !detection->has_passed;
    self->sums.covered += detection->to - detection->from;

    double time = current->to - current->from;
    if (detection->has_passed && current->has_driven_on && time > 0) {
        self->sums.passed++;
        self->sums.speeds += detection->length / time;
        self->sums.paces += time / detection->length;
        self->sums.lengths += detection->length;
    }
}

static void write_interval(const loop *self, const devs_sim *sim)
{
    const loop_sums *sums = &self->sums;
    double duration = devs_units(sim, devs_clock(sim) - self->begin);
    xml_writer out;
    xml_begin(&out, self->file);
    xml_markup(&out, "    <interval");
    xml_time(&out, "begin", devs_units(sim, self->begin));
    xml_time(&out, "end", devs_units(sim, devs_clock(sim)));
    xml_text(&out, "id", self->plan->id);
    xml_count(&out, "nVehContrib", sums->passed);
    xml_number(&out, "flow", duration > 0 ? 3600 * (double)sums->passed / duration : 0);
    xml_number(&out, "occupancy", duration > 0 ? 100 * fmin(sums->covered / duration, 1) : 0);
    xml_mean(&out, "speed", sums->speeds, sums->passed);
    xml_number(&out, "harmonicMeanSpeed", sums->passed > 0 ? (double)sums->passed / sums->paces : -1);
    xml_mean(&out, "length", sums->lengths, sums->passed);
    xml_count(&out, "nVehEntered", sums->entered);
    xml_markup(&out, "/>\n");
    xml_flush(&out);
}

static void begin_interval(loop *self, const devs_sim *sim)
{
    self->begin = devs_clock(sim);
    self->end = self->plan->period > 0 ? sampler_after(sim, self->begin, self->plan->period) : DEVS_NEVER;
    self->sums = (loop_sums){0};
}

static devs_time end_intervals(void *data, traffic_run *run, const devs_sim *sim)
{
    loop_files *set = data;
    devs_time next = DEVS_NEVER;
    for (int i = 0; i < set->count; i++) {
        loop *self = &set->loops[i];
        if (!self->file)
            continue;

        if (self->end <= devs_clock(sim)) {
            traffic_catch_up_lane(run, self->plan->lane->number);
            write_interval(self, sim);
            begin_interval(self, sim);
        }
        next = self->end < next ? self->end : next;
    }
    return next;
}

void loop_files_open(loop_files *set, devs_sim *sim, traffic_run *run)
{
    for (int i = 0; i < set->count; i++) {
        loop *self = &set->loops[i];
        if (self->owns_file)
            xml_open_document(self->file, "detector", "det_e1_file");
        if (self->file)
            begin_interval(self, sim);
    }
    if (set->loops) {
        set->begin = devs_clock(sim);
        sampler_add(sim, run, end_intervals, set);
    }
}

void loop_files_close(loop_files *set, const devs_sim *sim)
{
    /* The schema asks for one interval at least, even of a run that took no time. */
    devs_time now = devs_clock(sim);
    for (int i = 0; i < set->count; i++)
        if (set->loops[i].file && (set->loops[i].begin < now || now == set->begin))
            write_interval(&set->loops[i], sim);

    for (int i = 0; i < set->count; i++)
        if (set->loops[i].owns_file)
            xml_close_document(set->loops[i].file, "detector");
}
