/* The main() of a Pilgrim model that is linked with librouse-pilgrim. */
#include "pilgrim_compat/driver/guard.h"
#include "pilgrim_compat/driver/kind.h"

#include <rouse/command.h>
#include <rouse/pilgrim_calls.h>

/* This comes before the model's global objects are made, so they are destroyed before a run is summed up. */
__attribute__((constructor)) static void prepare(void)
{
    guard_watch_exit();
}

__attribute__((visibility("default"))) int main(int argc, char **argv)
{
    rouse_kind kind = pilgrim_linked_kind(pilgrim_model);
    return rouse_main(&kind, argc, argv);
}
