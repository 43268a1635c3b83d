#include "ports/spec.h"

#include <criterion/criterion.h>

static const port_spec list[] = {PORT("jobs", int), PORT_BOUNDED("rates", float, 3), PORT_SIGNAL("stop"), PORT_END};

Test(port_lists, find_ports_by_name)
{
    cr_assert_eq(ports_count(list), 3);
    cr_assert_eq(ports_find(list, "stop"), 2);
    cr_assert_eq(ports_find(list, "job"), -1);
    cr_assert_eq(ports_find(NULL, "jobs"), -1);
}

Test(port_lists, tell_types_of_one_size_apart)
{
    cr_assert(ports_agree(&list[0], &(port_spec)PORT("other", int)));
    cr_assert_not(ports_agree(&list[0], &list[1]));
}

Test(port_lists, are_named_within_the_buffer)
{
    char wide[40];
    char narrow[8];
    cr_assert_str_eq(ports_names(list, wide, sizeof wide), "jobs, rates, stop");
    cr_assert_str_eq(ports_names(list, narrow, sizeof narrow), "jobs, r");
    cr_assert_str_eq(ports_names(NULL, wide, sizeof wide), "none");
}
