#include "ports/links.h"

#include <criterion/criterion.h>

enum {
    TARGETS = 4
};

/* One port, linked to each target in turn: target n by link n + 1. */
static ports_links links;
static uint32_t leaving;
static uint32_t arriving[TARGETS];

static void link_to(uint32_t target)
{
    cr_assert(ports_links_add(&links, (ports_ends){.from = 9, .to = target}, &leaving, &arriving[target]));
}

static void set_up(void)
{
    for (uint32_t target = 0; target < TARGETS; target++)
        link_to(target);
}

static void tear_down(void)
{
    ports_links_free(&links);
}

static void expect_targets(const char *expected)
{
    char found[TARGETS + 1] = "";
    size_t count = 0;
    for (uint32_t link = leaving; link && count < TARGETS;
         link = ports_links_next(&links, PORTS_LEAVING, leaving, link))
        found[count++] = (char)('0' + links.items[link].ends.to);
    cr_assert_str_eq(found, expected);
}

TestSuite(links, .init = set_up, .fini = tear_down);

Test(links, keep_their_order_whichever_is_removed)
{
    static const uint32_t removed[] = {2, 0, 3, 1};
    static const char *const left[] = {"013", "13", "1", ""};
    expect_targets("0123");
    for (size_t i = 0; i < TARGETS; i++) {
        ports_links_remove(&links, removed[i] + 1, &leaving, &arriving[removed[i]]);
        expect_targets(left[i]);
        cr_assert_eq(arriving[removed[i]], 0);
    }
}

Test(links, reuse_a_removed_place_but_not_its_turn)
{
    ports_links_remove(&links, 2, &leaving, &arriving[1]);
    link_to(1);
    expect_targets("0231");
    cr_assert_eq(links.highest, TARGETS);
}

Test(links, are_told_apart_by_their_ports)
{
    cr_assert(ports_links_contain(&links, (ports_ends){.from = 9, .to = 3}, leaving, arriving[3]));
    cr_assert_not(ports_links_contain(&links, (ports_ends){.from = 9, .to = 3, .to_port = 1}, leaving, arriving[3]));
}
