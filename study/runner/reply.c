#include "study/runner/reply.h"

#include "base/array.h"
#include "study/runner/run_inputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct run_head {
    double end_time;
    uint64_t fingerprint;
    uint32_t value_count;
    uint16_t blame, parts;
} run_head;

enum {
    PART_NAMES = 1,
    PART_INPUTS = 2
};

static void add_text(bytes *self, const char *text)
{
    bytes_add(self, text, strlen(text) + 1);
}

void metric_names_release(metric_names *self)
{
    name_map_release(&self->numbers);
    free(self->names);
    arena_release(&self->memory);
}

/* ---- Writing ---- */

typedef struct flattening {
    bytes path, names, values;
    bytes earlier_names;
} flattening;

static bool is_wanted(const char *const *only, const char *key)
{
    while (only && *only && strcmp(*only, key) != 0)
        only++;
    return !only || *only;
}

static void flatten(flattening *flat, json_t *object, const char *const *only)
{
    size_t stem = flat->path.size;
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member)) {
        const char *key = json_object_iter_key(member);
        json_t *value = json_object_iter_value(member);
        if (!is_wanted(only, key))
            continue;
        flat->path.size = stem;
        bytes_add(&flat->path, key, strlen(key));
        if (json_is_object(value)) {
            bytes_add(&flat->path, ".", 1);
            flatten(flat, value, NULL);
        } else if (json_is_number(value) || json_is_null(value)) {
            double number = json_is_null(value) ? NAN : json_number_value(value);
            bytes_add(&flat->names, flat->path.data, flat->path.size);
            bytes_add(&flat->names, "", 1);
            bytes_add(&flat->values, &number, sizeof number);
        }
    }
}

static void add_failure(bytes *reply, rouse_blame blame, const char *status, const char *error)
{
    bytes_add(reply, &(run_head){.blame = (uint16_t)blame}, sizeof(run_head));
    add_text(reply, status);
    add_text(reply, error);
    add_text(reply, "");
}

static void add_outcome(const batch *work, const outcome *result, flattening *flat, bytes *reply)
{
    json_t *results = json_object_get(result->document, "results");
    json_t *wanted = work->detail ? json_object_get(results, work->detail) : NULL;
    char *detail = wanted ? json_dumps(wanted, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    flat->path.size = flat->names.size = flat->values.size = 0;
    flatten(flat, results, work->only);
    reply->no_memory |= (wanted && !detail) || flat->path.no_memory || flat->names.no_memory || flat->values.no_memory;

    bool has_names =
        flat->names.size > 0 && (flat->names.size != flat->earlier_names.size ||
                                 memcmp(flat->names.data, flat->earlier_names.data, flat->names.size) != 0);
    run_head head = {result->end_time, result->totals.fingerprint, (uint32_t)(flat->values.size / sizeof(double)),
                     ROUSE_NO_PROBLEM, (has_names ? PART_NAMES : 0) | (result->used ? PART_INPUTS : 0)};
    bytes_add(reply, &head, sizeof head);
    add_text(reply, result->status);
    add_text(reply, result->error);
    add_text(reply, detail ? detail : "");
    if (result->used)
        run_inputs_list(result->used, reply);
    if (has_names) {
        bytes_add(reply, flat->names.data, flat->names.size);
        bytes spare = flat->earlier_names;
        flat->earlier_names = flat->names;
        flat->names = spare;
    }
    bytes_add(reply, flat->values.data, flat->values.size);
    free(detail);
}

void reply_work(const batch *work, order jobs, bytes *reply)
{
    flattening flat = {0};
    bytes_add(reply, &jobs, sizeof jobs);
    for (uint64_t job = jobs.first; job < jobs.first + jobs.count; job++) {
        const variant *subject = &work->variants[job % work->variant_count];
        run_plan plan = {.seed = runner_seed(work->seed, work->first_replication + job / work->variant_count),
                         .seed_is_given = true,
                         .until = subject->until,
                         .warmup = subject->warmup};
        outcome result = {0};
        rouse_problem problem = {0};
        if (model_run(subject->kind, subject->model, &plan, &result, &problem))
            add_outcome(work, &result, &flat, reply);
        else
            add_failure(reply, problem.blame, "fault", problem.message);
        outcome_release(&result);
    }
    free(flat.path.data);
    free(flat.names.data);
    free(flat.values.data);
    free(flat.earlier_names.data);
}

void reply_loss(uint64_t job, const char *status, const char *cause, bytes *reply)
{
    bytes_add(reply, &(order){job, 1}, sizeof(order));
    add_failure(reply, ROUSE_NO_PROBLEM, status, cause);
}

/* ---- Reading ---- */

typedef struct reader {
    const char *next, *end;
    metric_names *names;
    int *metrics; /* of the latest run that had names */
    size_t metric_count, metric_capacity;
} reader;

static bool read_bytes(reader *self, void *into, size_t size)
{
    if (size > (size_t)(self->end - self->next))
        return false;
    memcpy(into, self->next, size);
    self->next += size;
    return true;
}

static const char *read_text(reader *self)
{
    const char *text = self->next;
    const char *end = memchr(text, '\0', (size_t)(self->end - text));
    if (!end)
        return NULL;
    self->next = end + 1;
    return text;
}

/* Texts up to an empty one. */
static const char *read_list(reader *self)
{
    const char *list = self->next;
    const char *text = read_text(self);
    while (text && *text)
        text = read_text(self);
    return text ? list : NULL;
}

static int metric_number(metric_names *self, const char *name)
{
    int number = name_map_find(&self->numbers, name);
    if (number >= 0)
        return number;
    if (!ARRAY_RESERVE(self->names, self->capacity, self->count + 1))
        return -1;
    self->names[self->count] = arena_copy_text(&self->memory, name);
    if (!self->names[self->count] || !name_map_put(&self->numbers, self->names[self->count], (int)self->count))
        return -1;
    return (int)self->count++;
}

static reply_verdict read_names(reader *self, size_t count)
{
    if (!ARRAY_RESERVE(self->metrics, self->metric_capacity, count + 1))
        return REPLY_NO_MEMORY;
    for (self->metric_count = 0; self->metric_count < count; self->metric_count++) {
        const char *name = read_text(self);
        if (!name)
            return REPLY_DAMAGED;
        self->metrics[self->metric_count] = metric_number(self->names, name);
        if (self->metrics[self->metric_count] < 0)
            return REPLY_NO_MEMORY;
    }
    return REPLY_READ;
}

static reply_verdict read_run(reader *self, finished_run **result)
{
    run_head head;
    if (!read_bytes(self, &head, sizeof head) || head.value_count > (size_t)(self->end - self->next) / sizeof(double))
        return REPLY_DAMAGED;
    const char *status = read_text(self);
    const char *error = status ? read_text(self) : NULL;
    const char *detail = error ? read_text(self) : NULL;
    const char *inputs = detail && head.parts & PART_INPUTS ? read_list(self) : NULL;
    if (!detail || (head.parts & PART_INPUTS && !inputs) || head.blame > ROUSE_SYSTEM_FAILED)
        return REPLY_DAMAGED;
    size_t text_size = (size_t)(self->next - status);
    reply_verdict verdict = head.parts & PART_NAMES ? read_names(self, head.value_count) : REPLY_READ;
    if (verdict != REPLY_READ)
        return verdict;
    if (head.value_count > self->metric_count || head.value_count > (size_t)(self->end - self->next) / sizeof(double))
        return REPLY_DAMAGED;

    size_t size = sizeof(finished_run) + head.value_count * sizeof(metric_value) + text_size;
    finished_run *run = malloc(size);
    if (!run)
        return REPLY_NO_MEMORY;
    char *texts = memcpy(run->values + head.value_count, status, text_size);
    run->record = (run_record){.status = texts,
                               .error = texts + (error - status),
                               .detail = texts + (detail - status),
                               .end_time = head.end_time,
                               .fingerprint = head.fingerprint,
                               .values = run->values,
                               .value_count = head.value_count};
    run->blame = (rouse_blame)head.blame;
    run->inputs = inputs ? texts + (inputs - status) : "";
    run->size = size;
    for (size_t i = 0; i < head.value_count; i++) {
        run->values[i].metric = self->metrics[i];
        read_bytes(self, &run->values[i].value, sizeof(double));
    }
    *result = run;
    return REPLY_READ;
}

reply_verdict reply_read(const char *data, size_t size, metric_names *names, run_receiver *receive, void *receiver)
{
    reader self = {data, data + size, .names = names};
    order jobs = {0};
    reply_verdict verdict = read_bytes(&self, &jobs, sizeof jobs) ? REPLY_READ : REPLY_DAMAGED;
    for (uint64_t done = 0; verdict == REPLY_READ && done < jobs.count; done++) {
        finished_run *run = NULL;
        verdict = read_run(&self, &run);
        if (verdict == REPLY_READ && !receive(receiver, jobs.first + done, run))
            break;
    }
    free(self.metrics);
    return verdict;
}
