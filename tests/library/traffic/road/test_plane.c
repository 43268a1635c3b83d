/* The audit's own geometry. The straight ways of the crossing are 14.4 m long, and lie 1.6 m from its centre. */
#include "plane.h"
#include "sketch.h"

static band band_on(const char *from_lane, const char *to_lane, double from, double to)
{
    return (band){&scenario->links[traffic_find_link(scenario, from_lane, to_lane)], from, to};
}

Test(plane, bodies_intersect_only_where_their_rectangles_do, .init = open_scenario, .fini = close_scenario)
{
    add_crossing("priority");
    finish();
    band northbound = band_on("sc_0", "cn_0", 3, 8);
    double near_side = 7.2 + 1.6 - 0.75;
    double far_side = 7.2 + 1.6 + 0.75;
    cr_expect_not(bands_intersect(northbound, band_on("wc_0", "ce_0", 3, near_side - 0.05)));
    cr_expect(bands_intersect(northbound, band_on("wc_0", "ce_0", 3, near_side + 0.05)));
    cr_expect(bands_intersect(northbound, band_on("wc_0", "ce_0", far_side - 0.05, 20)));
    cr_expect_not(bands_intersect(northbound, band_on("wc_0", "ce_0", far_side + 0.05, 20)));
    cr_expect_not(bands_intersect(northbound, band_on("nc_0", "cs_0", 0, 14)));
}
