#include "study/jams/jams.h"

#include "base/folders.h"
#include "base/same_file.h"
#include "base/text.h"
#include "study/jams/findings.h"

#include <rouse/conveyor_variants.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define DEFAULT_RUNS 1000
#define FEWEST_RUNS_OF_A_PROOF 1000
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool take_run(void *data, const run_record *record)
{
    jam_study *self = data;
    return tally_add_run(&self->tally, self->inquiry->runner, record) || rouse_fail_no_memory(self->inquiry->problem);
}

/* A byte order mark overrules --encoding, so the file reads the same with that option and without. */
static bool hand_over_file(const jam_study *self)
{
    inquiry *owner = self->inquiry;
    const char *text = self->search.fixed.text;
    const char *encoding = owner->request.encoding;
    bool is_marked = encoding && strcasecmp(encoding, "UTF-8") != 0;
    const char *content = text_format(&owner->memory, "%s%s", is_marked ? BYTE_ORDER_MARK : "", text);
    late_file *file = arena_take(&owner->memory, 1, sizeof *file);
    if (!content || !file)
        return rouse_fail_no_memory(owner->problem);
    *file = (late_file){self->fix_path, content, strlen(content), NULL};
    owner->result.files = file;
    return true;
}

static bool stat_folder_of(inquiry *owner, const char *path, struct stat *status)
{
    const char *folder = text_format(&owner->memory, "%.*s.", folder_length(path), path);
    return folder && stat(folder, status) == 0;
}

/* A layout names its schedules from its own folder. */
static bool check_fix_path(const jam_study *self)
{
    inquiry *owner = self->inquiry;
    const char *const *inputs = self->subject.model->inputs;
    rouse_field field = {"--fix", self->fix_path, .problem = owner->problem};
    struct stat fixed;
    struct stat original;
    bool is_elsewhere = stat_folder_of(owner, self->fix_path, &fixed) &&
                        stat_folder_of(owner, owner->request.path, &original) && !is_same_file(&fixed, &original);
    return !is_elsewhere || !inputs || !*inputs ||
           rouse_refuse_field(&field, "there it would not find its schedule; name a file beside the layout");
}

static bool prepare_search(jam_study *self, const batch *work)
{
    inquiry *owner = self->inquiry;
    int64_t budget = 0;
    if (!inquiry_read_whole(owner, "budget", 1, INQUIRY_MOST_RUNS, &budget))
        return false;
    self->search = (fix_search){
        .inquiry = owner,
        .original = &self->subject,
        .before = &self->tally,
        .text = conveyor_text_read(&owner->memory, &owner->request, owner->until, owner->problem),
        .seed = work->seed,
        .budget = (uint64_t)budget,
        .runs = work->replication_count > FEWEST_RUNS_OF_A_PROOF ? work->replication_count : FEWEST_RUNS_OF_A_PROOF};
    return runner_agree(owner->runner, !runner_is_leader(owner->runner) || check_fix_path(self)) &&
           self->search.text != NULL;
}

static bool run_study(jam_study *self)
{
    inquiry *owner = self->inquiry;
    int64_t runs = DEFAULT_RUNS;
    batch work = {.variants = &self->subject, .variant_count = 1, .take = take_run, .data = self};
    if (!self->fix_path && inquiry_option(owner, "budget"))
        return rouse_refuse(owner->problem, (rouse_place){0},
                            "--budget bounds the search for a fix; add --fix OUT.yaml, or use --runs");
    if (!inquiry_read_whole(owner, "runs", 1, INQUIRY_MOST_RUNS, &runs) ||
        !inquiry_read_variant(owner, &owner->request, &self->subject) ||
        !inquiry_read_seed(owner, self->subject.model, &work.seed))
        return false;
    work.replication_count = (uint64_t)runs;
    tally_prepare(&work);
    work.is_shared = self->fix_path != NULL;

    /* Which layouts a search tries depends on the number of runs, so its journal is for that number alone. */
    uint64_t identity = self->fix_path ? runner_seed(work.seed, work.replication_count) : work.seed;
    if ((self->fix_path && !prepare_search(self, &work)) || !inquiry_open_outputs(owner, &self->fix_path, 1, NULL) ||
        !inquiry_keep_journal(owner, identity))
        return false;

    batch_ending ending = runner_run(owner->runner, &work);
    tally_rank(&self->tally);
    if (ending == BATCH_DONE && self->fix_path && self->tally.time.count > 0)
        ending = search_for_fix(&self->search);
    return ending != BATCH_FAILED && (!self->search.fixed.text || hand_over_file(self)) &&
           jams_report(self, ending, work.seed);
}

static bool conduct(inquiry *owner)
{
    jam_study self = {.inquiry = owner, .fix_path = inquiry_option(owner, "fix")};
    bool is_done = run_study(&self);
    tally_release(&self.tally);
    tally_release(&self.search.fixed.tally);
    return is_done;
}

const experiment jams_experiment = {
    .name = "jams",
    .help = "find how likely a layout is to jam, and the conveyors that stop it",
    .options =
        (const rouse_option[]){
            {"runs", "N", "replications (default: 1,000)"},
            {"fix", "OUT.yaml", "write the layout with the fewest conveyors that stop the jams"},
            {"budget", "RUNS", "end the search for a fix after this many runs (default: about a minute's work)"},
            JOURNAL_OPTIONS,
            {0}},
    .kind = "conveyor",
    .conduct = conduct,
};
