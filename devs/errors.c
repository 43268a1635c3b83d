/* The first error: when, who and what. */
#include "devs/kernel.h"

#include <stdarg.h>

static DEVS_PRINTF(3, 0) void keep_fault(devs_sim *sim, const devs_context *culprit, const char *format,
                                         va_list details)
{
    if (sim->status != DEVS_OK)
        return;

    sim->status = DEVS_FAULT;
    int length = snprintf(sim->error, sizeof sim->error, "at time %.15g: %s%s", devs_units(sim, sim->now),
                          culprit ? kernel_path_of(culprit).text : "", culprit ? ": " : "");
    vsnprintf(sim->error + length, sizeof sim->error - (size_t)length, format, details);
}

devs_status kernel_fault(devs_sim *sim, const devs_context *culprit, const char *format, ...)
{
    va_list details;
    va_start(details, format);
    keep_fault(sim, culprit, format, details);
    va_end(details);
    return sim->status;
}

devs_status kernel_no_memory(devs_sim *sim)
{
    if (sim->status == DEVS_OK) {
        kernel_fault(sim, NULL, "out of memory");
        sim->status = DEVS_NO_MEMORY;
    }
    return sim->status;
}

bool kernel_between_steps(devs_sim *sim, const char *function)
{
    if (sim->busy)
        kernel_fault(sim, sim->transiting, "%s() is called from a callback; it belongs between micro-steps", function);
    return sim->status == DEVS_OK;
}

void devs_fail(devs_context *ctx, const char *format, ...)
{
    va_list details;
    va_start(details, format);
    keep_fault(ctx->sim, ctx, format, details);
    va_end(details);
}

void devs_refuse(devs_sim *sim, const char *format, ...)
{
    va_list details;
    va_start(details, format);
    keep_fault(sim, NULL, format, details);
    va_end(details);
}

void devs_fail_no_memory(devs_sim *sim)
{
    kernel_no_memory(sim);
}

const char *devs_error(const devs_sim *sim)
{
    return sim->error;
}
